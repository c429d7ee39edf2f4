"""Carry out an order for a weapon, an armour, an item, an ability or a spell on a sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.things import ThingOrder
from bot.games.fantasia.inventory import is_suit, put_on, still_equipped, with_trait
from bot.text.line import key
from bot.text.names import is_same
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Refusal
from mechanics.states import Affinity
from mechanics.things import AFFINITIES


@dataclass(frozen=True, kw_only=True)
class TraitOrder(ThingOrder[FantasiaSheet]):
    """An item or an ability. With dice, it is a weapon, and is taken in hand."""

    # With none, it is an item, unless the sheet has a spell or an ability of that name.
    role: Role | None = None
    dice: int = 0
    damage_bonus: int = 0
    reach: Reach | None = None
    # The kind of weapon that its name tells, for want of any other.
    usual_reach: Reach | None = None
    is_heavy: bool = False

    @property
    def is_carried(self) -> bool | None:
        if self.role is None:
            return True if self.modifiers or self.reach else None
        return self.role is Role.ITEM

    def apply(self, sheet: FantasiaSheet) -> FantasiaSheet:
        if key(self.name) in sheet.spells and self.is_carried is None:
            return self._as_spell().apply(sheet)
        role = self.role or self._likely_role(sheet)
        alike = [each for each in sheet.traits.values() if each.role is role]
        held = next((each for each in alike if is_same(each.name, self.name)), None)
        trait = held or Trait(role, self.name)
        trait = replace(
            trait,
            modifiers=self.modifiers_over(trait.modifiers) if held else self.modifiers,
            arm=self._arm(trait.arm),
            is_heavy=trait.is_heavy or self.is_heavy,
            is_spare=False,
        )
        return put_on(sheet, self.with_count_and_details(trait, held))

    def _likely_role(self, sheet: FantasiaSheet) -> Role:
        """Return what the sheet has by its name. Anything else that only has uses is an ability."""
        if self.is_carried or self.dice:
            return Role.ITEM
        held = [each.role for each in sheet.traits.values() if is_same(each.name, self.name)]
        if Role.ITEM in held:
            return Role.ITEM
        is_power = self.details.get("uses") and self.count is None and not self.usual_reach
        return Role.ABILITY if Role.ABILITY in held or is_power else Role.ITEM

    def _as_spell(self) -> "SpellOrder":
        if self.damage_bonus:
            raise Refusal("spell-modifiers")
        return SpellOrder(name=self.name, dice=self.dice, details=self.details)

    def _arm(self, had: Arm | None) -> Arm | None:
        """Return the kind and the damage that the order leaves a weapon with."""
        if not self.dice:
            if self.reach:
                raise Refusal("weapon-needs-dice")
            return had
        reach = self.reach or (had.reach if had else self.usual_reach)
        if reach is None:
            raise Refusal("weapon-needs-kind")
        return Arm(reach, self.dice, self.damage_bonus)


@dataclass(frozen=True, kw_only=True)
class SpellOrder(ThingOrder[FantasiaSheet]):
    """A spell. What it leaves unsaid stays as it is in the one that the sheet has."""

    dice: int = 0
    cost: int | None = None
    # Whether it heals or harms, if the order says.
    heals: bool | None = None

    @property
    def is_carried(self) -> bool:
        return False

    def apply(self, sheet: FantasiaSheet) -> FantasiaSheet:
        held = sheet.spells.get(key(self.name))
        spell = held or Spell(self.name, 0, 0, is_sure=True)
        dice = self.dice or spell.dice
        if self.heals is not None:
            # A kind spell with no dice only has an effect, which nobody resists.
            spell = replace(spell, heals=self.heals and dice > 0, is_sure=self.heals and not dice)
        elif self.dice and spell.is_sure:
            raise Refusal("spell-needs-kind")
        if held is None and self.cost is None and not self.details.get("uses"):
            raise Refusal("spell-needs-cost")
        if held is None and self.heals and not (dice or self.details):
            raise Refusal("spell-needs-dice")
        cost = spell.cost if self.cost is None else self.cost
        return put_on(sheet, self.with_details(replace(spell, dice=dice, cost=cost)))


@dataclass(frozen=True, kw_only=True)
class TakeOffOrder(ThingOrder[FantasiaSheet]):
    """Leave as a spare the suit of armour whose name so begins."""

    takes_copy = False

    def apply(self, sheet: FantasiaSheet) -> FantasiaSheet:
        for suit in filter(is_suit, sheet.traits.values()):
            if f"{key(suit.name)} ".startswith(f"{key(self.name)} "):
                return put_on(sheet, replace(suit, is_spare=True))
        raise Refusal("no-such-suit")


@dataclass(frozen=True, kw_only=True)
class SheatheOrder(ThingOrder[FantasiaSheet]):
    """Leave no weapon in hand."""

    takes_copy = False

    def apply(self, sheet: FantasiaSheet) -> FantasiaSheet:
        return replace(sheet, in_hand=None).after_edit_of(sheet)


@dataclass(frozen=True, kw_only=True)
class OriginOrder(ThingOrder[FantasiaSheet]):
    """Add to the modifiers of the tribe or the profession, and give it affinities.

    Each affinity replaces any other to its type.
    """

    takes_copy = False
    affinities: Sequence[Affinity] = ()

    def apply(self, sheet: FantasiaSheet) -> FantasiaSheet:
        origin = sheet.traits[self.name]
        given = {key(each.name) for each in self.affinities}
        kept = [each for each in origin.affinities if key(each.name) not in given]
        lists: dict[str, Any] = {
            slot: tuple(each.name for each in (*kept, *self.affinities) if each.scale is scale)
            or None
            for slot, scale in AFFINITIES.items()
        }
        modifiers = dict(origin.modifiers)
        for score, points in self.modifiers.items():
            modifiers[score] = modifiers.get(score, 0) + points
            if not modifiers[score]:
                del modifiers[score]
        grown = replace(origin, modifiers=modifiers, **lists)
        return with_trait(sheet, grown).after_edit_of(sheet)


def receive(
    game: AnyGame, sheet: FantasiaSheet, orders: Iterable[ThingOrder[FantasiaSheet]]
) -> FantasiaSheet:
    """Return a sheet with what an origin brings, still wearing and wielding what it did."""
    return still_equipped(equip(game, sheet, orders), sheet)
