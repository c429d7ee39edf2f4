"""The holes that tell a thing's name from its count, its kind and the next thing of a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.grammar.grammar import JOINT, Grammar, Hole, Source
from bot.grammar.holes import Found, Number
from bot.grammar.new_names import NewName
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE, NUMBER, WORD, Line
from bot.grammar.vocabulary import Names
from bot.text.line import key
from bot.text.words import codes, word_set
from mechanics.refusal import Fix, Refusal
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

    # The slot whose words may begin a name, as «Curar» does.
    begins: str = ""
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
            ends += [term.end for term in forms if term.slot == self.begins]
        if not ends:
            return ()
        end = max(ends)
        # The letters that touch its last number are its own, as in `balas 9mm`.
        if line.is_glued(end) and line.tokens[end].kind == WORD and not source.forms_at(end):
            end += 1
        return [(line.text(at, end), end)]


class _Naming:
    """A line as a name sees it: without the forms that it may hold, and cut at a list's «y»."""

    def __init__(self, source: Source, hole: ThingName, start: int) -> None:
        self._source, self._hole, self._start = source, hole, start
        self.line, self.names = source.line, source.names
        self._opening = [t for t in source.forms_at(start) if t.slot == hole.begins]

    def forms_at(self, at: int) -> list[Term]:
        if at > self._start and self._hole.parts_list and self._parts_things(at):
            return [Term("list", JOINT)]
        skipped = [*_LEADING] if at > self._start or not self._hole.has_lead else []
        if at == self._start or any(at < term.end for term in self._opening):
            skipped.append(self._hole.begins)
        return [term for term in self._source.forms_at(at) if term.slot not in skipped]

    def _parts_things(self, at: int) -> bool:
        """Say whether a token is an «y» that follows a known thing, or comes before a count."""
        tokens = self.line.tokens
        if tokens[at].text not in word_set("common.separators") or at + 1 == len(tokens):
            return False
        following = {term.slot for term in self._source.forms_at(at + 1)}
        if following.intersection(["leading-count", self._hole.begins]):
            return True
        ends = [*_stack_ends(self._source, self._start), *(term.end for term in self._opening)]
        return self._hole.has_lead and at in ends

    def resembles_form(self, at: int) -> bool:
        return self._source.resembles_form(at)

    def spend(self, tokens: int) -> None:
        self._source.spend(tokens)

    def nested(self, grammar: Grammar, at: int) -> list[tuple[Reading, int]]:
        return self._source.nested(grammar, at)


class StateName(NewName):
    """A new name, or that of a known state, whatever words it holds."""

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        return _known_first(source, at, _known_ends(source, at, STATES))

    def write(self, value: str, names: Names, quoted: bool) -> str:
        # A known state needs no quotes, and would be asked about in them.
        return super().write(value, names, quoted and not is_known_state(value, names))


class StackName(NewName):
    """A new name, or that of a known thing, money or state: what an effect may take away."""

    def read(self, source: Source, at: int) -> Sequence[tuple[str, int]]:
        line = source.line
        if at > 0 and line.tokens[at - 1].text == "-" and _is_dash(line, at - 1):
            return ()
        return _known_first(source, at, _stack_ends(source, at) + _known_ends(source, at, STATES))


def _known_first(source: Source, at: int, known_ends: list[int]) -> Sequence[tuple[str, int]]:
    """Return a known name, unless a new one is longer and does not go on with a reason."""
    line, found = source.line, NewName().read(source, at)
    for end in sorted(known_ends)[-1:]:
        has_reason = line.text(end, min(end + 1, len(line.tokens))) in word_set("thing.reasons")
        if has_reason or all(end > other for _, other in found):
            return [(line.text(at, end), end)]
    return found


def _is_dash(line: Line, at: int) -> bool:
    """Say whether a minus before a word only opens a comment, as in `pv -3 - la caída`."""
    if at == 0:
        return line.text(0, 1) == "—"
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


def _known_ends(source: Source, at: int, kind: str = KNOWN) -> list[int]:
    """Return where the known name that starts at a token ends, alone in a list, if one does."""
    known = source.names.get(kind)
    return [end for _, end in known.find(source.line.tokens, at)[:1]] if known else []


def _stack_ends(source: Source, at: int) -> list[int]:
    """Return where the known thing or the money that starts at a token ends, if one does."""
    is_money = source.line.tokens[at].text in word_set("thing.money")
    return _known_ends(source, at) or ([at + 1] if is_money else [])


def known_start(name: str, names: Names) -> int:
    """Return how many of a name's first tokens are the name of a known thing, or of a money."""
    tokens = Line.of(name).tokens
    for _, end in names[KNOWN].find(tokens, 0):
        return end
    return int(tokens[0].text in word_set("thing.money"))


def is_known_state(name: str, names: Names) -> bool:
    """Say whether a name is just that of a state that the sheet or the library has."""
    return STATES in names and key(name) in map(key, map(str, names[STATES].shown))


def is_settled(reading: Reading, term: Term) -> bool:
    """Say whether a name is beyond doubt: it was typed in quotes, or comes from a stored entry."""
    if not term.end:
        return True
    return any(token.text in _CLOSING_QUOTES for token in reading.line.tokens[slice(*term.span)])


def check_slip(reading: Reading, term: Term, near: Sequence[str]) -> None:
    """Ask about a new name that is nearly one of `near`, whose values it would go without."""
    name = term.values.get("name")
    if not (name and near) or is_settled(reading, term):
        return
    before, _, after = reading.text(term).partition(name)

    def named(text: str) -> str:
        start, end = reading.line.tokens[term.start].start, reading.line.tokens[term.end - 1].end
        return reading.line.typed[:start] + before + text + after + reading.line.typed[end:]

    fixes = [Fix(named(each), "spelling", each) for each in near[:2]]
    fixes.append(Fix(named(quoted(name)), "name", name))
    raise Refusal("near-name", text=name, likely=near[0], fixes=fixes)


def quoted(name: str) -> str:
    """Return a name in the quotes that make it beyond doubt."""
    return NewName().write(name, {}, quoted=True)
