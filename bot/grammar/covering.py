"""Find the ways in which a grammar's forms cover the tokens of a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.grammar.grammar import JOINT, SECRET, Grammar, Node
from bot.grammar.spelling import declared_words, near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import MARK, NUMBER, Line
from bot.grammar.vocabulary import Names, secrecy_cues
from bot.text.words import word_set
from mechanics.refusal import Refusal

# A line that can be read in more ways than this at one point is refused, which bounds the work.
MAX_COVERINGS = 32
# A name ends where a form begins, and that form may hold another name. Such a chain is bounded too.
MAX_DEPTH = 60
# A hole that runs far may be tried from every token, so a line is only gone over this many times.
MAX_PASSES = 12
_SHORT_LINE = 60

Terms = tuple[Term, ...]


@dataclass(slots=True)
class Stretch:
    """Tokens that forms cover without a gap, and each distinct way of covering them."""

    # Where it starts, with the joints that lead up to its first term.
    start: int
    end: int
    coverings: list[Terms]


class Scan:
    """One grammar at work on one line. `outer` is the scan of the grammar that it is nested in."""

    def __init__(
        self, grammar: Grammar, line: Line, names: Names, outer: "Scan | None" = None
    ) -> None:
        self.grammar, self.line, self.names, self._outer = grammar, line, names, outer
        self._found: dict[tuple[int, bool], list[Term]] = {}
        self._longest: dict[int, list[Stretch]] = {}
        self._inner: dict[Grammar, Scan] = {}
        # The tokens whose forms are being looked for, by this scan and those around it.
        self._open: list[int] = outer._open if outer else []
        self._allowance = MAX_PASSES * max(len(line.tokens), _SHORT_LINE)

    def terms_at(self, at: int, takes_new_names: bool = True) -> list[Term]:
        """Return every form that starts at a token, whichever slots are filled."""
        takes_new_names = takes_new_names and bool(self.grammar.root.free_holes)
        found = self._found.get((at, takes_new_names))
        if found is None:
            found = self._found[at, takes_new_names] = []
            if len(self._open) == MAX_DEPTH:
                raise Refusal("line-tangled")
            self._open.append(at)
            self._follow(self.grammar.root, at, at, {}, found, takes_new_names)
            self._open.pop()
            if self._outer and any(term.is_refused for term in found) and self._is_of_outer(at):
                found[:] = [term for term in found if not term.is_refused]
            if len(found) > 1:
                found[:] = [term for term in found if not self._gives_way(term, found)]
        return found

    def _gives_way(self, term: Term, others: Sequence[Term]) -> bool:
        """Say whether a form begins something better, as the refused `pv` does `pv -3`."""
        ranks = self.grammar.yielding
        if term.slot == JOINT or not ranks[term.slot]:
            return False
        return any(ranks[each.slot] < ranks[term.slot] and each.end >= term.end for each in others)

    def _is_of_outer(self, at: int) -> bool:
        """Say whether the line around this part reads a token, as a sheet's does `resiste:`."""
        outer = self._outer.forms_at(at) if self._outer else []
        return any(term.slot != JOINT and not term.is_refused for term in outer)

    def _follow(
        self,
        node: Node,
        start: int,
        at: int,
        values: dict[str, Any],
        found: list[Term],
        takes_new_names: bool = True,
    ) -> None:
        """Add to `found` the forms that end at a node, and those that go on from it."""
        for slot, code, is_refused in node.ends:
            found.append(Term(slot, code, values, start, at, is_refused))
        if at == len(self.line.tokens):
            return
        known = len(found)
        if child := node.words.get(self.line.tokens[at].text):
            self._follow(child, start, at + 1, values, found)
        for name, hole, child in node.holes:
            for value, end in hole.read(self, at):
                self._follow(child, start, end, values | {name: value}, found)
        # Within a form, declared words go before new ones: the `xp` of `+3 xp` names no thing.
        if node.free_holes and takes_new_names and (at == start or len(found) == known):
            for name, hole, child in node.free_holes:
                for value, end in hole.read(self, at):
                    self._follow(child, start, end, values | {name: value}, found)

    def stretches_from(self, start: int) -> list[Stretch]:
        """Return every stretch that starts at a token and ends with a term, the longest last."""
        # By position: the terms so far, and whether a joining word has followed the last.
        pending: dict[int, list[tuple[Terms, bool]]] = {start: [((), False)]}
        ended: dict[int, list[Terms]] = {}
        last = len(self.line.tokens)
        while pending and (at := min(pending)) < last:
            for terms, is_joined in pending.pop(at):
                # After unread words, nothing says where a new name would begin.
                takes_new_names = bool(terms) or start == 0 or self._outer is not None
                for term in self.terms_at(at, takes_new_names):
                    if term.slot == JOINT:
                        state = terms, is_joined or not self.is_pause(at)
                    elif self._may_follow(term, terms, is_joined):
                        state = (*terms, term), False
                        _add(ended.setdefault(term.end, []), state[0])
                    else:
                        continue
                    _add(pending.setdefault(term.end, []), state)
        return [Stretch(start, end, ended[end]) for end in sorted(ended)]

    def _may_follow(self, term: Term, terms: Terms, is_joined: bool) -> bool:
        # A word or a sign gives a number another sense: the 7 of `agi + 7` is no difficulty.
        if is_joined and self.is_bare_number(term):
            return False
        return self.grammar.is_open(term.slot, terms)

    def longest_from(self, start: int) -> list[Stretch]:
        """Return the longest stretch that starts at a token, alone in a list, or an empty one."""
        if start not in self._longest:
            self._longest[start] = self.stretches_from(start)[-1:]
        return self._longest[start]

    def stretches(self) -> list[Stretch]:
        """Return the longest stretches of the line, from left to right."""
        found: list[Stretch] = []
        at = 0
        while at < len(self.line.tokens):
            longest = self.longest_from(at)
            found += longest
            at = longest[0].end if longest else self._past_joints(at)
        return found

    def _past_joints(self, at: int) -> int:
        """Return the next token that a search from this one has not tried by way of joints."""
        tokens = self.line.tokens
        # A number that cannot follow a joining word may still begin a stretch.
        while at + 1 < len(tokens) and tokens[at + 1].kind != NUMBER:
            forms = self.terms_at(at, takes_new_names=False)
            if not any(term.slot == JOINT and term.end == at + 1 for term in forms):
                break
            at += 1
        return at + 1

    def inner_scans(self, terms: Sequence[Term]) -> list["Scan"]:
        """Return the scans of the grammars that are nested in these terms."""
        nested = {part.grammar for term in terms for part in term.parts()}
        return [scan for grammar, scan in self._inner.items() if grammar.name in nested]

    def forms_around(self, at: int) -> list[Term]:
        """Return the forms at a token that end a name of a nested grammar too."""
        local = self.grammar.local
        return [term for term in self.forms_at(at) if term.slot not in local]

    def whole(self, stretch: Stretch) -> list[Terms]:
        """Return the coverings of a stretch that lack no slot, with no refused word if any can."""
        whole = [terms for terms in stretch.coverings if not self.grammar.lacking(terms)]
        if len(whole) > 1:
            return [terms for terms in whole if not any(t.is_refused for t in terms)] or whole
        return whole

    def reading(self, terms: Sequence[Term], comment: str = "") -> Reading:
        return Reading(terms, comment, self.grammar.name, self.line)

    def is_pause(self, at: int) -> bool:
        token = self.line.tokens[at]
        return token.kind == MARK and token.text in word_set("common.pauses")

    def is_bare_number(self, term: Term) -> bool:
        return term.end == term.start + 1 and self.line.tokens[term.start].kind == NUMBER

    # What a hole may ask.

    def forms_at(self, at: int) -> list[Term]:
        own = self.terms_at(at, takes_new_names=False)
        if SECRET in self.grammar.by_name:
            # Where a line can be secret, no name takes in the words that may ask for it.
            cues = secrecy_cues().find(self.line.tokens, at)
            own = own + [Term(SECRET, "cue", {}, at, end) for _, end in cues]
        return own + self._outer.forms_around(at) if self._outer else own

    def resembles_form(self, at: int) -> bool:
        word = self.line.tokens[at].text
        if word[2:] and near_spellings(word, declared_words(self.grammar)):
            return True
        return self._outer is not None and self._outer.resembles_form(at)

    def spend(self, tokens: int) -> None:
        if self._outer:
            self._outer.spend(tokens)
            return
        self._allowance -= tokens
        if self._allowance < 0:
            raise Refusal("line-tangled")

    def inner(self, grammar: Grammar) -> "Scan":
        """Return the scan of a grammar that is nested in this one's."""
        if grammar not in self._inner:
            self._inner[grammar] = Scan(grammar, self.line, self.names, self)
        return self._inner[grammar]

    def nested(self, grammar: Grammar, at: int) -> list[tuple[Reading, int]]:
        inner = self.inner(grammar)
        for stretch in reversed(inner.stretches_from(at)):
            if whole := inner.whole(stretch):
                return [(inner.reading(terms), stretch.end) for terms in whole]
        return []


def _add(found: list[Any], new: Any) -> None:
    if new not in found:
        found.append(new)
        if len(found) > MAX_COVERINGS:
            raise Refusal("line-tangled")
