"""Work out the numbers of a sheet's line: `fis2`, `fis=2`, `fis+1`, `pv máximo 20`."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.core.stored import Sheet
from bot.grammar.terms import Reading, Term
from bot.reading.asking import ask_about
from bot.reading.states import MAX_SCORE
from bot.text.words import spellings
from mechanics.refusal import Fix, Refusal
from mechanics.schema import Schema
from mechanics.sheet import Score, add_up


def number_term(code: str, value: int) -> Term:
    """Return the term that gives a new sheet's score its value."""
    if value < 0:
        return Term("score", "signed", {"score": code, "signed": value})
    return Term("score", "number", {"score": code, "value": value})


def typed_numbers(
    reading: Reading, terms: Iterable[Term], current: Mapping[str, int]
) -> dict[str, int]:
    """Return the value that each score gets. A signed number is added to its `current` value.

    With FIS at 2, `fis+1 com3` gives `{"fis": 3, "com": 3}`.
    """
    values: dict[str, int] = {}
    for term in terms:
        code, typed = _code_of(term), _number_of(term)
        now = current.get(code, 0) if "signed" in term.values else 0
        value = now + typed
        if now and typed < 0:
            meant = [_spell("equals", code, value), _spell("equals", code, typed)]
            raise ask_about(reading, term, "lower-or-set", meant, False, score=Score(code))
        if abs(value) > MAX_SCORE:
            raise Refusal("number-too-big", limit=MAX_SCORE)
        if values.setdefault(code, value) != value:
            raise ask_about(reading, term, "score-twice", score=Score(code))
    return values


def check_base_or_total(reading: Reading, schema: Schema[Any], sheet: Sheet) -> None:
    """Ask about `Fuerza 4` in an edit, if the sheet shows that score with a bonus added."""
    bonuses = {
        code: add_up(schema.breakdown(sheet, code)) - sheet.scores.get(code, 0)
        for code in schema.score_codes(sheet)
        if code not in sheet.pool_specs
    }
    doubtful = [t for t in reading.all("score") if t.code == "number" and bonuses.get(_code_of(t))]
    if not doubtful:
        return

    as_totals, as_bases = [], []
    for term in doubtful:
        code, typed = _code_of(term), _number_of(term)
        as_totals.append((term.span, _spell("equals", code, typed - bonuses[code])))
        as_bases.append((term.span, _spell("equals", code, typed)))
    text = ", ".join(map(reading.text, doubtful))
    fixes = [
        Fix(reading.line.edited(as_totals), "total", text),
        Fix(reading.line.edited(as_bases), "base", text),
    ]
    code = _code_of(doubtful[0])
    raise Refusal("base-or-total", score=Score(code), added=f"{bonuses[code]:+}", fixes=fixes)


def check_maxima(reading: Reading, sheet: Sheet) -> None:
    """Ask about a player's `pv 7`, which may be what is left after a hit and not a new maximum."""
    for term in reading.all("score"):
        code = _code_of(term)
        pool = sheet.pool_specs.get(code)
        if pool and pool.has_typed_size and term.code not in ("maximum", "added-maximum"):
            now = (sheet.size(code) or 0) if "signed" in term.values else 0
            meant = _spell("maximum", code, now + _number_of(term))
            raise ask_about(reading, term, "maximum-or-left", [meant], False, reserve=Score(code))


def _code_of(term: Term) -> str:
    """Return a term's score. One with a slot of its own, as `dpv3` has, is named for the slot."""
    code: str = term.values.get("score") or term.values.get("pool") or term.slot
    return code


def _number_of(term: Term) -> int:
    return next(value for value in term.values.values() if isinstance(value, int))


def _spell(form: str, code: str, number: int) -> str:
    """Return a score and its number in one of the locale's forms: `fis=2`, `pv máximo 7`."""
    spelling = spellings("sheet.score")[form][0].replace("<score>", code)
    return spelling.replace("<int>", str(number)).replace("<value>", str(number))
