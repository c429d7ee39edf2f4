"""What experience buys, one step at a time."""

from dataclasses import replace

from mechanics.d6.feats import AnyFeat, Dote
from mechanics.d6.scores import ATTRIBUTES, score_range
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE
from mechanics.refusal import Refusal
from mechanics.sheet import Score

ATTRIBUTE_RATE = 3
FEAT_RATE = 2
DOUBLED = (Dote.HOLD, Dote.MARTIAL_ARTS)

# One more rank of a dote, or one more point of the score with this code.
Upgrade = AnyFeat | str


def price(sheet: D6Sheet, upgrade: Upgrade) -> int:
    if not isinstance(upgrade, str):
        doubling = 2 if upgrade.dote in DOUBLED else 1
        held = [each for each in sheet.held_feats if each.dote == upgrade.dote]
        return FEAT_RATE * (len(held) + 1) * doubling
    # Especialización is no part of the score that is paid for.
    reached = sheet.scores.get(upgrade, 0) + 1
    highest = score_range(upgrade)[-1]
    if reached > highest:
        raise Refusal("score-at-top", score=Score(upgrade), high=highest)
    return max(reached, 1) * (ATTRIBUTE_RATE if upgrade in ATTRIBUTES else 1)


def improve(sheet: D6Sheet, upgrade: Upgrade) -> D6Sheet:
    cost, experience = price(sheet, upgrade), sheet.left(EXPERIENCE)
    if cost > experience:
        raise Refusal("experience-short", price=cost, left=experience)
    sheet = sheet.spent(EXPERIENCE, cost)
    if not isinstance(upgrade, str):
        return sheet.with_feats((*sheet.held_feats, replace(upgrade, bought=True))).after_edit_of(
            sheet
        )
    scores = {**sheet.scores, upgrade: sheet.scores.get(upgrade, 0) + 1}
    return replace(
        sheet,
        scores={code: value for code, value in scores.items() if value},
        bought={**sheet.bought, upgrade: sheet.bought.get(upgrade, 0) + 1},
    )
