"""Telling a line's arithmetic from its punctuation."""

import re

from bot.text.line import Line
from bot.text.phrase import PROSE
from bot.text.terms import Kind, Term
from mechanics.refusal import Refusal

_VALUES = (Kind.DICE, Kind.NUMBER)
_SIGN_WORDS = {"mas": "+", "menos": "-"}
_OPENERS, _CLOSERS = ("(", "{"), (")", "}")
# The dash of a dialogue.
_SPEECH = re.compile(r"—(?! ?[0-9(]|d[0-9%])")
_EDGE = Term(Kind.PUNCTUATION, -1, -1, "")


def punctuated(line: Line, terms: list[Term]) -> list[Term]:
    terms = list(terms)
    _settle_brackets(terms)
    for at in range(len(terms)):
        _settle_punctuation(line, terms, at)
    return terms


def _at(terms: list[Term], at: int) -> Term:
    return terms[at] if 0 <= at < len(terms) else _EDGE


def _demote(terms: list[Term], at: int, kind: Kind) -> None:
    terms[at] = Term(kind, terms[at].start, terms[at].end, terms[at].code)


def _settle_brackets(terms: list[Term]) -> None:
    """Brackets with no arithmetic in them are punctuation, as in `1d20 (ataque)`."""
    opened: list[int] = []
    for at, term in enumerate(terms):
        if term.code in _OPENERS:
            opened.append(at)
        elif term.code in _CLOSERS and opened:
            _settle_pair(terms, opened.pop(), at)
        elif term.code in _CLOSERS and _at(terms, at - 1).kind not in (*_VALUES, Kind.BRACKET):
            _demote(terms, at, Kind.PUNCTUATION)
    for at in opened:
        if _at(terms, at + 1).kind not in (*_VALUES, Kind.SIGN, Kind.BRACKET):
            _demote(terms, at, Kind.PUNCTUATION)
        else:
            _settle_commas(terms, at, len(terms))


def _settle_pair(terms: list[Term], first: int, last: int) -> None:
    inside = {each.kind for each in terms[first + 1 : last]} - {Kind.BRACKET}
    is_called = _at(terms, first - 1).kind is Kind.SYMBOL and terms[first - 1].code.isalpha()
    if is_called or inside & {Kind.DICE, Kind.SIGN} or inside == {Kind.NUMBER}:
        _settle_commas(terms, first, last)
    else:
        _demote(terms, first, Kind.PUNCTUATION)
        _demote(terms, last, Kind.PUNCTUATION)


def _settle_commas(terms: list[Term], first: int, last: int) -> None:
    """A comma before a value parts a group, and one before a word is the comment's."""
    for at in range(first, last):
        after = _at(terms, at + 1)
        if terms[at].code == "," and (after.kind in (*_VALUES, Kind.SIGN) or _opens(after)):
            _demote(terms, at, Kind.SYMBOL)


def _opens(term: Term) -> bool:
    """Whether it begins a bracket, a group or a function."""
    is_notation = term.kind in (Kind.BRACKET, Kind.SYMBOL)
    return is_notation and (term.code in _OPENERS or term.code.isalpha())


def _settle_punctuation(line: Line, terms: list[Term], at: int) -> None:
    before, term, after = _at(terms, at - 1), terms[at], _at(terms, at + 1)
    if (
        term.code in _SIGN_WORDS
        and (after.kind in _VALUES or _opens(after))
        and before.kind is not Kind.WORD
    ):
        terms[at] = Term(Kind.SIGN, term.start, term.end, _SIGN_WORDS[term.code])
    elif term.kind is Kind.LABEL and before.kind not in (*_VALUES, Kind.BRACKET, Kind.SYMBOL):
        _demote(terms, at, Kind.WORD)
    elif term.code == "!" and before.kind is Kind.DICE:
        _demote(terms, at, Kind.SYMBOL)
    elif term.kind is Kind.SYMBOL and not any(map(str.isalnum, term.code)):
        is_settled = term.code in ("{", ",", "}")
        if not is_settled and before.kind not in _VALUES and after.kind not in _VALUES:
            _demote(terms, at, Kind.PUNCTUATION)
    elif term.kind is Kind.SIGN and (
        _is_punctuation(terms, at) or _SPEECH.match(line.typed, term.start)
    ):
        _demote(terms, at, Kind.PUNCTUATION)
    elif term.code == "-" and before.kind is Kind.WORD and before.end + 1 == after.start:
        fixes = [line.swap(term.start, term.end, " -"), line.commenting(before.start, after.end)]
        raise Refusal("hyphen-or-minus", text=line.typed[before.start : after.end], fixes=fixes)


def _is_punctuation(terms: list[Term], at: int) -> bool:
    before, sign, after = _at(terms, at - 1), terms[at], _at(terms, at + 1)
    is_dash = sign.code == "-" and before.end < sign.start and sign.end < after.start
    if after.kind in (Kind.NUMBER, Kind.SIGN, Kind.BRACKET):
        return False
    if after.kind is Kind.DICE or _opens(after):
        # In `ataque - 1d20` there is nothing to subtract from.
        return is_dash and at > 0 and all(term.kind in PROSE for term in terms[:at])
    if is_dash and (after.kind is not Kind.SCORE or before.kind in PROSE):
        return True
    return before is not _EDGE and before.kind in PROSE and sign.code != "+"
