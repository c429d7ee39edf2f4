"""Attack an area with an explosive or automatic fire: one damage, and a Reflejos save each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from bot.core.combat import AttackIntent
from bot.core.context import Attempt, Result
from bot.core.corrections import Correction, given
from bot.core.events import Event, SharedEvent
from bot.core.journal import Story
from bot.core.orders import AttackOrder
from bot.core.stored import Roll
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.combat.attacks.fighters import require_standing
from bot.features.combat.attacks.strikes import spend_stack, with_powers
from bot.features.dice.requests.answers import AsksForRolls
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity_to_harm
from bot.features.resources.effects.play import Hit
from bot.features.resources.effects.proposals import Applied, JoinedRolls, JointProposal
from bot.features.resources.effects.stacks import Stock, visible_stock
from bot.games.d6 import arms
from bot.games.d6.arms import D6Attack
from mechanics.d6 import area
from mechanics.d6.combat import Attack, Tactic
from mechanics.d6.gear import Explosive, Gear, Weapon
from mechanics.d6.scores import REFLEXES
from mechanics.d6.sheet import D6Sheet
from mechanics.harm import Harm
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import nonzero
from mechanics.states import scaled
from mechanics.sums import Sum

SAVE = Intent(game="d6", scores=(REFLEXES,))


class Blasted(JointProposal, SharedEvent, AsksForRolls, kind="blasted"):
    """An attack on an area. An NPC's save is rolled with it, and a player's joins its card."""

    is_area = True
    shares_field = "targets"
    is_corrected_whole = True

    gear: Gear
    # The difficulty of the saves.
    reflexes: int
    # An explosion's damage, or the attack of automatic fire.
    roll: Roll
    attacker: Who | None = None
    targets: tuple[Who, ...] = ()
    # The ids of the targets that were down, and so make no save.
    helpless: tuple[int, ...] = ()
    # The charges or bullets that it took from its attacker's sheet.
    stock: Stock | None = None

    # Of automatic fire: what its line asked for, and its damage where the table rolls that.
    attack: AttackIntent | None = None
    damage: Sum | None = None

    # Of an explosion, which alone has a radius. It may be thrown as a Remate.
    charges: int = 1
    radius_feet: int | None = None
    is_follow_up: bool = False

    @property
    def aimed_at(self) -> Sequence[Who]:
        return self.targets

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return (*self.targets, self.attacker) if self.attacker else self.targets

    @property
    def has_missed(self) -> bool:
        """Return whether it is automatic fire that went wide, which calls for no saves."""
        return self.radius_feet is None and not area.spray_hits(self.roll.total)

    @property
    def amount(self) -> int:
        """Return the damage that a failed save takes."""
        if self.radius_feet is None:
            return self.harm.amount(self.roll, self.damage) or 0
        return scaled(max(0, self.roll.total), self.harm.scale)

    def saves(self, joined: JoinedRolls) -> dict[int, Roll | None]:
        """Return the save of each target that has made one, by id. The helpless have None."""
        rolled = [each.event for each in joined if isinstance(each.event, Rolled)]
        made = {who.id: event.roll for event in rolled for who in event.subjects}
        return made | dict.fromkeys(self.helpless)

    def reached(self, joined: JoinedRolls) -> list[Who]:
        if self.has_missed or not (self.amount or self.harm.effect):
            return []
        failed = {id_ for id_, save in self.saves(joined).items() if not (save and save.success)}
        return [who for who in self.targets if who.id in failed]

    def hit_on(self, target: Character) -> Hit:
        affinity = affinity_to_harm(target.sheet, self.harm)
        return Hit(target.who, affinity, scaled(self.amount, affinity.scale if affinity else None))

    def without_share(self, character_id: int) -> Self:
        applied = tuple(each for each in self.applied if each.who.id != character_id)
        return replace(super().without_share(character_id), applied=applied)

    def adjust_joined_roll(self, event: Rolled) -> Event:
        """Give a save its difficulty. It takes no more Afortunado once the damage is applied."""
        is_final = self.has_missed or any(applied.who == event.who for applied in self.applied)
        return replace(event, roll=replace(event.roll, difficulty=self.reflexes), is_final=is_final)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        if self.has_missed:
            return ()
        saves = self.saves(story.joined)
        return tuple(who for who in self.targets if who.id not in saves)

    def requested_intent(self, who: Who) -> Intent:
        return replace(SAVE, difficulty=self.reflexes)

    def redacted_for(self, view: View) -> Self:
        applied = tuple(each.redacted_for(view) for each in self.applied)
        stock = visible_stock(view, self.attacker, self.stock)
        return replace(self, attack=None, applied=applied, stock=stock)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        """Run it again. A corrected bonus goes to its roll, and a difficulty to the saves."""
        if self.applied or (self.radius_feet is None and self.attack is None):
            raise Refusal("correct-older")
        correction.allow_only("correct-area", "targets", "bonus", "difficulty", "rescale")

        intent = self.attack or D6Attack(
            attack=Attack(), gear=self.gear, is_follow_up=self.is_follow_up
        )
        order = AttackOrder(
            replace(intent, bonus=given(correction.bonus, self.roll.bonus)),
            next((Stake(boost.reserve, boost.points) for boost in self.roll.boosts), None),
            self.comment,
            correction.target_characters(ctx.table, self.targets),
            charges=self.charges,
        )
        attacker = ctx.existing_character(self.attacker) if self.attacker else None
        table, event = _roll(ctx, attacker, order, spends_charges=bool(self.stock))
        event = replace(
            event,
            harm=replace(self.harm, scale=correction.scale(self.harm.scale)),
            reflexes=given(correction.difficulty, self.reflexes),
            damage=self.damage,
        )
        return _call_for_saves(ctx.with_table(table), event, order)


class BlastApplied(Applied, kind="blast-applied"):
    """The kind under which versions 0.1.0 and 0.2.0 stored an area's «Aplicar»."""


