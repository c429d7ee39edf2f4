"""A line's terms once its comment is set apart."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from bot.text import spanish
from bot.text.line import Line, fold
from bot.text.terms import Kind, Term, bounded
from mechanics.refusal import Refusal

PROSE = (Kind.WORD, Kind.PUNCTUATION)
# No sentence goes past this, so it keeps apart the pieces of a line that is put together.
SEPARATOR = "·"
# What only joins a comment to the terms beside it.
_JOINT = re.compile(rf"^(?:[,;:{SEPARATOR}] ?|[-–—.] )+|(?:[,;:]| [-–—{SEPARATOR}])+$")


@dataclass(frozen=True, slots=True)
class Phrase:
    line: Line
    # Every term in order, those of the comment too.
    terms: tuple[Term, ...]
    # Words of the game that were taken as comment, but may be the roll's.
    doubtful: tuple[Term, ...] = ()

    def of(self, *kinds: Kind) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    def answering(self, role: str) -> list[Term]:
        return [term for term in self.terms if term.role == role]

    def one(self, role: str) -> Term | None:
        """The term that answers `role`. Saying the same twice is fine; two answers are not."""
        found = [term for term in self.terms if term.role == role]
        for first, second in pairwise(found):
            is_counted = first.kind in (Kind.DIFFICULTY, Kind.LUCK)
            if first.number != second.number or (not is_counted and first.code != second.code):
                raise self.clash(first, second)
        return found[0] if found else None

    def clash(self, first: Term, second: Term) -> Refusal:
        fixes = [self.without(second), self.without(first)]
        return Refusal("two-answers", first=self.text(first), second=self.text(second), fixes=fixes)

    def unwanted(self, term: Term, reason: str) -> Refusal:
        return Refusal(reason, text=self.text(term), fixes=[self.without(term)])

    def text(self, term: Term) -> str:
        return self.line.typed[term.start : term.end]

    def before(self, term: Term) -> Term | None:
        at = self.terms.index(term)
        return self.terms[at - 1] if at else None

    def after(self, term: Term) -> Term | None:
        at = self.terms.index(term) + 1
        return self.terms[at] if at < len(self.terms) else None

    def follows(self, term: Term, *codes: str) -> bool:
        before = self.before(term)
        return before is not None and before.kind is Kind.SIGN and before.code in codes

    def swap(self, term: Term, text: str) -> str:
        return self.line.swap(term.start, term.end, text)

    def without(self, term: Term) -> str:
        """The line with a term gone or, if it stands by a comment, moved there with it."""
        start, end = self.run_around(term)
        if (start, end) != (term.start, term.end):
            return self.line.commenting(start, end)
        before = self.before(term)
        is_linked = before is not None and before.kind in (Kind.SIGN, Kind.FILLER)
        return self.line.swap(before.start if before and is_linked else start, end, " ")

    def restaked(self, text: str = "") -> str:
        """The line with another stake, or with none."""
        typed = self.line.typed
        for term in reversed(self.answering("luck")):
            link = self.before(term)
            start = link.start if link and link.kind in (Kind.SIGN, Kind.FILLER) else term.start
            typed, text = f"{typed[:start]} {text} {typed[term.end :]}", ""
        return " ".join(typed.split())

    def run_around(self, term: Term) -> tuple[int, int]:
        """The span of a term and of the comment words that touch it."""
        first = last = next(at for at, each in enumerate(self.terms) if each.start == term.start)
        while first and self.terms[first - 1].kind in PROSE:
            first -= 1
        while last + 1 < len(self.terms) and self.terms[last + 1].kind in PROSE:
            last += 1
        if not any(each.kind is Kind.WORD for each in self.terms[first : last + 1]):
            return term.start, term.end
        return self.terms[first].start, self.terms[last].end

    def with_term(self, old: Term, new: Term | None, *absorbed: Term) -> "Phrase":
        terms = (new if term is old else term for term in self.terms if term not in absorbed)
        return replace(self, terms=tuple([term for term in terms if term]))

    def as_comment(self, term: Term) -> "Phrase":
        return self.with_term(term, Term(Kind.WORD, term.start, term.end, term.code))

    def settling(self, code: str, kept: Term | None = None) -> "Phrase":
        """With no more doubts about a role or a word: they are comment, but for one `kept`."""
        terms = [kept if kept and term.start == kept.start else term for term in self.terms]
        doubtful = [term for term in self.doubtful if code not in (term.role, term.code)]
        return Phrase(self.line, tuple(terms), tuple(doubtful))

    def ask_about_doubts(self, *kinds: Kind) -> None:
        """Only the player knows. With `kinds`, no other word could change this roll."""
        for term in self.doubtful:
            if kinds and term.kind not in kinds:
                continue
            start, end = self.run_around(term)
            text, typed = self.text(term), self.line.typed
            before, after = typed[start : term.start], typed[term.end : end]
            is_bound = before and (after or fold(before).split()[-1] in spanish.BINDING)
            rest = typed[start:end] if is_bound else _JOINT.sub("", (before + after).strip())
            meanings = [f"dif {text}", f"+{text}"] if term.kind is Kind.NUMBER else [text]
            fixes = [self.line.commenting(start, end, each, rest) for each in meanings]
            fixes.insert(1, self.line.commenting(start, end))
            raise Refusal("term-or-comment", text=text, fixes=fixes)

    def bare_numbers(self) -> list[Term]:
        return [term for term in self.of(Kind.NUMBER) if not self.follows(term, "+", "-")]

    def bonus(self) -> int:
        """The signed numbers added up. A game's roll takes no other arithmetic."""
        total, sign = 0, 1
        for term in self.terms:
            is_plain = term.kind not in (Kind.SIGN, Kind.SYMBOL, Kind.REPEAT) or term.code in "+-"
            if not is_plain or (sign < 0 and term.kind not in (Kind.SIGN, Kind.NUMBER)):
                raise self._arithmetic_refusal(term, is_plain)
            if term.kind is Kind.SIGN:
                sign = -sign if term.code == "-" else sign
                continue
            if term.kind is Kind.NUMBER and self.follows(term, "+", "-"):
                total += sign * term.number
            sign = 1
        return bounded(total)

    def _arithmetic_refusal(self, term: Term, is_subtracted: bool) -> Refusal:
        before = self.before(term)
        if is_subtracted and before:
            return Refusal("subtracted-term", text=self.text(term), fixes=[self.swap(before, " ")])
        if term.code in (">", "=", "<", "<="):
            return Refusal("only-at-least", text=term.code, fixes=[self.swap(term, " dif ")])
        return Refusal("only-bonuses", text=self.text(term))

    def runs(self) -> list[list[Term]]:
        """Each stretch of leftover words."""
        runs = [list(run) for is_prose, run in groupby(self.terms, _is_prose) if is_prose]
        return [
            run for run in runs if any(t.kind is Kind.WORD or not t.code.isascii() for t in run)
        ]

    @property
    def comment(self) -> str:
        """The leftover words as they were typed, and whatever follows the `#`."""
        parts = [
            _JOINT.sub("", self.line.typed[run[0].start : run[-1].end])
            for run in self.runs()
            if not all(term.code in spanish.NOISE for term in run)
        ]
        return " · ".join(filter(None, [" … ".join(filter(None, parts)), self.line.note]))


def _is_prose(term: Term) -> bool:
    return term.kind in PROSE
