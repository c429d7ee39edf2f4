"""What a horror is likely to do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mechanics.d6.horror import shock_for
from mechanics.d6.rules import OccultRule
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import Odds, describe, falls_of
from mechanics.pools import SANITY

STEPS_FOR_EACH_SHEET = 1500


@dataclass(frozen=True, slots=True)
class Peril:
    """A sheet's expected loss, which stops at the Cordura that it has, and two chances."""

    loss: Fraction
    madness: Fraction
    loses_all: Fraction


def perils(
    dice: int, modifier: int, rule: OccultRule, sheets: Sequence[D6Sheet]
) -> tuple[Odds, list[Peril]]:
    """The odds of the one roll, whose success is that it maddens someone, and each one's peril."""
    totals: Counter[int] = Counter()
    for faces, ways in falls_of(dice).items():
        totals[sum(faces) + modifier] += ways
    maddening: Counter[int] = Counter()
    found = []
    for sheet in sheets:
        left = sheet.left(SANITY)
        loss = madness = loses_all = 0
        for total, ways in totals.items():
            blow = shock_for(sheet, rule, total)
            loss += ways * min(blow.loss, left)
            loses_all += ways * (0 < left <= blow.loss)
            if blow.maddens:
                madness += ways
                maddening[total] = ways
        found.append(Peril(*(Fraction(n, totals.total()) for n in (loss, madness, loses_all))))
    return describe(totals, maddening), found
