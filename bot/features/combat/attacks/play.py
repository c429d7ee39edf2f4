"""Attacking, and using a thing. What may be unwelcome is proposed, and somebody applies it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

from bot.core.combat import AttackIntent, Guard, Strike
from bot.core.context import Attempt, Result
from bot.core.corrections import Correction, given
from bot.core.events import Event
from bot.core.orders import AttackOrder
from bot.core.stored import Roll
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.combat.attacks import strikes
from bot.features.combat.attacks.events import Aimed, Target
from bot.features.combat.attacks.fighters import require_standing
from bot.features.combat.attacks.landing import landed, unattended
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity
from bot.features.resources.effects.play import AppliedEffect
from bot.features.resources.effects.stacks import Stock
from bot.text.line import key
from mechanics.dice.source import Dice
from mechanics.pools import MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.rolls import Stake, pay
from mechanics.sheet import without
from mechanics.states import Scale
from mechanics.sums import Sum


class Used(Aimed, kind="used"):
    """What takes no roll: a potion, or a spell that cannot miss."""

    @property
    def roller(self) -> Who | None:
        """Its dice take no luck, but they close the roll before them."""
        return self.who if self.harm.effect and self.harm.effect.rolled else None

    @property
    def is_final(self) -> bool:
        return self.is_applied

    def redacted_for(self, view: View) -> Self:
        return self.redacted(view)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        correction.allow_only("correct-use", "targets", "rescale")
        if self.attack is None or self.who is None:
            raise Refusal("correct-use")
        scale = correction.scale(self.harm.scale)
        targets = correction.target_characters(ctx.table, [each.who for each in self.targets])
        user = ctx.existing_character(self.who)
        return attack(ctx, user, targets, self.attack, scale=scale, comment=self.comment)


class Attacked(Rolled, Aimed, kind="attacked"):
    """Its roll is against the lowest of its targets' defences."""

    defence: str
    # Thrown once the attack has not missed.
    damage: Sum | None = None
    # The term for the attack that provoked this one, and that it foils if it hits.
    foils: str | None = None

    def roll_at(self, target: Target | None) -> Roll:
        return replace(self.roll, difficulty=target.defence) if target else self.roll

    def hits(self, target: Target) -> bool:
        return self.roll_at(target).success is not False

    def amount(self, target: Target | None) -> int | None:
        return self.harm.amount(self.roll_at(target), self.damage, target.scale if target else None)

    @property
    def gains_by_more(self) -> bool:
        """Once it has hit, more on its roll is worth something only if the margin is the damage."""
        has_hit = self.roll.success and all(map(self.hits, self.targets))
        return not (has_hit and (self.harm.dice or not self.harm.moves_health))

    def may_grow(self, table: Table) -> bool:
        attacker = table.characters.get(self.who.id) if self.who else None
        thrown = [self.roll if self.gains_by_more else None, self.damage]
        return bool(attacker) and any(
            rolls.affordable(each, attacker.sheet) for each in thrown if each and attacker
        )

    def with_felt(self, felts: Iterable[AppliedEffect]) -> Self:
        return replace(super().with_felt(felts), is_final=True)

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        is_due = self.harm.dice and not self.damage and roll.success is not False
        return self.harm.dice.thrown(dice) if is_due and self.harm.dice else None

    def with_sequel(self, sequel: Sum) -> Self:
        return replace(self, damage=sequel)

    def adjust_joined_roll(self, event: "Attacked") -> Event:
        return replace(event, is_final=True) if self.is_applied else event

    def redacted_for(self, view: View) -> Self:
        return super().redacted_for(view).redacted(view)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        if self.attack is None or self.who is None:
            raise Refusal("correct-older")
        correction.allow_only(
            "correct-attack", "targets", "bonus", "difficulty", "power", "rescale"
        )
        # A defence that was typed was the old target's.
        typed = None if correction.targets else self.attack.difficulty
        intent = replace(
            self.attack,
            bonus=given(correction.bonus, self.attack.bonus),
            power=given(correction.power, self.attack.power),
            difficulty=given(correction.difficulty, typed),
        )
        scale = correction.scale(self.harm.scale)
        attacker = ctx.existing_character(self.who)
        targets = correction.target_characters(ctx.table, [each.who for each in self.targets])
        # Its damage stays as it fell, whichever entry threw it.
        damage = ctx.action.event_as(Attacked).damage
        told = {"damage": damage and replace(damage, boosts=()), "foils": self.foils}
        return attack(
            ctx, attacker, targets, intent, self.stake, scale, comment=self.comment, **told
        )


def perform(ctx: Attempt, attacker: Character, order: AttackOrder) -> Result:
    """Carry out an order. With no target, help is for whoever gives it."""
    require_standing(attacker)
    if order.is_area:
        return ctx.game.require_combat().area(ctx, attacker, order)
    strike, targets = strikes.ready(ctx, attacker, order.targets, order.intent), order.targets
    if order.stake:
        # It must be refused before anyone's dice are drawn.
        pay(strike.roll or Sum(notation=""), order.stake, attacker.sheet)
    if not targets and strike.is_friendly and (strike.roll or strike.harm.effect):
        targets = [attacker]
    return attack(ctx, attacker, targets, order.intent, order.stake, comment=order.comment)


