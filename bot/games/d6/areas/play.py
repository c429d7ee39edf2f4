"""An explosion or automatic fire: one amount of damage, and a Reflejos save for each target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from bot.core.combat import AttackIntent
from bot.core.context import Attempt, Result
from bot.core.corrections import Correction, given
from bot.core.events import Blow, Event
from bot.core.journal import Action, Story
from bot.core.orders import AttackOrder
from bot.core.stored import Roll
from bot.core.table import Character, Who, sheet_of
from bot.core.view import View
from bot.features.combat.attacks import fighters
from bot.features.combat.attacks.follow_ups import crediting
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity
from bot.features.resources.effects.play import AppliedEffect, land
from bot.features.resources.effects.stacks import Stock, stock_seen
from bot.games.d6.arms import D6Attack, having_attacked, may_finish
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


class Blasted(Event, kind="blasted"):
    """An NPC's save is its child, and a player's joins its card."""

    shares_field = "targets"
    is_corrected_whole = True
    gear: Gear
    reflexes: int
    harm: Harm
    # An explosion's damage, or the attack of automatic fire.
    roll: Roll
    # Of automatic fire: what its line asked for, and its damage where the table rolls that.
    attack: AttackIntent | None = None
    damage: Sum | None = None
    charges: int = 1
    radius_feet: int | None = None
    attacker: Who | None = None
    comment: str = ""
    targets: tuple[Who, ...] = ()
    # Those among them who were down, and so make no save.
    helpless: tuple[int, ...] = ()
    applied: tuple[AppliedEffect, ...] = ()
    # What it took from its attacker's sheet.
    stock: Stock | None = None
    # Whether an explosive was thrown as a Remate.
    is_follow_up: bool = False

    @property
    def blow(self) -> Blow:
        return Blow(self.attacker, any(each.is_downed for each in self.applied), is_area=True)

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return (*self.targets, self.attacker) if self.attacker else self.targets

    @property
    def amount(self) -> int | None:
        """None if automatic fire went wide."""
        if self.radius_feet is not None:
            return scaled(max(0, self.roll.total), self.harm.scale)
        return self.harm.amount(self.roll, self.damage) if area.sprays(self.roll.total) else None

    def without_share(self, character_id: int) -> Self:
        applied = tuple(each for each in self.applied if each.who.id != character_id)
        return replace(super().without_share(character_id), applied=applied)

    def adjust_joined_roll(self, event: Rolled) -> Event:
        is_final = self.amount is None or any(each.who == event.who for each in self.applied)
        return replace(event, roll=replace(event.roll, difficulty=self.reflexes), is_final=is_final)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        saved = {*saves(story.joined), *self.helpless}
        return tuple(who for who in self.targets if who.id not in saved and self.amount is not None)

    def requested_intent(self, who: Who) -> Intent:
        return replace(SAVE, difficulty=self.reflexes)

    def unapplied_characters(self, story: Story) -> list[Who]:
        return self.caught(story.joined)

    def caught(self, joined: Iterable[Action | View]) -> list[Who]:
        """Those who failed their save, and have yet to take the damage."""
        failed = {id_ for id_, roll in saves(joined).items() if not roll.success}
        failed = failed.union(self.helpless) - {each.who.id for each in self.applied}
        return [
            who
            for who in self.targets
            if who.id in failed and self.amount is not None and (self.amount or self.harm.effect)
        ]

    def redacted_for(self, view: View) -> Self:
        applied = tuple(each.seen(view) for each in self.applied)
        stock = stock_seen(view, self.attacker, self.stock)
        return replace(self, attack=None, applied=applied, stock=stock)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        """A bonus goes to its roll, and a difficulty to the saves."""
        if self.applied or (self.radius_feet is None and self.attack is None):
            raise Refusal("correct-older")
        correction.allow_only("correct-area", "targets", "bonus", "difficulty", "rescale")
        bonus = given(correction.bonus, self.roll.bonus)
        attacker = ctx.existing_character(self.attacker) if self.attacker else None
        if (intent := self.attack) and attacker:
            stake = next((Stake(each.reserve, each.points) for each in self.roll.boosts), None)
            result = _spray(ctx, attacker, replace(intent, bonus=bonus), stake)
        else:
            thrown = D6Attack(
                attack=Attack(), gear=self.gear, bonus=bonus, is_follow_up=self.is_follow_up
            )
            result = _explosion(ctx, attacker, bool(self.stock), thrown, self.charges)
        harm = replace(self.harm, scale=correction.scale(self.harm.scale))
        kept = {
            "comment": self.comment,
            "attacker": self.attacker,
            "damage": self.damage,
            "harm": harm,
        }
        targets = correction.target_characters(ctx.table, self.targets)
        reflexes = given(correction.difficulty, self.reflexes)
        return _aimed(ctx, result, targets, reflexes=reflexes, **kept)


class BlastApplied(Event, kind="blast-applied"):
    felt: tuple[AppliedEffect, ...]

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Blasted) -> Event:
        return replace(event, applied=event.applied + self.felt)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        return _hurt(ctx, lambda who: who in [each.who for each in self.felt])


def saves(joined: Iterable[Action | View]) -> dict[int, Roll]:
    rolled = [part.event for part in joined if isinstance(part.event, Rolled)]
    return {who.id: each.roll for each in rolled for who in each.subjects}


def strike(ctx: Attempt, attacker: Character | None, order: AttackOrder) -> Result:
    """Carry out an attack on an area. The GM's explosion needs nobody to throw it."""
    intent = order.intent
    assert isinstance(intent, D6Attack)
    if attacker:
        fighters.require_standing(attacker)
    if isinstance(intent.gear.type, Explosive):
        # The GM's characters have whatever she says that they have.
        is_counted = not ctx.is_gm or intent.gear in D6Sheet.of(sheet_of(attacker)).gear.values()
        result = _explosion(ctx, attacker, is_counted, intent, order.charges)
    elif attacker:
        result = _spray(ctx, attacker, intent, order.stake)
    else:
        raise Refusal("not-an-area")
    who = attacker.who if attacker else None
    return _aimed(ctx, result, order.targets, comment=order.comment, attacker=who)


