"""Telling a line's comment from its terms."""

from itertools import groupby

from bot.text.line import Line
from bot.text.phrase import PROSE, Phrase
from bot.text.terms import Kind, Term
from mechanics.refusal import Refusal

_VALUES = (Kind.DICE, Kind.NUMBER)
_SIGN_WORDS = {"mas": "+", "menos": "-"}
_EDGE = Term(Kind.PUNCTUATION, -1, -1, "")


def set_comment_apart(line: Line, terms: list[Term]) -> Phrase:
    terms = list(terms)
    _settle_brackets(terms)
    for at in range(len(terms)):
        _settle_punctuation(line, terms, at)
    doubtful = _settle_loose_words(terms) + _settle_numbers(terms)
    return Phrase(line, tuple(terms), tuple(doubtful))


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


def _settle_loose_words(terms: list[Term]) -> list[Term]:
    """Inside a run of comment words, the game's words that are ordinary Spanish are comment."""

    def may_be_prose(at: int) -> bool:
        before, term = _at(terms, at - 1), terms[at]
        if term.kind is Kind.WORD:
            return True
        # What is added, and a difficulty right after its score, are never comment.
        is_grade = term.kind is Kind.DIFFICULTY and before.kind is Kind.SCORE and not before.loose
        return term.loose and term.kind is not Kind.LUCK and before.code != "+" and not is_grade

    doubtful = []
    for is_prose, places in groupby(range(len(terms)), may_be_prose):
        run = list(places)
        if is_prose and any(terms[at].kind is Kind.WORD for at in run):
            doubtful += [terms[at] for at in run if terms[at].loose]
    for term in doubtful:
        _demote(terms, terms.index(term), Kind.WORD)
    return doubtful


def _settle_numbers(terms: list[Term]) -> list[Term]:
    """A number between two comment words is comment, as in `salto 3 metros`."""
    doubtful = []
    for at, term in enumerate(terms):
        neighbours = (_at(terms, at - 1).kind, _at(terms, at + 1).kind)
        is_aside = neighbours == (Kind.PUNCTUATION, Kind.WORD) and _at(terms, at - 1).code == "("
        if term.kind is Kind.NUMBER and (neighbours == (Kind.WORD, Kind.WORD) or is_aside):
            doubtful.append(term._replace(role="difficulty"))
            _demote(terms, at, Kind.WORD)
    return doubtful
