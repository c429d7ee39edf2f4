"""Work out what a horror is likely to do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mechanics.d6.horror import shock_for
from mechanics.d6.rules import OccultRule
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import Odds, count_faces, summarize
from mechanics.pools import SANITY

STEPS_FOR_EACH_SHEET = 1500


@dataclass(frozen=True, slots=True)
class Peril:
    """What a horror is likely to do to one sheet."""

    # The mean loss of Cordura, which stops at what the sheet has left.
    loss: Fraction
    # The chances of a madness, and of losing all of that Cordura.
    madness: Fraction
    loses_all: Fraction


def perils(
    dice: int, modifier: int, rule: OccultRule, sheets: Sequence[D6Sheet]
) -> tuple[Odds, list[Peril]]:
    """Return the odds of the roll, whose success is to madden anyone, and each sheet's peril."""
    totals: Counter[int] = Counter()
    for faces, count in count_faces(dice).items():
        totals[sum(faces) + modifier] += count

    maddening: Counter[int] = Counter()
    found = []
    for sheet in sheets:
        left = sheet.left(SANITY)
        loss = madness = loses_all = 0
        for total, count in totals.items():
            shock = shock_for(sheet, rule, total)
            loss += count * min(shock.loss, left)
            if 0 < left <= shock.loss:
                loses_all += count
            if shock.maddens:
                madness += count
                maddening[total] = count
        found.append(Peril(*(Fraction(n, totals.total()) for n in (loss, madness, loses_all))))
    return summarize(totals, maddening), found
