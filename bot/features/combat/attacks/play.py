"""Attack, or use a thing: pay for it, roll it, and propose its effect on its targets."""

from dataclasses import replace
from typing import Self

from bot.core.combat import AttackIntent, Strike
from bot.core.context import Attempt, Result
from bot.core.corrections import Correction, given
from bot.core.events import Event
from bot.core.game_parts import require_attacks
from bot.core.journal import Child
from bot.core.orders import AttackOrder
from bot.core.stored import Roll
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.combat.attacks.events import Target, Targeted, successful_parry
from bot.features.combat.attacks.fighters import require_standing
from bot.features.combat.attacks.strikes import plan_strike, record_targets, spend_stack
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects.play import AppliedEffect
from bot.features.resources.effects.proposals import apply_proposal
from bot.features.resources.effects.stacks import Stock
from bot.text.line import key
from mechanics.dice.source import Dice
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Refusal
from mechanics.rolls import pay
from mechanics.sheet import without
from mechanics.sums import Sum


class Used(Targeted, kind="used"):
    """The use of something that takes no roll: a potion, or a spell that cannot miss."""

    @property
    def roller(self) -> Who | None:
        """Return its user if its effect has dice. They take no luck, but close the last roll."""
        return self.who if self.harm.effect and self.harm.effect.rolled else None

    @property
    def is_final(self) -> bool:
        return bool(self.applied)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        correction.allow_only("correct-use", "targets", "rescale")
        if self.attack is None or self.who is None:
            raise Refusal("correct-use")
        order = AttackOrder(
            self.attack,
            comment=self.comment,
            targets=correction.target_characters(ctx.table, self.aimed_at),
            scale=correction.scale(self.harm.scale),
        )
        return attack(ctx, ctx.existing_character(self.who), order)


class Attacked(Targeted, Rolled, kind="attacked"):
    """An attack or a cure that is rolled. One roll is compared with each target's defence."""

    # The code of the score that it is rolled against.
    defence: str
    # Rolled once the attack has not missed, and the same for every target.
    damage: Sum | None = None
    # In an attack of opportunity: the term for the hold that provoked it, and that a hit foils.
    foils: str | None = None

    @property
    def luck_spent(self) -> int:
        return super().luck_spent + (len(self.damage.bought(LUCK_POINTS)) if self.damage else 0)

    def _roll_against(self, target: Target | None) -> Roll:
        return replace(self.roll, difficulty=target.defence) if target else self.roll

    def hits(self, target: Target) -> bool:
        return self._roll_against(target).success is not False

    def amount(self, target: Target | None) -> int | None:
        return self.harm.amount(
            self._roll_against(target), self.damage, target.scale if target else None
        )

    @property
    def gains_from_higher_roll(self) -> bool:
        """Return whether luck on its roll would help: it has missed, or the margin is damage."""
        has_hit_all = self.roll.success and all(map(self.hits, self.targets))
        return not has_hit_all or (self.harm.moves_health and not self.harm.dice)

    def can_be_boosted(self, table: Table) -> bool:
        attacker = table.characters.get(self.who.id) if self.who else None
        if attacker is None:
            return False
        thrown = [self.roll if self.gains_from_higher_roll else None, self.damage]
        return any(rolls.affordable_stakes(roll, attacker.sheet) for roll in thrown if roll)

    def with_applied(self, applied: tuple[AppliedEffect, ...]) -> Self:
        return replace(super().with_applied(applied), is_final=True)

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        """Roll the damage, if `roll` is the first that does not miss."""
        if self.harm.dice and not self.damage and roll.success is not False:
            return self.harm.dice.thrown(dice)
        return None

    def with_sequel(self, sequel: Sum) -> Self:
        return replace(self, damage=sequel)

    def adjust_joined_roll(self, event: "Attacked") -> Event:
        """Close the attack of opportunity to luck, once the hold that provoked it is applied."""
        return replace(event, is_final=True) if self.applied else event

    def redacted_for(self, view: View) -> Self:
        return Rolled.redacted_for(super().redacted_for(view), view)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        if self.attack is None or self.who is None:
            raise Refusal("correct-older")
        correction.allow_only(
            "correct-attack", "targets", "bonus", "difficulty", "power", "rescale"
        )
        # A defence that was typed was the old target's.
        typed_defence = None if correction.targets else self.attack.difficulty
        intent = replace(
            self.attack,
            bonus=given(correction.bonus, self.attack.bonus),
            power=given(correction.power, self.attack.power),
            difficulty=given(correction.difficulty, typed_defence),
        )
        targets = correction.target_characters(ctx.table, self.aimed_at)
        scale = correction.scale(self.harm.scale)
        order = AttackOrder(intent, self.stake, self.comment, targets, scale=scale)
        return attack(ctx, ctx.existing_character(self.who), order, self.foils)


def perform(ctx: Attempt, attacker: Character, order: AttackOrder) -> Result:
    """Carry out a new order of `/atacar` or `/usar`. Help with no target is for its giver."""
    require_standing(attacker)
    if order.is_area:
        return require_attacks(ctx.game).attack_area(ctx, attacker, order)

    strike = plan_strike(ctx, attacker, order.targets, order.intent)
    if order.stake:
        # A stake that cannot be paid is refused before anyone's dice are drawn.
        pay(strike.roll or Sum(notation=""), order.stake, attacker.sheet)
    if not order.targets and strike.is_friendly and (strike.roll or strike.harm.effect):
        order = replace(order, targets=[attacker])
    return attack(ctx, attacker, order)


