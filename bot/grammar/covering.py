"""Find the ways in which a grammar's forms cover the tokens of a line."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from bot.grammar.grammar import JOINT, SECRET, Grammar, Node
from bot.grammar.spelling import SHORTEST_SLIP, declared_words, near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import NUMBER, Line, Span
from bot.grammar.vocabulary import Names, secrecy_cues
from mechanics.refusal import Refusal

# Three limits bound the work, and a line that passes one is refused as tangled.
# The ways in which it can be read up to one token:
MAX_COVERINGS = 32
# The length of a chain of names, each of which ends at a form that holds the next:
MAX_DEPTH = 60
# How many times its holes may go over it. A short line counts as this many tokens.
MAX_PASSES = 12
_SHORT_LINE = 60

# Terms that follow each other with nothing but joints between them.
Covering = tuple[Term, ...]


class Match:
    """A stretch of a line that a grammar's forms cover, whatever is left unread around it.

    In `salto el foso agi gd9`, it is the tokens from 3 to 6, and `unread` is `[(0, 3)]`.
    """

    # Set once its unread words are known to be a comment, so that they are judged only once.
    has_plain_comment = False
    # A match in its unread words that could as well be the action, with this one for its comment.
    rival: "Match | None" = None

    def __init__(self, scan: "Scan", start: int, end: int, coverings: list[Covering]) -> None:
        self.scan = scan
        self.line = scan.line
        self.start = start
        self.end = end
        self.coverings = coverings
        # The coverings that lack no slot. If there are several, the line is ambiguous.
        self.whole = [terms for terms in coverings if not scan.grammar.lacking(terms)]
        if len(self.whole) > 1:
            self.whole = [terms for terms in self.whole if not has_refused(terms)] or self.whole
        self.terms = (self.whole or coverings)[0]
        # The runs before and after it that hold more than punctuation.
        self.unread: list[Span] = []
        for first, last in (0, start), (end, len(self.line.tokens)):
            if first < last and not all(map(self.line.is_pause, range(first, last))):
                self.unread.append((first, last))

    @property
    def size(self) -> int:
        """Return how many tokens it spans."""
        return self.end - self.start

    @property
    def is_complete(self) -> bool:
        """Return whether it has terms, and they lack no slot."""
        return bool(self.whole and self.terms)


def has_refused(terms: Sequence[Term]) -> bool:
    """Return whether any term is of a slot that is declared only so as to refuse it."""
    return any(term.is_refused for term in terms)


class Scan:
    """One grammar at work on one line. `outer` is the scan of the grammar that it is nested in."""

    def __init__(
        self, grammar: Grammar, line: Line, names: Names, outer: "Scan | None" = None
    ) -> None:
        self.grammar = grammar
        self.line = line
        self.names = names
        self.inner_scans: dict[Grammar, Scan] = {}
        self._outer = outer
        self._found: dict[tuple[int, bool], list[Term]] = {}
        self._depth = 0
        self._spent = 0

    def match_from(self, start: int) -> Match:
        """Return the longest match that starts at a token. It has no terms if no form is there."""
        coverings = self.coverings_from(start)
        end = max(coverings)
        return Match(self, start, end, coverings[end])

    def matches_from(self, at: int) -> Iterator[Match]:
        """Yield the longest matches from a token on, from left to right."""
        tokens = self.line.tokens
        while at < len(tokens):
            if not self.terms_at(at, takes_new_names=at == 0):
                at += 1
                continue
            if (match := self.match_from(at)).terms:
                yield match
                at = match.end
                continue
            at += 1
            # What follows a joint has just been tried, but for a number, which cannot follow one.
            while at < len(tokens) and self.is_joint(at - 1) and tokens[at].kind != NUMBER:
                at += 1

    def coverings_from(self, start: int) -> dict[int, list[Covering]]:
        """Return the ways to cover the tokens from `start`, by the end of their last term."""
        # The coverings that reach each token, perhaps by way of joints after their last term.
        reaching: dict[int, list[Covering]] = {start: [()]}
        ended = {start: reaching[start]}
        # After unread words, nothing says where a new name would begin.
        may_open_with_name = start == 0 or self._outer is not None
        for at in range(start, len(self.line.tokens)):
            for terms in reaching.pop(at, ()):
                follows_joint = at > (terms[-1].end if terms else start)
                for term in self.terms_at(at, may_open_with_name or bool(terms)):
                    if term.slot == JOINT:
                        _add_covering(reaching, term.end, terms)
                    elif follows_joint and self._is_joined_number(term):
                        continue
                    elif self.grammar.is_open(term.slot, terms):
                        longer = (*terms, term)
                        _add_covering(reaching, term.end, longer)
                        _add_covering(ended, term.end, longer)
            if not reaching:
                break
        return ended

    def _is_joined_number(self, term: Term) -> bool:
        """Return whether a word or a sign gives a number another sense: `agi + 7` has no GD."""
        return self.line.is_number(*term.span) and not self.line.is_pause(term.start - 1)

    def terms_at(self, at: int, takes_new_names: bool = False) -> list[Term]:
        """Return every form that starts at a token, whichever slots are filled.

        Those that begin with a free hole, such as a new name, need `takes_new_names`.
        """
        key = at, takes_new_names and bool(self.grammar.root.free_holes)
        if key in self._found:
            return self._found[key]

        found = self._found[key] = []
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal("line-tangled")
        self._follow(self.grammar.root, at, at, {}, found, takes_new_names)
        self._depth -= 1

        if len(found) > 1 or self._outer:
            found[:] = [term for term in found if not self._gives_way(term, found)]
        return found

    def _follow(
        self,
        node: Node,
        start: int,
        at: int,
        values: dict[str, Any],
        found: list[Term],
        takes_new_names: bool = True,
    ) -> None:
        """Add to `found` the forms that end at a node of the tree, and those that go on from it."""
        for slot, code, is_refused in node.ends:
            found.append(Term(slot, code, values, start, at, is_refused))
        tokens = self.line.tokens
        if at == len(tokens):
            return

        count = len(found)
        if child := node.words.get(tokens[at].text):
            self._follow(child, start, at + 1, values, found)
        for name, hole, child in node.holes:
            for value, end in hole.read(self, at):
                self._follow(child, start, end, values | {name: value}, found)
        # Within a form, declared words go before new ones: the `xp` of `+3 xp` names no thing.
        if node.free_holes and takes_new_names and (at == start or len(found) == count):
            for name, hole, child in node.free_holes:
                for value, end in hole.read(self, at):
                    self._follow(child, start, end, values | {name: value}, found)

    def _gives_way(self, term: Term, others: Sequence[Term]) -> bool:
        """Return whether a form begins something better, as the refused `pv` does `pv -3`."""
        yields = self._yielding(term)
        if term.slot == JOINT or not yields:
            return False
        if term.is_refused and self._outer:
            # The line around this part may read it, as a sheet's reads `resiste:`.
            around = self._outer.forms_at(term.start)
            if any(each.slot != JOINT and not each.is_refused for each in around):
                return True
        return any(self._yielding(each) < yields and each.end >= term.end for each in others)

    def _yielding(self, term: Term) -> float:
        """Return how readily a term gives up its words. A refused one yields to any other."""
        if term.slot == JOINT or term.is_refused:
            return inf
        return self.grammar.by_name[term.slot].yields

    def is_joint(self, at: int) -> bool:
        """Return whether a token may only join terms."""
        return any(term.slot == JOINT and term.end == at + 1 for term in self.terms_at(at))

    def inner_scan(self, grammar: Grammar) -> "Scan":
        """Return the scan of a grammar that is nested in this one's."""
        if grammar not in self.inner_scans:
            self.inner_scans[grammar] = Scan(grammar, self.line, self.names, self)
        return self.inner_scans[grammar]

    # The rest is what holes may ask, which `Source` describes.

    def forms_at(self, at: int) -> list[Term]:
        forms = self.terms_at(at)
        if SECRET in self.grammar.by_name:
            # Where a line can be secret, no name takes in the words that may ask for it.
            cues = secrecy_cues().find(self.line.tokens, at)
            forms = forms + [Term(SECRET, "cue", {}, at, end) for _, end in cues]
        if self._outer:
            local = self._outer.grammar.local
            forms = forms + [term for term in self._outer.forms_at(at) if term.slot not in local]
        return forms

    def resembles_form(self, at: int) -> bool:
        word = self.line.tokens[at].text
        if len(word) >= SHORTEST_SLIP and near_spellings(word, declared_words(self.grammar)):
            return True
        return self._outer is not None and self._outer.resembles_form(at)

    def spend(self, tokens: int) -> None:
        if self._outer:
            self._outer.spend(tokens)
        self._spent += tokens
        if self._spent > MAX_PASSES * max(len(self.line.tokens), _SHORT_LINE):
            raise Refusal("line-tangled")

    def nested(self, grammar: Grammar, at: int) -> list[tuple[Reading, int]]:
        inner = self.inner_scan(grammar)
        coverings = inner.coverings_from(at)
        for end in sorted(coverings, reverse=True):
            match = Match(inner, at, end, coverings[end])
            if match.is_complete:
                return [(Reading(terms, "", grammar.name, self.line), end) for terms in match.whole]
        return []


def _add_covering(by_end: dict[int, list[Covering]], end: int, terms: Covering) -> None:
    """Add a covering to those that end at a token, unless one of them says the same."""
    if end not in by_end:
        by_end[end] = [terms]
    elif terms not in by_end[end]:
        by_end[end].append(terms)
        if len(by_end[end]) > MAX_COVERINGS:
            raise Refusal("line-tangled")