def attack(
    ctx: Attempt,
    attacker: Character,
    targets: Sequence[Character],
    intent: AttackIntent,
    stake: Stake | None = None,
    scale: Scale | None = None,
    **told: Any,
) -> Result:
    strike = strikes.ready(ctx, attacker, targets, intent)
    is_sure = strike.roll is None or strike.harm.heals
    if not is_sure and any(each.id == attacker.id for each in targets):
        raise Refusal("against-oneself")
    attacker, stock = _spend(ctx, strike, len(targets))
    if attacker.has_secret_thing(*(shown := [key(strike.means.name), key(strike.stack or "")])):
        attacker = replace(attacker, secret_things=without(attacker.secret_things, *shown))
    ctx, parries = ctx.with_table(ctx.table.with_characters(attacker)), []
    if provoked := strike.provoked:
        sides = targets[0], [attacker]
        if not (ctx.replay and targets[0].id in ctx.story.roller_ids):
            parries.append(
                ctx.roll_child(lambda c: attack(c, *sides, provoked, foils=strike.means.sort))
            )
        # A child changes no sheet, so its bullet is spent here.
        shot = strikes.ready(ctx, *sides, provoked)
        rival, _ = stacks.draw_on(ctx.game, targets[0], shot.stack, shot.rounds)
        ctx = ctx.with_table(ctx.table.with_characters(rival))
    for parry in [] if ctx.replay else parries:
        if isinstance(parry.event, Attacked) and parry.event.roll.success:
            # The attack that it foils is never thrown.
            ctx.tray.drawn = parry.dice
            return Result(ctx.table, parry.event)
    told |= {
        "may_land": ctx.table.rules.applies_hits,
        "attack": intent,
        "targets": aimed_at(targets, strike, intent.difficulty),
        "means": strike.means,
        "magic": attacker.sheet.gauge(MAGIC_POINTS) if strike.means.cost else None,
        "stock": stock,
    }
    strike = replace(strike, attacker=attacker, harm=replace(strike.harm, scale=scale))
    table, event = _thrown(ctx, strike, stake, told)
    is_welcome = [t for t in event.proposed if t.who.id == attacker.id or event.harm.is_kind]
    due = is_welcome if is_sure and (ctx.is_gm or not event.harm.needs_gm) else []
    # An attack of opportunity, and the one that it may foil, wait for each other.
    if not (provoked or told.get("foils") or event.may_grow(table)):
        due = [each for each in event.proposed if each in due or each in unattended(ctx, event)]
    if due:
        table, felt = landed(ctx.with_table(table), event, due)
        event = event.with_felt(felt)
    return Result(table, event, children=tuple(parries))


def _spend(ctx: Attempt, strike: Strike, targets: int) -> tuple[Character, Stock | None]:
    """Take a thing or a shot for each target, or one in all for a spell.

    Return the attacker, and what is left of that stack. A burst makes do with fewer rounds.
    """
    is_spell = strike.means.cost is not None
    uses = 1 if is_spell else max(targets, 1)
    held = stacks.find(ctx.game, strike.attacker.sheet, strike.stack) if strike.stack else None
    if held and held.thing.count < uses:
        raise stacks.short(strike.attacker, held.name, held.thing.count)
    return stacks.draw_on(ctx.game, strike.attacker, strike.stack, strike.rounds * uses)


def aimed_at(targets: Sequence[Character], strike: Strike, typed: int | None) -> tuple[Target, ...]:
    """A defence that is typed stands for every target's."""
    aimed = [Target(each.who, taken=affinity(each.sheet, strike.harm)) for each in targets]
    if strike.roll is None or strike.harm.heals:
        return tuple(aimed)
    guards = strike.guards if typed is None else [Guard(typed, ())] * len(aimed)
    return tuple(
        replace(t, defence=g.value, guard=g.named) for t, g in zip(aimed, guards, strict=True)
    )


def against(strike: Strike, targets: Sequence[Target], typed: int | None) -> Roll:
    assert strike.roll is not None
    lowest = min((each.defence or 0 for each in targets), default=typed)
    return strike.roll if strike.harm.heals else replace(strike.roll, difficulty=lowest)


def _thrown(
    ctx: Attempt, strike: Strike, stake: Stake | None, told: dict[str, Any]
) -> tuple[Table, Aimed]:
    if strike.roll is None:
        return ctx.table, Used(who=strike.attacker.who, harm=strike.harm.thrown(ctx.dice), **told)
    planned = against(strike, told["targets"], told["attack"].difficulty)
    result = rolls.roll_planned(ctx, strike.attacker, planned, stake)
    harm = strike.harm.thrown(ctx.dice)
    event = Attacked(**vars(result.event) | told, defence=strike.defence, harm=harm)
    if event.damage and harm.dice and event.damage.notation == harm.dice.notation:
        # A correction keeps the faces, and plans the rest anew.
        event = replace(event, damage=replace(harm.dice, outcomes=event.damage.outcomes))
    return result.table, replace(event, damage=event.damage or event.sequel(event.roll, ctx.tray))