def attack(
    ctx: Attempt, attacker: Character, order: AttackOrder, foils: str | None = None
) -> Result:
    """Make an attack, for the first time or in a correction, and apply what needs no tap."""
    strike = plan_strike(ctx, attacker, order.targets, order.intent)
    if strike.can_miss and any(target.id == attacker.id for target in order.targets):
        raise Refusal("against-oneself")

    attacker, stock = _pay_for(ctx, strike, len(order.targets))
    ctx = ctx.with_table(ctx.table.with_characters(attacker))
    strike = replace(strike, attacker=attacker, harm=replace(strike.harm, scale=order.scale))

    parry = None
    if strike.provoked:
        ctx, parry = _attack_of_opportunity(ctx, strike, order.targets[0], strike.provoked)
    if parry and not ctx.replay and successful_parry([parry]):
        # The hold fails without being rolled, and the card is the defender's attack.
        ctx.tray.drawn = parry.dice
        return Result(ctx.table, parry.event)

    table, event = _roll(ctx, strike, order, stock, foils)
    # A hold and its attack of opportunity wait for each other, and a hit waits for its luck.
    is_settled = not (strike.provoked or foils or event.can_be_boosted(table))
    due = [
        who
        for who in event.pending()
        if _is_welcome(ctx, strike, who) or (is_settled and event.applies_itself(table, who))
    ]
    if due:
        table, applied = apply_proposal(ctx.with_table(table), event, due)
        event = event.with_applied(applied)
    return Result(table, event, children=(parry,) if parry else ())


def _pay_for(ctx: Attempt, strike: Strike, targets: int) -> tuple[Character, Stock | None]:
    """Take a thing or a shot for each target, or one in all for a spell.

    Return the attacker and the change in that stack. To use a secret thing is to show it.
    """
    attacker, stock = spend_stack(ctx, strike, 1 if strike.means.is_spell else max(targets, 1))
    still_secret = without(attacker.secret_things, key(strike.means.name), key(strike.stack or ""))
    return replace(attacker, secret_things=still_secret), stock


def _attack_of_opportunity(
    ctx: Attempt, hold: Strike, defender: Character, intent: AttackIntent
) -> tuple[Attempt, Child | None]:
    """Roll the attack that a hold provokes. Return the context after its bullet, and the roll.

    In a correction, a defender who has already rolled keeps that roll, and None is returned.
    """
    order = AttackOrder(intent, targets=[hold.attacker])
    parry = None
    if not (ctx.replay and defender.id in ctx.story.roller_ids):
        parry = ctx.roll_child(lambda child: attack(child, defender, order, hold.means.sort))

    # A child roll changes no sheet, so its bullet is spent here.
    shot = plan_strike(ctx, defender, order.targets, intent)
    defender, _ = spend_stack(ctx, replace(shot, attacker=defender))
    return ctx.with_table(ctx.table.with_characters(defender)), parry


def _roll(
    ctx: Attempt, strike: Strike, order: AttackOrder, stock: Stock | None, foils: str | None
) -> tuple[Table, Targeted]:
    """Roll the attack, then its effect's dice, then its damage. Return the table and the event."""
    attacker = strike.attacker
    rolled = None
    if strike.roll:
        rolled = rolls.roll_planned(ctx, attacker, strike.roll, order.stake)
    used = Used(
        who=attacker.who,
        comment=order.comment,
        attack=order.intent,
        targets=record_targets(strike, order.targets),
        means=strike.means,
        harm=strike.harm.thrown(ctx.dice),
        magic=attacker.sheet.gauge(strike.paid_from) if strike.paid_from else None,
        stock=stock,
        may_land=ctx.table.rules.applies_hits,
    )
    if rolled is None:
        return ctx.table, used

    # A rolled attack has the fields of its roll, and all those of a use.
    event = Attacked(**vars(rolled.event) | vars(used), defence=strike.defence, foils=foils)
    damage = _earlier_damage(ctx, strike.harm.dice) or event.sequel(event.roll, ctx.tray)
    return rolled.table, replace(event, damage=damage)


def _earlier_damage(ctx: Attempt, planned: Sum | None) -> Sum | None:
    """Return the damage dice that fell before a correction, with the modifiers now planned.

    They may have fallen in a later entry, when luck turned a miss into a hit.
    """
    fallen = ctx.action.event_as(Attacked).damage if ctx.replay else None
    if fallen and planned and fallen.notation == planned.notation:
        return replace(planned, outcomes=fallen.outcomes)
    return fallen and replace(fallen, boosts=())


def _is_welcome(ctx: Attempt, strike: Strike, target: Who) -> bool:
    """Return whether an effect needs no «Aplicar»: it is on its own user, or it only helps."""
    if strike.can_miss or (strike.harm.needs_gm(strike.attacker.sheet) and not ctx.is_gm):
        return False
    return target.id == strike.attacker.id or strike.harm.is_beneficial