def _explosion(
    ctx: Attempt, thrower: Character | None, is_counted: bool, intent: D6Attack, charges: int
) -> Result:
    """Throwing it is one of the turn's attacks, though none is rolled."""
    gear, bonus, follows_up = intent.gear, intent.bonus, intent.is_follow_up
    blast, table, stock = area.blast(Explosive(gear.type), charges), ctx.table, None
    if thrower and is_counted:
        thrower, stock = stacks.spend(ctx.game, thrower, gear.label, charges)
    if thrower:
        if follows_up and not may_finish(table, thrower):
            raise Refusal("no-finisher")
        attack = Attack(tactics=frozenset({Tactic.FINISHER} if follows_up else ()))
        table = table.with_characters(having_attacked(ctx, thrower, gear, attack))
    damage = Sum(notation="1d", modifiers=nonzero(explosive=blast.bonus + gear.bonus, bonus=bonus))
    event = Blasted(
        gear=replace(gear, count=1),
        reflexes=blast.reflexes,
        roll=damage.thrown(ctx.dice),
        harm=Harm(element=gear.element, effect=gear.effect).thrown(ctx.dice),
        charges=charges,
        radius_feet=blast.radius_feet,
        stock=stock,
        is_follow_up=follows_up,
    )
    return Result(table, event)


def _spray(ctx: Attempt, attacker: Character, intent: AttackIntent, stake: Stake | None) -> Result:
    assert isinstance(intent, D6Attack)
    fire = ctx.game.require_combat().ready(ctx, attacker, (), intent)
    is_aimed_at_one = fire.harm.times > 1 or intent.difficulty is not None
    if intent.attack.weapon is not Weapon.MACHINE_GUN or is_aimed_at_one or not fire.roll:
        raise Refusal("not-an-area")
    planned = replace(fire.roll, difficulty=area.SPRAY_DEFENCE)
    shooter, stock = stacks.draw_on(ctx.game, fire.attacker, fire.stack, area.SPRAY_ROUNDS)
    rolled, sheet = rolls.throw(planned, stake, shooter.sheet, ctx.dice)
    event = Blasted(
        gear=intent.gear,
        reflexes=area.SPRAY_REFLEXES,
        harm=fire.harm.thrown(ctx.dice),
        roll=rolled.roll,
        attack=intent,
        stock=stock,
    )
    shooter = replace(shooter, sheet=sheet or shooter.sheet)
    return Result(ctx.table.with_characters(shooter), event)


def _aimed(ctx: Attempt, result: Result, targets: Sequence[Character], **told: Any) -> Result:
    """On these targets, with whatever dice it now calls for and has not had."""
    assert isinstance(result.event, Blasted)
    helpless = tuple(each.id for each in targets if each.sheet.is_down)
    event = replace(result.event, targets=tuple(c.who for c in targets), helpless=helpless, **told)
    if event.radius_feet is None and not area.sprays(event.roll.total):
        return replace(result, event=event)
    damage = event.damage or (event.harm.dice and event.harm.dice.thrown(ctx.tray))
    saved = {*helpless, *(ctx.story.roller_ids if ctx.replay else ())}
    unsaved = [each for each in targets if each.owner is None and each.id not in saved]
    children = [
        ctx.roll_child(partial(rolls.roll, character=each, intent=SAVE)) for each in unsaved
    ]
    return replace(result, event=replace(event, damage=damage), children=tuple(children))


def apply(ctx: Attempt) -> Result:
    """To every target that has failed and that the actor runs."""
    if ctx.action.event_as(Blasted).harm.needs_gm:
        ctx.require_gm()
    if result := _hurt(ctx, ctx.controls):
        return result
    raise Refusal("nothing-to-apply")


def _hurt(ctx: Attempt, is_meant: Callable[[Who], bool]) -> Result | None:
    event, table, felts = ctx.action.event_as(Blasted), ctx.table, []
    for target in table.existing_characters(filter(is_meant, event.caught(ctx.story.joined))):
        taken = affinity(target.sheet, event.harm)
        amount = scaled(event.amount or 0, taken.scale if taken else None)
        table, felt = land(ctx.with_table(table), target.id, event.harm, amount, taken)
        felts.append(felt)
    table = crediting(ctx.with_table(table), event.attacker, felts)
    return Result(table, BlastApplied(felt=tuple(felts)), amends=ctx.action) if felts else None
