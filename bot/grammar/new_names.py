"""Read a name that nobody has declared: the words before the first declared form."""

from bot.grammar.grammar import JOINT, SECRET, Found, Hole, Source
from bot.grammar.tokens import MARK, NUMBER, WORD, Line
from bot.grammar.vocabulary import Names
from bot.text.names import MAX_NAME
from bot.text.words import word_set

# Each opening quote, with those that may close it.
QUOTES = {'"': '"“”', "“": '"”', "«": "»"}
# As in `Jean-Luc`, `O'Hara` and `Dr. West`.
_INNER_MARKS = "-'./&"
# No name may be nearly so long, so there is no use in looking further for its end.
_LONGEST = 2 * MAX_NAME


class NewName(Hole):
    """Unless it is in quotes, a name holds no dice, no `word:`, and no number but a last one.

    In `Lobo de ceniza 2 pv 8`, it may be «Lobo de ceniza» or «Lobo de ceniza 2». The one after
    which the rest of the line can be read is taken.
    """

    is_free = True

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if closers := QUOTES.get(line.tokens[at].text):
            for end in range(at + 2, len(line.tokens)):
                if line.tokens[end].text in closers:
                    return [(line.text(at + 1, end), end + 1)]
            return ()
        ends = _possible_ends(source, at)
        return [(line.text(at, end), end) for end in ends if _is_whole_name(line, at, end)]

    def write(self, value: str, names: Names, quoted: bool) -> str:
        return in_quotes(value) if quoted else value


def in_quotes(name: str) -> str:
    """Return a name in quotes of a kind that it does not hold itself."""
    return f"«{name}»" if any(mark in name for mark in QUOTES['"']) else f'"{name}"'


def _possible_ends(source: Source, start: int) -> list[int]:
    """Return where a name may end. It may stop at a joint, as in `Capa y capucha`, or go on."""
    line = source.line
    ends: list[int] = []
    is_first_word = True
    for at in range(start, len(line.tokens)):
        token = line.tokens[at]
        if token.start - line.tokens[start].start > _LONGEST:
            source.spend(at - start)
            return [*ends, at]
        slots = {term.slot for term in source.forms_at(at)}
        if _is_cut_by(slots, line, start, at) or not _may_hold(line, start, at):
            return [*ends, at]

        is_first_word = is_first_word and (at == start or line.is_glued(at))
        if token.kind == NUMBER and not is_first_word:
            # In `Bruno fsi2` and `Bruno fsi 2`, the number belongs to a misspelt score.
            is_slip = at - 1 > start and (line.is_glued(at) or source.resembles_form(at - 1))
            return [*ends, at] if is_slip else [*ends, at, at + 1]
        if slots or token.kind == MARK:
            ends.append(at)
    return [*ends, len(line.tokens)]


def _is_cut_by(slots: set[str], line: Line, start: int, at: int) -> bool:
    """Return whether the forms of these slots, which start at a token, keep it out of a name."""
    if at > start and (line.is_glued(at) or _binds(line, at - 1)):
        # The word after «de» belongs to the name, whatever else it means: `Poción de curación`.
        return False
    if line.follows_sign(at):
        # A word that touches a sign is a name, as in `estado +oculto`, and asks for no secrecy.
        return bool(slots - {JOINT, SECRET})
    return bool(slots - {JOINT})


def _binds(line: Line, at: int) -> bool:
    """Say whether a word needs one after it. The capital of `Sala A` is a letter, and does not."""
    text = line.text(at, at + 1)
    return line.is_binding(at) and not (len(text) == 1 and text.isupper())


def _may_hold(line: Line, start: int, at: int) -> bool:
    """Return whether a name may hold a token that begins no form."""
    token = line.tokens[at]
    if token.kind == WORD:
        return at + 1 == len(line.tokens) or line.tokens[at + 1].text != ":"
    if token.kind == NUMBER:
        # After a spaced hyphen, it is subtracted.
        return at > start and (line.tokens[at - 1].text != "-" or line.is_glued(at - 1))
    is_emoji = not token.text.isascii() and token.text not in word_set("common.signs")
    return token.kind == MARK and (is_emoji or (at > start and token.text in _INNER_MARKS))


def _is_whole_name(line: Line, start: int, end: int) -> bool:
    """Return whether a span is not empty, and is not cut short as `Poción de` and `Jean-` are."""
    if end == start or line.tokens[end - 1].text in _INNER_MARKS:
        return False
    if line.is_glued(end) and line.is_glued(end + 1) and line.tokens[end].text == "'":
        # An apostrophe inside a word, as in `O'Hara`, parts nothing.
        return False
    return end == start + 1 or not (line.is_binding(end - 1) and line.text(end - 1, end).islower())
