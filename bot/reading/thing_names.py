"""The holes that tell a thing's name from its count, its kind and the next thing of a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.grammar.grammar import JOINT, Grammar, Hole, Source
from bot.grammar.holes import Found, Number
from bot.grammar.new_names import NewName
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE, NUMBER, WORD, Line
from bot.grammar.vocabulary import Names
from bot.grammar.words import codes, word_set
from mechanics.things import MAX_COUNT

# The vocabularies of the things and of the states that the sheet and the library have.
KNOWN, STATES = "thing", "state"
_OPENING_QUOTES = '"“«'
_CLOSING_QUOTES = '"“”»'
# The slots that only go before a name, and so never end one.
_LEADING = ("leading-count", "role", "taken-off", "name")


@dataclass(frozen=True)
class ThingName(NewName):
    """The longest name that there is: a new one, or one that the sheet or the library has."""

    # The slots whose words may begin a name, as «Curar» does, and those that may be anywhere in it.
    begins: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()
    # Whether what goes before a thing's name may go before this one.
    has_lead: bool = True
    # Whether it may be one of a list, so that an «y» may end it.
    parts_list: bool = True

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        line = source.line
        if line.text(at, at + 1) in word_set("thing.after-count"):
            return ()
        ends = [end for _, end in super().read(_Naming(source, self, at), at)]
        if ends and line.tokens[at].text in _OPENING_QUOTES:
            return super().read(source, at)
        ends += _known_ends(source, at)
        forms = source.forms_at(at)
        if not (self.has_lead and any(term.slot in _LEADING for term in forms)):
            ends += [term.end for term in forms if term.slot in self.begins]
        if not ends:
            return ()
        end = max(ends)
        # The letters that touch its last number are its own, as in `balas 9mm`.
        if line.is_glued(end) and line.tokens[end].kind == WORD and not source.forms_at(end):
            end += 1
        end = _after_brackets(source, end)
        return [(line.text(at, end), end)]


class _Naming:
    """A line as a name sees it: without the forms that it may hold, and cut at a list's «y»."""

    def __init__(self, source: Source, hole: ThingName, start: int) -> None:
        self._source, self._hole, self._start = source, hole, start
        self.line, self.names = source.line, source.names
        self._opening = [t for t in source.forms_at(start) if t.slot in hole.begins]

    def forms_at(self, at: int) -> list[Term]:
        if at > self._start and self._hole.parts_list and self._parts_things(at):
            return [Term("list", JOINT)]
        skipped = self._hole.holds
        if at > self._start or not self._hole.has_lead:
            skipped += _LEADING
        if at == self._start or any(at < term.end for term in self._opening):
            skipped += self._hole.begins
        return [term for term in self._source.forms_at(at) if term.slot not in skipped]

    def _parts_things(self, at: int) -> bool:
        """Say whether a token is an «y» that follows a known thing, or comes before a count."""
        tokens = self.line.tokens
        if tokens[at].text not in word_set("common.separators") or at + 1 == len(tokens):
            return False
        following = {term.slot for term in self._source.forms_at(at + 1)}
        if following.intersection(["leading-count", *self._hole.begins]):
            return True
        ends = [*_stack_ends(self._source, self._start), *(term.end for term in self._opening)]
        return self._hole.has_lead and at in ends

    def resembles_form(self, at: int) -> bool:
        return self._source.resembles_form(at)

    def spend(self, tokens: int) -> None:
        self._source.spend(tokens)

    def nested(self, grammar: Grammar, at: int) -> list[tuple[Reading, int]]:
        return self._source.nested(grammar, at)


@dataclass(frozen=True)
class WholeName(ThingName):
    """The name of the only thing in a line, which may hold numbers: `caja de 12 balas`."""

    parts_list: bool = False

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        found, line = super().read(source, at), source.line
        if not found or line.tokens[found[0][1] - 1].kind != NUMBER:
            return found
        end, naming = found[0][1], _Naming(source, self, at)
        while end < len(line.tokens) and line.tokens[end].kind == WORD:
            if any(term.slot != JOINT for term in naming.forms_at(end)):
                break
            end += 1
        return [(line.text(at, end), end)]


