"""Telling a line's arithmetic from its punctuation."""

from bot.text.line import Line
from bot.text.phrase import PROSE
from bot.text.terms import Kind, Term
from mechanics.refusal import Refusal

_VALUES = (Kind.DICE, Kind.NUMBER)
_SIGN_WORDS = {"mas": "+", "menos": "-"}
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
        if term.kind is not Kind.BRACKET:
            continue
        if term.code == "(":
            opened.append(at)
        elif opened:
            first = opened.pop()
            inside = {each.kind for each in terms[first + 1 : at]} - {Kind.BRACKET}
            if not inside & {Kind.DICE, Kind.SIGN} and inside != {Kind.NUMBER}:
                _demote(terms, first, Kind.PUNCTUATION)
                _demote(terms, at, Kind.PUNCTUATION)
        elif _at(terms, at - 1).kind not in (*_VALUES, Kind.BRACKET):
            _demote(terms, at, Kind.PUNCTUATION)
    for at in opened:
        if _at(terms, at + 1).kind not in (*_VALUES, Kind.SIGN, Kind.BRACKET):
            _demote(terms, at, Kind.PUNCTUATION)


def _settle_punctuation(line: Line, terms: list[Term], at: int) -> None:
    before, term, after = _at(terms, at - 1), terms[at], _at(terms, at + 1)
    if term.code in _SIGN_WORDS and after.kind in _VALUES and before.kind is not Kind.WORD:
        terms[at] = Term(Kind.SIGN, term.start, term.end, _SIGN_WORDS[term.code])
    elif term.kind is Kind.LABEL and before.kind not in (*_VALUES, Kind.BRACKET):
        _demote(terms, at, Kind.WORD)
    elif term.code == "!" and before.kind is Kind.DICE:
        _demote(terms, at, Kind.SYMBOL)
    elif term.kind is Kind.SYMBOL and not any(map(str.isalnum, term.code)):
        if before.kind not in _VALUES and after.kind not in _VALUES:
            _demote(terms, at, Kind.PUNCTUATION)
    elif term.kind is Kind.SIGN and _is_punctuation(terms, at):
        _demote(terms, at, Kind.PUNCTUATION)
    elif term.code == "-" and before.kind is Kind.WORD and before.end + 1 == after.start:
        fixes = [line.swap(term.start, term.end, " -"), line.commenting(before.start, after.end)]
        raise Refusal("hyphen-or-minus", text=line.typed[before.start : after.end], fixes=fixes)


def _is_punctuation(terms: list[Term], at: int) -> bool:
    before, sign, after = _at(terms, at - 1), terms[at], _at(terms, at + 1)
    is_dash = sign.code == "-" and before.end < sign.start and sign.end < after.start
    if after.kind in (Kind.NUMBER, Kind.SIGN, Kind.BRACKET):
        return False
    if after.kind is Kind.DICE:
        # In `ataque - 1d20` there is nothing to subtract from.
        return is_dash and at > 0 and all(term.kind in PROSE for term in terms[:at])
    if is_dash and (after.kind is not Kind.SCORE or before.kind in PROSE):
        return True
    return before is not _EDGE and before.kind in PROSE and sign.code != "+"
