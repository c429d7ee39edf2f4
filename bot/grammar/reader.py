"""Read a line: every word is read, or is comment, or is asked about."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from bot.grammar import questions
from bot.grammar.comments import Doubt, comment_text, doubt_about, unread_runs
from bot.grammar.covering import Scan, Stretch, Terms
from bot.grammar.grammar import Grammar
from bot.grammar.holes import Rest
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line, Span
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell, spell_term
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal

NO_NAMES: Names = {}


@dataclass(slots=True)
class Match:
    """The longest stretch of a line that a grammar reads, whatever it leaves unread."""

    scan: Scan
    stretch: Stretch
    # The coverings of that stretch that lack no slot.
    whole: list[Terms]
    others: list[Stretch]

    @property
    def terms(self) -> Terms:
        return (self.whole or self.stretch.coverings)[0]

    @property
    def line(self) -> Line:
        return self.scan.line

    @property
    def start(self) -> int:
        return self.stretch.start

    @property
    def end(self) -> int:
        return self.stretch.end

    @property
    def unread(self) -> list[Span]:
        """Return the runs before and after it that hold more than punctuation."""
        return unread_runs(self.scan, self.stretch)

    @property
    def size(self) -> int:
        """Return how many tokens its terms cover."""
        return sum(term.end - term.start for term in self.terms)

    def covers(self, terms: Terms) -> bool:
        """Say whether the tokens of these terms are all within its stretch."""
        return all(self.stretch.start <= t.start and t.end <= self.stretch.end for t in terms)

    def doubt(self, given: Collection[str] = ()) -> Doubt | None:
        """Return why what it leaves unread cannot be a comment, or None."""
        if doubt := doubt_about(self.scan, self.stretch, self.terms, given):
            return doubt
        # Another stretch could as well be the action, with this one for its comment.
        for other in self.others if self.scan.grammar.subjects else ():
            for terms in self.scan.whole(other):
                if not doubt_about(self.scan, other, terms, given):
                    return Doubt("second-answer", (terms[0].start, terms[-1].end))
        return None


def read(
    text: str | Line,
    *grammars: Grammar,
    names: Names = NO_NAMES,
    given: Collection[str] = (),
) -> Reading:
    """Return the reading of a line, or raise the question that it calls for.

    Of several grammars, the one that reads the most of the line wins, and then the first.
    `names` has the table's vocabularies, and `given` the slots that other options have filled.
    """
    return reading_of(best_match(text, *grammars, names=names), given)


def reading_of(match: Match, given: Collection[str] = ()) -> Reading:
    """Return the reading that a match makes, or raise the question that it calls for."""
    scan, stretch, terms = match.scan, match.stretch, match.terms
    reading = scan.reading(terms, scan.line.comment)
    _raise_problem(reading, stretch.end)
    runs = unread_runs(scan, stretch)
    if runs and not scan.grammar.is_action:
        raise questions.about_definition(scan, stretch, terms, runs[0])
    if runs and (doubt := match.doubt(given)):
        raise questions.about_comment(scan, stretch, terms, doubt)
    if not match.whole:
        raise questions.about_missing(scan, terms)
    if len(match.whole) > 1:
        raise questions.about_ambiguity(scan, match.whole)
    if runs:
        reading.unread = runs[0]
        reading.comment = " · ".join(filter(None, [comment_text(scan, runs[0]), reading.comment]))
    return reading


def best_match(text: str | Line, *grammars: Grammar, names: Names = NO_NAMES) -> Match:
    """Return how much of a line the best of these grammars reads, without asking about the rest."""
    line = Line.of(text) if isinstance(text, str) else text
    scans = [Scan(grammar, line, names) for grammar in grammars]
    if match := _exact(scans):
        return match
    # Only a list may make an action longer than usual, and no comment is looked for in one.
    if len(line.typed) > MAX_LENGTH and grammars[0].is_action:
        raise Refusal("line-too-long", limit=MAX_LENGTH, length=len(line.typed))
    best, *others = sorted(map(_match, scans), key=_merit, reverse=True)
    # In `1d20+5 fuerza` a check reads as much as a sum does, but cannot leave the dice unread.
    for other in others:
        if other.whole and not best.covers(other.terms) and best.doubt() and not other.doubt():
            return other
    # If either must be asked about, the one that opens the line is more likely to be the action.
    opening = [each for each in others if each.whole and each.terms and not each.stretch.start]
    is_apart = opening and opening[0].stretch.end <= best.stretch.start
    return opening[0] if is_apart and best.doubt() else best


def exact_match(line: Line, *grammars: Grammar, names: Names = NO_NAMES) -> Match | None:
    """Return the match of the first of these grammars that reads all of a line, if any does."""
    return _exact(Scan(grammar, line, names) for grammar in grammars)


def find_terms(text: str | Line, *grammars: Grammar, names: Names = NO_NAMES) -> list[Term]:
    """Return the terms that these grammars find anywhere in a line, whatever lies between them."""
    line = Line.of(text) if isinstance(text, str) else text
    stretches = [each for grammar in grammars for each in Scan(grammar, line, names).stretches()]
    return [term for stretch in stretches for term in stretch.coverings[0]]


def _exact(scans: Iterable[Scan]) -> Match | None:
    for scan in scans:
        for stretch in scan.longest_from(0):
            match = Match(scan, stretch, scan.whole(stretch), [])
            if match.whole and not unread_runs(scan, stretch):
                return match
    return None


def _merit(match: Match) -> tuple[bool, int]:
    return bool(match.whole and match.terms), match.size


def _match(scan: Scan) -> Match:
    # A definition has no comment to open with, so it is read from its start.
    stretches = scan.stretches() if scan.grammar.is_action else scan.longest_from(0)
    matches = [
        Match(scan, each, scan.whole(each), [other for other in stretches if other is not each])
        for each in stretches or [Stretch(0, 0, [()])]
    ]
    first, best = matches[0], max(matches, key=_merit)
    # A line that must be asked about is taken to open with its action, if it can.
    if best is not first and first.whole and first.stretch.start == 0 and best.doubt():
        return first
    return best


def _raise_problem(reading: Reading, last: int) -> None:
    """Raise the refusal that a form is declared for, or that a hole gave for its value.

    `last` is where the line stops being read.
    """
    for term in reading.terms:
        if term.is_refused:
            # The unread words that follow it are of its own sentence.
            end = len(reading.line.tokens) if term.end == last else term.end
            fixes = [Fix(reading.line.commenting(term.start, end), "comment")]
            raise Refusal(term.code, text=reading.text(term), fixes=fixes)
        for value in term.values.values():
            for each in value if isinstance(value, list) else (value,):
                if isinstance(each, Refusal):
                    raise each
                if isinstance(each, Reading):
                    _raise_problem(each, last)


def write(
    grammar: Grammar, terms: Sequence[Term], comment: str = "", names: Names = NO_NAMES
) -> str:
    """Return the canonical line that reads as these terms, with quotes and pauses if it must."""
    order = list(grammar.by_name)
    terms = sorted(terms, key=lambda term: order.index(term.slot))
    text = next(_writings(grammar, terms, names), None) or spell(grammar, terms, names, True)
    return f"{text} # {comment}" if comment else text


def _writings(grammar: Grammar, terms: list[Term], names: Names) -> Iterator[str]:
    """Yield the texts that read as these terms, the plainest first."""

    def reach(term: Term) -> tuple[bool, bool]:
        return any(isinstance(grammar.holes[h], Rest) for h in term.values), any(term.parts())

    # A nested grammar may take in the terms that follow it, as a text does.
    orders = [terms, sorted(terms, key=reach)]
    # So may a list, as `menos Ana` does a bare `Bruno`.
    orders.append([*terms[:-2], *reversed(terms[-2:])])
    for own, between, quoted in product(orders, (grammar.between, ", "), (False, True)):
        text = between.join(spell_term(grammar, term, names, quoted) for term in own)
        if reads_as(grammar, text, own, names):
            yield text


def reads_as(grammar: Grammar, text: str, terms: Sequence[Term], names: Names) -> bool:
    """Say whether a text is read as just these terms, in any order, with no word left over."""
    try:
        match = best_match(Line.of(text, max(len(text), MAX_LENGTH)), grammar, names=names)
    except Refusal:
        return False
    is_all_read = not unread_runs(match.scan, match.stretch) and not match.scan.line.comment
    found = match.whole or match.stretch.coverings
    return is_all_read and [_by_slot(each) for each in found] == [_by_slot(terms)]


def _by_slot(terms: Sequence[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.slot)
