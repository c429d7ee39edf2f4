"""The schema of a Sistema D6 sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mechanics.d6 import creation, scores
from mechanics.d6.combat import best_weapon
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Dice, Faces
from mechanics.pools import HEALTH, SANITY
from mechanics.refusal import Refusal
from mechanics.schema import DerivedValue, Schema, ScoreGroup
from mechanics.sheet import Modifier, Modifiers, Score, add_up

_ATTRIBUTES = ScoreGroup(
    "attributes", scores.ATTRIBUTES, scores.ATTRIBUTE_RANGE, creation.ATTRIBUTE_POINTS
)
_FUNDS = ScoreGroup("funds", [scores.FUNDS], scores.FUNDS_RANGE)


@dataclass
class D6Schema(Schema[D6Sheet]):
    rules: D6Rules

    blank = D6Sheet()
    derived = (
        DerivedValue(scores.DEFENCE, is_key=True),
        DerivedValue(scores.FORTITUDE, "saves"),
        DerivedValue(scores.REFLEXES, "saves"),
        DerivedValue(scores.WILL, "saves", is_key=True),
        DerivedValue(scores.INITIATIVE),
        DerivedValue(ATTACK),
    )

    def groups(self, sheet: D6Sheet) -> list[ScoreGroup]:
        # Each technique that a table adds brings one more point. MEN bought with XP brings none.
        added = len(self.rules.techniques) + self.rules.personal_technique
        mind = sheet.scores.get("men", 0) - sheet.bought.get("men", 0)
        techniques = ScoreGroup(
            "techniques",
            creation.techniques(sheet, self.rules),
            scores.TECHNIQUE_RANGE,
            creation.BASE_TECHNIQUE_POINTS + mind + added,
            points_reason="technique-points",
        )
        return [_ATTRIBUTES, techniques, _FUNDS]

    def breakdown(self, sheet: D6Sheet, code: str) -> Modifiers:
        if code in (HEALTH, SANITY):
            return (Modifier("sheet", sheet.raw_size(code)),)
        # An attack that was typed as a final number is shown with its weapon, as it was typed.
        if code == ATTACK and code in sheet.fixed:
            return sheet.parts(code) + best_weapon(sheet)
        return sheet.parts(code)

    def final_number(self, sheet: D6Sheet, code: str) -> int:
        if code == ATTACK:
            return add_up(sheet.parts(code) + best_weapon(sheet))
        return super().final_number(sheet, code)

    def is_fixed_when_new(self, sheet: D6Sheet, code: str) -> bool:
        # The die of PV has yet to be rolled.
        return code == HEALTH or (code == ATTACK and bool(best_weapon(sheet)))

    def points_spent(self, sheet: D6Sheet, group: ScoreGroup) -> int:
        with_experience = sum(sheet.bought.get(code, 0) for code in group.codes)
        return super().points_spent(sheet, group) - with_experience

    def unspent(self, sheet: D6Sheet) -> dict[str, int]:
        chosen = sum(not feat.bought for feat in sheet.held_feats)
        return super().unspent(sheet) | {"feats": creation.STARTING_FEATS - chosen}

    def problems(self, sheet: D6Sheet) -> Iterator[Refusal]:
        yield from super().problems(sheet)
        for code in creation.added_techniques(sheet, self.rules):
            if code not in (*self.rules.techniques, sheet.personal_technique):
                yield Refusal("technique-not-offered", score=Score(code))
        if sheet.personal_technique and not self.rules.personal_technique:
            yield Refusal("no-personal-technique")

        chosen = Counter(feat.dote for feat in sheet.held_feats if not feat.bought)
        if chosen.total() > creation.STARTING_FEATS:
            yield Refusal("too-many-feats", limit=creation.STARTING_FEATS)
        for dote, times in chosen.items():
            if times > 1:
                yield Refusal("repeated-feat", dote=dote)

        for code in sheet.fixed:
            if code in sheet.pools:
                yield Refusal("typed-derived-value", score=Score(code))

    def roll_new_sheet(self, sheet: D6Sheet, mode: str, dice: Dice) -> tuple[D6Sheet, Faces]:
        if HEALTH in sheet.fixed:
            return sheet, ()
        way = Mode(mode or sheet.mode)
        faces = way.throw(dice)
        return replace(sheet, health_die=way.value_of(faces)), faces
