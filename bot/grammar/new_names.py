"""Read a name that nobody has declared: the words before the first declared form."""

from collections.abc import Sequence

from bot.grammar.grammar import JOINT, SECRET, Hole, Source
from bot.grammar.tokens import MARK, NUMBER, WORD, Line
from bot.grammar.vocabulary import Names
from bot.text.names import MAX_NAME
from bot.text.words import word_set

_QUOTES = {'"': '"“”', "“": '"”', "«": "»"}
# As in `Jean-Luc`, `O'Hara` and `Dr. West`.
_INNER_MARKS = "-'./&"
# No name may be nearly so long, so there is no use in looking further for its end.
_LONGEST = 2 * MAX_NAME


class NewName(Hole):
    """Unless it is in quotes, it holds no dice, no `word:`, and no number but a last one."""

    is_free = True

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        line = source.line
        if closers := _QUOTES.get(line.tokens[at].text):
            for end in range(at + 2, len(line.tokens)):
                if line.tokens[end].text in closers:
                    return [(line.text(at + 1, end), end + 1)]
            return ()
        return [(line.text(at, end), end) for end in _ends(source, at) if _may_end(line, at, end)]

    def write(self, value: str, names: Names, quoted: bool) -> str:
        if not quoted:
            return value
        return f"«{value}»" if any(mark in value for mark in _QUOTES['"']) else f'"{value}"'


def _ends(source: Source, start: int) -> list[int]:
    """Return where a name may end. It may stop at a joint, as in `Capa y capucha`, or go on."""
    line = source.line
    ends: list[int] = []
    is_first_word = True
    for at in range(start, len(line.tokens)):
        token = line.tokens[at]
        if token.start - line.tokens[start].start > _LONGEST:
            source.spend(at - start)
            return [*ends, at]
        is_first_word = is_first_word and (at == start or line.is_glued(at))
        forms = source.forms_at(at)
        if at == start and line.is_glued(at) and line.tokens[at - 1].text in ("+", "-"):
            # A word that touches a sign is a name, as in `estado +oculto`, and asks for no secrecy.
            forms = [term for term in forms if term.slot != SECRET]
        # The word after «de» belongs to the name, whatever else it means: `Poción de curación`.
        is_bound = at > start and _binds(line, at - 1)
        is_inside_word = at > start and line.is_glued(at)
        if any(term.slot != JOINT for term in forms) and not (is_bound or is_inside_word):
            return [*ends, at]
        if not _may_hold(line, at, start):
            return [*ends, at]
        if forms or token.kind == MARK:
            ends.append(at)
        if token.kind == NUMBER and not is_first_word:
            # In `Bruno fsi2` and `Bruno fsi 2`, the number belongs to a misspelt score.
            is_slip = at - 1 > start and (line.is_glued(at) or source.resembles_form(at - 1))
            return [*ends, at] if is_slip else [*dict.fromkeys([*ends, at]), at + 1]
    return [*ends, len(line.tokens)]


def _binds(line: Line, at: int) -> bool:
    # A capital shows a letter of the name, as in `Sala A`.
    is_letter = len(line.tokens[at].text) == 1 and line.text(at, at + 1).isupper()
    return line.tokens[at].text in word_set("common.binding") and not is_letter


def _may_hold(line: Line, at: int, start: int) -> bool:
    token = line.tokens[at]
    if token.kind == WORD:
        return at + 1 == len(line.tokens) or line.tokens[at + 1].text != ":"
    if token.kind == NUMBER:
        # After a spaced hyphen, it is subtracted.
        return at > start and (line.tokens[at - 1].text != "-" or line.is_glued(at - 1))
    is_picture = not token.text.isascii() and token.text not in word_set("common.signs")
    return token.kind == MARK and (is_picture or (at > start and token.text in _INNER_MARKS))


def _may_end(line: Line, start: int, end: int) -> bool:
    if end == start:
        return False
    last = line.tokens[end - 1].text
    # A capital shows a letter of the name, as in `Sala A`.
    is_cut_short = last in word_set("common.binding") and line.text(end - 1, end).islower()
    return last not in _INNER_MARKS and (end == start + 1 or not is_cut_short)