class StateName(NewName):
    """A new name, or that of a known state, whatever words it holds."""

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        found = super().read(source, at)
        for end in _known_ends(source, at, STATES)[:1]:
            if all(end > other for _, other in found):
                return [(source.line.text(at, end), end)]
        return found


class StackName(StateName):
    """A new name, or all that of a known thing or a money, without the reason that follows it."""

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        line = source.line
        if at > 1 and line.tokens[at - 1].text == "-" and _is_dash(line, at - 1):
            return ()
        found = super().read(source, at)
        for end in _stack_ends(source, at):
            has_reason = line.text(end, min(end + 1, len(line.tokens))) in word_set("thing.reasons")
            if has_reason or all(end > other for _, other in found):
                return [(line.text(at, end), end)]
        return found


def _is_dash(line: Line, at: int) -> bool:
    """Say whether a minus before a word only opens a comment, as in `pv -3 - la caída`."""
    before = line.tokens[at - 1]
    if before.text in word_set("effect.state-keys"):
        return False
    return (
        line.text(at, at + 1) == "—" or not line.is_glued(at + 1) or before.kind in (NUMBER, DICE)
    )


class LeadingCount(Hole):
    """The number of `200 gil` or `tres granadas`, but not that of `Tres Estrellas`."""

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if at + 1 == len(line.tokens) or _known_ends(source, at):
            return ()
        following = line.tokens[at + 1]
        if line.tokens[at].kind == NUMBER:
            # `9mm` is a name, and `3x` a count.
            is_name = line.is_glued(at + 1) and following.kind == WORD and len(following.text) > 1
        else:
            words = (*word_set("thing.uncounted"), *codes("common.numbers"))
            is_name = line.text(at, at + 2).istitle() or following.text in words
        return () if is_name else Number(may_be_spelt=True, most=MAX_COUNT).read(source, at)


def _after_brackets(source: Source, end: int) -> int:
    """Return where a name ends with the words in brackets that follow it: `Diario (quemado)`."""
    tokens = source.line.tokens
    if end < len(tokens) and tokens[end].text == "(":
        for at in range(end + 1, len(tokens)):
            if tokens[at].text == ")":
                return at + 1
            if tokens[at].kind != WORD or source.forms_at(at):
                break
    return end


def _known_ends(source: Source, at: int, key: str = KNOWN) -> list[int]:
    known = source.names.get(key)
    return [end for _, end in known.find(source.line.tokens, at)] if known else []


def _stack_ends(source: Source, at: int) -> list[int]:
    """Return where the known thing or the money that starts at a token ends, if one does."""
    is_money = source.line.tokens[at].text in word_set("thing.money")
    return _known_ends(source, at)[:1] or ([at + 1] if is_money else [])


def known_start(name: str, names: Names) -> int:
    """Return how many of a name's first tokens are the name of a known thing."""
    tokens = Line.of(name).tokens
    found = names[KNOWN].find(tokens, 0) if tokens else []
    return found[0][1] if found else 0


def is_settled(reading: Reading, term: Term) -> bool:
    """Say whether a name is beyond doubt: it was typed in quotes, or comes from a stored entry."""
    if not term.end:
        return True
    return any(token.text in _CLOSING_QUOTES for token in reading.line.tokens[slice(*term.span)])


def respelt(reading: Reading, term: Term, name: str) -> str:
    """Return the line with another name in a term, as close to its sign as the typed one was."""
    typed = reading.line.typed
    start = typed.rindex(term["name"], 0, reading.line.tokens[term.end - 1].end + 1)
    return typed[:start] + name + typed[start + len(term["name"]) :]


def quoted(name: str) -> str:
    """Return a name in the quotes that make it beyond doubt."""
    return NewName().write(name, {}, quoted=True)
