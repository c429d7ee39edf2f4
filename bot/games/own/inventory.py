"""Put things on a sheet of a table's own game, and take them off. All that is worn counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.core.things import Belonging, ThingOrder
from bot.text.line import key
from bot.text.names import is_same
from mechanics.effects import Effect
from mechanics.own.combat import formula_in_sight
from mechanics.own.formulas import name_key
from mechanics.own.rules import OwnRules, PoolRule
from mechanics.own.schema import schema_of
from mechanics.own.sheet import Gear, OwnSheet
from mechanics.refusal import Refusal
from mechanics.sheet import without
from mechanics.states import State
from mechanics.things import Thing

MAX_THINGS = 30
V = TypeVar("V")


@dataclass(frozen=True, kw_only=True)
class GearOrder(ThingOrder[OwnSheet]):
    """A thing. What it leaves unsaid stays as it is in the one that the sheet has."""

    scores: tuple[str, ...] | None = None
    bonus: int | None = None
    damage: str | None = None

    def apply(self, sheet: OwnSheet) -> OwnSheet:
        held = _find(sheet, self.name)
        gear = held or Gear(name=self.name)
        if self.damage == "" and not self.details.get("effect", gear.effect):
            # With nothing left for a hit to do, it stops being a weapon.
            gear = replace(gear, scores=(), bonus=0, against=None)
        gear = replace(
            gear,
            modifiers=self.modifiers_over(gear.modifiers),
            scores=gear.scores if self.scores is None else self.scores,
            bonus=gear.bonus if self.bonus is None else self.bonus,
            damage=gear.damage if self.damage is None else self.damage,
            is_spare=False,
        )
        gear = self.with_count_and_details(gear, held)
        if gear.is_weapon and not (gear.damage or gear.effect):
            raise Refusal("weapon-needs-damage")
        return put(sheet, gear)


@dataclass(frozen=True, kw_only=True)
class TakeOffOrder(ThingOrder[OwnSheet]):
    """Leave a thing as a spare, which adds nothing."""

    takes_copy = False

    def apply(self, sheet: OwnSheet) -> OwnSheet:
        held = _find(sheet, self.name)
        if held is None or not (held.modifiers or held.affinities):
            raise Refusal("nothing-to-take-off")
        return put(sheet, replace(held, is_spare=True))


def _find(sheet: OwnSheet, name: str) -> Gear | None:
    return next((each for each in sheet.things.values() if is_same(each.name, name)), None)


def put(sheet: OwnSheet, thing: Thing) -> OwnSheet:
    """Return the sheet with a thing added or updated."""
    assert isinstance(thing, Gear)
    return replace(sheet, things={**sheet.things, key(thing.name): thing}).after_edit_of(sheet)


def unequip(sheet: OwnSheet, slot: str) -> OwnSheet:
    return replace(sheet, things=without(sheet.things, slot)).after_edit_of(sheet)


def belongings(sheet: OwnSheet) -> Iterator[Belonging]:
    return (Belonging(slot, each.name, each) for slot, each in sheet.things.items())


def spares(sheet: OwnSheet) -> list[str]:
    """Return the names of the things that are carried but not worn."""
    return [each.name for each in sheet.things.values() if each.count and each.is_spare]


def weapons(sheet: OwnSheet) -> dict[str, Gear]:
    """Return what a sheet can attack with, by name."""
    return {each.name: each for each in sheet.things.values() if each.count and each.is_weapon}


# A thing or a state keeps all that it says of a removed score or pool, for the day that it returns.


def sheet_in_sight(rules: OwnRules, sheet: OwnSheet) -> OwnSheet:
    """Return a sheet whose things and states only name what the rules have."""
    return replace(
        sheet,
        things={slot: gear_in_sight(rules, each) for slot, each in sheet.things.items()},
        conditions=_states_in_sight(rules, sheet.conditions),
    )


def gear_in_sight(rules: OwnRules, gear: Gear) -> Gear:
    """Return a thing that only names what the rules have."""
    return replace(
        gear,
        modifiers=_known(rules, gear.modifiers),
        scores=tuple(_known(rules, dict.fromkeys(gear.scores))),
        against=next(iter(_known(rules, {gear.against or "": None})), None),
        damage=formula_in_sight(rules, gear.damage),
        effect=gear.effect and _effect_in_sight(rules, gear.effect),
    )


def _effect_in_sight(rules: OwnRules, effect: Effect) -> Effect | None:
    effect = effect.limited_to(schema_of(rules).blank)
    effect = replace(effect, gains=_states_in_sight(rules, effect.gains))
    return None if effect == Effect() else effect


def _states_in_sight(rules: OwnRules, states: Mapping[str, State]) -> dict[str, State]:
    """Return states that only modify what is now a score, and only move what is now a pool."""
    pools = [rule.name for rule in rules.all(PoolRule)]
    scores = [name for name in rules.numbers if name not in pools]
    return {
        slot: replace(
            state,
            modifiers=without(_known(rules, state.modifiers), *pools),
            each_turn=without(_known(rules, state.each_turn), *scores),
        )
        for slot, state in states.items()
    }


def _known(rules: OwnRules, by_code: Mapping[str, V]) -> dict[str, V]:
    """Return the items whose score the rules have, under the name that it now has."""
    return {
        rules.find(name_key(code)).name: value
        for code, value in by_code.items()
        if name_key(code) in rules.spellings
    }
