"""Change a sheet by hand, in the ways that every game shares."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from mechanics.pools import HEALTH, MAGIC_POINTS, SANITY
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet, Score, without

SheetT = TypeVar("SheetT", bound=BaseSheet)

_SMALLEST: dict[str, int] = {HEALTH: 1, SANITY: 1, MAGIC_POINTS: 0}


def with_final_number(
    sheet: SheetT,
    code: str,
    value: int,
    derived: Callable[[SheetT, str], int],
    is_new: bool,
    is_kept: bool = False,
) -> SheetT:
    """Return the sheet with a derived value fixed, unless its formula gives just that number."""
    by_formula = replace(sheet, fixed=without(sheet.fixed, code))
    # A new sheet's PV and PM may still be rolled, so their formulas give nothing yet.
    is_unrolled = is_new and code in (HEALTH, MAGIC_POINTS)
    if derived(by_formula, code) == value and not (is_unrolled or is_kept):
        return by_formula
    if code in _SMALLEST and value < _SMALLEST[code]:
        raise Refusal("size-too-small", reserve=Score(code))
    extras = derived(replace(sheet, fixed={**sheet.fixed, code: value}), code) - value
    return replace(sheet, fixed={**sheet.fixed, code: value - extras})