def attack_area(ctx: Attempt, attacker: Character | None, order: AttackOrder) -> Result:
    """Carry out an attack on an area. The GM's explosion needs nobody to throw it."""
    assert isinstance(order.intent, D6Attack)
    is_on_sheet = False
    if attacker:
        require_standing(attacker)
        is_on_sheet = order.intent.gear in D6Sheet.of(attacker.sheet).gear.values()
    # The GM's characters have whatever she says that they have.
    table, event = _roll(ctx, attacker, order, spends_charges=is_on_sheet or not ctx.is_gm)
    return _call_for_saves(ctx.with_table(table), event, order)


def _roll(
    ctx: Attempt, attacker: Character | None, order: AttackOrder, spends_charges: bool
) -> tuple[Table, Blasted]:
    """Pay for the attack and roll it. Return the table, and the event as yet with no targets."""
    intent = order.intent
    assert isinstance(intent, D6Attack)
    if isinstance(intent.gear.type, Explosive):
        return _explode(ctx, attacker, intent, order.charges, spends_charges)
    if attacker is None:
        raise Refusal("not-an-area")
    return _spray(ctx, attacker, intent, order.stake)


def _explode(
    ctx: Attempt, thrower: Character | None, intent: D6Attack, charges: int, spends_charges: bool
) -> tuple[Table, Blasted]:
    """Roll 1d6 plus the explosive's bonus. To throw it is one of the turn's attacks."""
    gear = intent.gear
    blast = area.blast(Explosive(gear.type), charges)
    table = ctx.table
    stock = None
    if thrower:
        if spends_charges:
            thrower, stock = stacks.spend(ctx.game, thrower, gear.label, charges)
        throw = Attack(tactics=frozenset([Tactic.FINISHER] if intent.is_follow_up else []))
        table = table.with_characters(arms.after_attacking(ctx, thrower, gear, throw))

    modifiers = nonzero(explosive=blast.bonus + gear.bonus, bonus=intent.bonus)
    return table, Blasted(
        attacker=thrower.who if thrower else None,
        gear=replace(gear, count=1),
        reflexes=blast.reflexes,
        roll=Sum(notation="1d", modifiers=modifiers).thrown(ctx.dice),
        harm=Harm(element=gear.element, effect=gear.effect).thrown(ctx.dice),
        charges=charges,
        radius_feet=blast.radius_feet,
        stock=stock,
        is_follow_up=intent.is_follow_up,
    )


def _spray(
    ctx: Attempt, shooter: Character, intent: D6Attack, stake: Stake | None
) -> tuple[Table, Blasted]:
    """Roll automatic fire as an attack on DEF 6."""
    fire = with_powers(ctx, arms.plan_strike(ctx, shooter, (), intent))
    is_aimed_at_one = fire.harm.times > 1 or intent.difficulty is not None
    if intent.attack.weapon is not Weapon.MACHINE_GUN or is_aimed_at_one or not fire.roll:
        raise Refusal("not-an-area")

    shooter, stock = spend_stack(ctx, replace(fire, rounds=area.SPRAY_ROUNDS))
    planned = replace(fire.roll, difficulty=area.SPRAY_DEFENCE)
    ctx = ctx.with_table(ctx.table.with_characters(shooter))
    rolled = rolls.roll_planned(ctx, shooter, planned, stake)
    assert isinstance(rolled.event, Rolled)
    return rolled.table, Blasted(
        attacker=shooter.who,
        gear=intent.gear,
        reflexes=area.SPRAY_REFLEXES,
        harm=fire.harm.thrown(ctx.dice),
        roll=rolled.event.roll,
        attack=intent,
        stock=stock,
    )


def _call_for_saves(ctx: Attempt, event: Blasted, order: AttackOrder) -> Result:
    """Aim the event at the order's targets, and roll the damage and NPCs' saves that it lacks."""
    event = replace(
        event,
        comment=order.comment,
        targets=tuple(target.who for target in order.targets),
        helpless=tuple(target.id for target in order.targets if target.sheet.is_down),
    )
    if event.has_missed:
        return Result(ctx.table, event)
    if event.harm.dice and not event.damage:
        event = replace(event, damage=event.harm.dice.thrown(ctx.tray))

    have_saved = ctx.story.roller_ids if ctx.replay else set()
    saves = tuple(
        ctx.roll_child(partial(rolls.roll, character=target, intent=SAVE))
        for target in order.targets
        if target.owner is None and not target.sheet.is_down and target.id not in have_saved
    )
    return Result(ctx.table, event, children=saves)
