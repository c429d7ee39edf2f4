"""What experience buys, one step at a time."""

from dataclasses import replace

from mechanics.d6.feats import AnyFeat, Dote
from mechanics.d6.scores import ATTRIBUTE_RANGE, ATTRIBUTES, TECHNIQUE_RANGE
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE
from mechanics.refusal import Refusal
from mechanics.sheet import Score

ATTRIBUTE_RATE = 3
FEAT_RATE = 2
# The dotes that cost twice as much.
DOUBLED = (Dote.HOLD, Dote.MARTIAL_ARTS)

# One more rank of a dote, or one more point of the score with this code.
Upgrade = AnyFeat | str


def price(sheet: D6Sheet, upgrade: Upgrade) -> int:
    """Return the XP that an upgrade costs, or refuse a score that is at its top."""
    if not isinstance(upgrade, str):
        rank = 1 + sum(each.dote == upgrade.dote for each in sheet.held_feats)
        return FEAT_RATE * rank * (2 if upgrade.dote in DOUBLED else 1)

    # Especialización is no part of the score that is paid for.
    reached = sheet.scores.get(upgrade, 0) + 1
    highest = max(ATTRIBUTE_RANGE if upgrade in ATTRIBUTES else TECHNIQUE_RANGE)
    if reached > highest:
        raise Refusal("score-at-top", score=Score(upgrade), high=highest)
    return max(reached, 1) * (ATTRIBUTE_RATE if upgrade in ATTRIBUTES else 1)


def improve(sheet: D6Sheet, upgrade: Upgrade) -> D6Sheet:
    """Return the sheet with an upgrade bought and paid for."""
    cost, experience = price(sheet, upgrade), sheet.left(EXPERIENCE)
    if cost > experience:
        raise Refusal("experience-short", price=cost, left=experience)
    sheet = sheet.spent(EXPERIENCE, cost)

    if isinstance(upgrade, str):
        bought = {**sheet.bought, upgrade: sheet.bought.get(upgrade, 0) + 1}
        return replace(sheet, bought=bought).with_scores(
            {upgrade: sheet.scores.get(upgrade, 0) + 1}
        )
    feats = (*sheet.held_feats, replace(upgrade, bought=True))
    return sheet.with_feats(feats).after_edit_of(sheet)
