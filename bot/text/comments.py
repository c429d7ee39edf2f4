"""Telling a line's comment from its terms."""

from itertools import groupby

from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.punctuation import punctuated
from bot.text.terms import Kind, Term

_EDGE = Term(Kind.PUNCTUATION, -1, -1, "")


def set_comment_apart(line: Line, terms: list[Term]) -> Phrase:
    terms = punctuated(line, terms)
    doubtful = _settle_loose_words(terms) + _settle_numbers(terms)
    return Phrase(line, tuple(terms), tuple(doubtful))


def _at(terms: list[Term], at: int) -> Term:
    return terms[at] if 0 <= at < len(terms) else _EDGE


def _demote(terms: list[Term], at: int, kind: Kind) -> None:
    terms[at] = Term(kind, terms[at].start, terms[at].end, terms[at].code)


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
