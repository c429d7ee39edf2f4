"""Work out the numbers of a sheet's line: `fis2`, `fis=2`, `fis+1`, `pv máximo 20`."""

from collections.abc import Callable, Iterable, Mapping

from bot.core.stored import Sheet
from bot.grammar.grammar import Source
from bot.grammar.holes import Found, Words
from bot.grammar.terms import Reading, Term
from bot.reading.asking import (
    about_term,
    term_or_comment,
)
from bot.reading.states import MAX_SCORE
from bot.text.words import spellings
from mechanics.pools import HEALTH, MAGIC_POINTS, SANITY
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import Score

_WOUNDED = (HEALTH, MAGIC_POINTS, SANITY)


class Pool(Words):
    """The `pv` of `30 pv`. In `Goblin 2 pv8` it has a number of its own, and is a score."""

    def read(self, source: Source, at: int) -> Found:
        found = super().read(source, at)
        return () if found and source.forms_at(at) else found


def number_term(code: str, value: int) -> Term:
    """Return the term that gives a new sheet's score its value."""
    if value < 0:
        return Term("score", "signed", {"score": code, "signed": value})
    return Term("score", "number", {"score": code, "value": value})


def typed_numbers(
    reading: Reading, terms: Iterable[Term], current: Mapping[str, int] | None
) -> dict[str, int]:
    """Return the value that each score gets. In an edit, a signed number is added to `current`."""
    values: dict[str, int] = {}
    for term in terms:
        code, value = _code(term), _number(term)
        now = current.get(code, 0) if current and "signed" in term.values else 0
        if now and value < 0:
            meant = [_spelt("equals", code, each) for each in (now + value, value)]
            raise about_term(reading, term, "lower-or-set", meant, score=Score(code))
        if abs(now + value) > MAX_SCORE:
            raise Refusal("number-too-big", limit=MAX_SCORE)
        if values.setdefault(code, now + value) != now + value:
            raise term_or_comment(reading, term, "score-twice", score=Score(code))
    return values


def check_base_or_total(reading: Reading, added: Callable[[str], int]) -> None:
    """Ask about `Fuerza 4` in an edit, if the sheet shows that score with something `added`."""
    doubtful = [t for t in reading.all("score") if t.code == "number" and added(_code(t))]
    if not doubtful:
        return
    totals = [(t.span, _spelt("equals", _code(t), _number(t) - added(_code(t)))) for t in doubtful]
    bases = [(t.span, _spelt("equals", _code(t), _number(t))) for t in doubtful]
    text = ", ".join(map(reading.text, doubtful))
    fixes = [
        Fix(reading.line.edited(totals), "total", text),
        Fix(reading.line.edited(bases), "base", text),
    ]
    code = _code(doubtful[0])
    raise Refusal("base-or-total", score=Score(code), added=f"{added(code):+}", fixes=fixes)


def check_maxima(reading: Reading, sheet: Sheet) -> None:
    """Ask about a player's `pv 7`, which may be what is left after a hit."""
    for term in reading.all("score"):
        code = _code(term)
        if code in _WOUNDED and term.code not in ("maximum", "added-maximum"):
            now = (sheet.size(code) or 0) if "signed" in term.values else 0
            meant = _spelt("maximum", code, now + _number(term))
            raise about_term(reading, term, "maximum-or-left", [meant], reserve=Score(code))


def _code(term: Term) -> str:
    """Return a term's score. One with a slot of its own, as `dpv3` has, is named for it."""
    code: str = term.values.get("score") or term.values.get("pool") or term.slot
    return code


def _number(term: Term) -> int:
    return next(value for value in term.values.values() if isinstance(value, int))


def _spelt(form: str, code: str, number: int) -> str:
    spelling = spellings("sheet.score")[form][0].replace("<score>", code)
    return spelling.replace("<int>", str(number)).replace("<value>", str(number))
