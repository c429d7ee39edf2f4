"""An attack on one target. Its harm is proposed, and somebody applies it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from bot.core import names
from bot.core.combat import AttackIntent, AttackOrder, Means, Strike
from bot.core.context import Attempt, Correction, Result
from bot.core.events import Event
from bot.core.games import amended, game_of
from bot.core.journal import Action, Child, Story
from bot.core.mentions import mention
from bot.core.stored import Roll
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.adjustments.play import Movement
from bot.features.fights.play import fighter, require_standing
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.text.corrections import as_defence
from bot.text.line import Line
from bot.text.options import check_public
from mechanics.dice.source import Dice
from mechanics.harm import Harm
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Intent, Stake, draw, pay
from mechanics.sums import Sum


class Attacked(Rolled, kind="attacked"):
    attack: AttackIntent | None
    target: Who | None
    means: Means
    defence: str
    harm: Harm
    # Thrown once the attack has not missed.
    damage: Sum | None = None
    magic: Gauge | None = None
    # The term for the attack that provoked this one, and that it foils if it hits.
    foils: str | None = None
    applied: Movement | None = None

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(who for who in (self.who, self.target) if who))

    @property
    def amount(self) -> int | None:
        return self.harm.amount(self.roll, self.damage)

    @property
    def is_proposed(self) -> bool:
        has_effect = self.amount or (self.harm.condition and self.roll.success)
        return bool(self.target and has_effect and not self.applied)

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        is_due = self.harm.dice and not self.damage and roll.success is not False
        return self.harm.dice.thrown(dice) if is_due and self.harm.dice else None

    def with_sequel(self, sequel: Sum) -> Self:
        return replace(self, damage=sequel)

    def govern(self, event: Event) -> Event:
        assert isinstance(event, Attacked)
        return replace(event, is_final=True) if self.applied else event

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        event = foiling(story.joined) or self
        return (event.target,) if event.target and event.is_proposed else ()

    def seen(self, view: View) -> Self:
        magic = self.magic if self.who and view.reads_sheet(self.who) else None
        applied = self.applied and self.applied.seen(view)
        return replace(super().seen(view), attack=None, magic=magic, applied=applied)

    def again(self, ctx: Attempt, correction: Correction) -> Result:
        if self.attack is None or self.who is None:
            raise Refusal("correct-older")
        asked = Intent(game=self.attack.kind, bonus=self.attack.bonus)
        numbers = amended(asked, as_defence(correction.line), ctx.table.rules)
        if numbers.scores:
            raise Refusal("correct-attack")
        typed = None if correction.targets else self.attack.difficulty
        difficulty = typed if numbers.difficulty is None else numbers.difficulty
        intent = replace(self.attack, bonus=numbers.bonus, difficulty=difficulty)
        attacker, target = ctx.table.characters[self.who.id], correction.one(ctx.table, self.target)
        # Its damage stays as it fell, whichever entry threw it.
        damage = ctx.action.event_as(Attacked).damage
        told = {"damage": damage and replace(damage, boosts=()), "foils": self.foils}
        return attack(ctx, attacker, target, intent, self.stake, comment=self.comment, **told)


class DamageBoosted(Event, kind="damage-boosted"):
    is_own_move = True
    who: Who
    boost: Boost
    pool: Gauge

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Attacked)
        assert event.damage is not None
        return replace(event, damage=event.damage.boosted(self.boost), pool=self.pool)

    def again(self, ctx: Attempt, correction: Correction) -> Result:
        return _damage_boosted(ctx, ctx.table.characters[self.who.id], self.boost.points)


class Applied(Event, kind="applied"):
    movement: Movement

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Attacked)
        return replace(event, applied=self.movement, is_final=True)

    def again(self, ctx: Attempt, correction: Correction) -> Result | None:
        event = ctx.action.event_as(Attacked)
        targets = ctx.table.still_here([event.target] if event.target else [])
        return _landed(ctx, event, targets[0]) if targets and _can_land(ctx, event) else None


def foiling(joined: Iterable[Action | View | Child]) -> Attacked | None:
    """The attack that this one provoked, if it has hit."""
    parries = (part.event for part in joined)
    return next(
        (each for each in parries if isinstance(each, Attacked) and each.roll.success), None
    )


def typed(ctx: Attempt, text: str, target: str | None, acting_as: str | None) -> Result:
    """The target may also be in the line, as in `espada contra Sabin`."""
    attacker, line = fighter(ctx, acting_as), Line.read(text)
    others = [each for each in names.known(ctx) if each.id != attacker.id]
    if target is None and (named := mention(line, others)):
        if not named.is_pointed or len(named.names) > 1:
            raise named.question(line, "objetivo")
        target, text = named.names[0], line.swap(named.start, named.end)
    return from_line(ctx, attacker, names.find(ctx, target) if target else None, text)


def from_line(
    ctx: Attempt, attacker: Character, target: Character | None, text: str, follows_up: bool = False
) -> Result:
    require_standing(attacker)
    order = ctx.game.read_attack(ctx.expanded(text), attacker)
    if any(term.role == "spray" for term in order.phrase.terms):
        raise Refusal("spray-is-area")
    check_public(order.phrase)
    intent = replace(order.intent, is_follow_up=True) if follows_up else order.intent
    if order.stake:
        # It must be refused before anyone's dice are drawn.
        planned = ctx.game.ready(ctx, attacker, target, intent).roll
        with rolls.stake_fixes(order.phrase, order.stake):
            pay(planned, order.stake, attacker.sheet)
    return attack(ctx, attacker, target, intent, order.stake, comment=order.phrase.comment)


def tried(ctx: Attempt, attacker: Character, text: str) -> tuple[AttackOrder, Strike]:
    """What a line would be, on nobody."""
    order = ctx.game.read_attack(ctx.expanded(text), attacker)
    return order, ctx.game.ready(ctx, attacker, None, order.intent)


def attack(
    ctx: Attempt,
    attacker: Character,
    target: Character | None,
    intent: AttackIntent,
    stake: Stake | None = None,
    **told: Any,
) -> Result:
    strike = ctx.game.ready(ctx, attacker, target, intent)
    if target and target.id == attacker.id and not strike.harm.heals:
        raise Refusal("against-oneself")
    ctx, parries = ctx.at(ctx.table.with_characters(strike.attacker)), []
    has_parried = ctx.replay and target and target.id in ctx.story.rollers
    if target and (provoked := strike.provoked) and not has_parried:
        sides = target, strike.attacker
        parries.append(ctx.child(lambda c: attack(c, *sides, provoked, foils=strike.means.sort)))
        if foiling(parries) and not ctx.replay:
            # The attack that it foils is never thrown.
            ctx.tray.drawn = parries[0].dice
            return Result(ctx.table, parries[0].event)
    result = rolls.roll_planned(ctx, strike.attacker, strike.roll, stake)
    event = Attacked(
        **vars(result.event) | told,
        attack=intent,
        target=strike.target.who if strike.target else None,
        means=strike.means,
        defence=strike.defence,
        harm=strike.harm,
        magic=strike.attacker.sheet.gauge(Reserve.MAGIC) if strike.means.cost else None,
    )
    event = replace(event, damage=event.damage or event.sequel(event.roll, ctx.tray))
    return Result(result.table, event, children=tuple(parries))


def may_follow_up(view: View) -> bool:
    table, _, action = view.truth
    event = action.event_as(Attacked) if not action.is_undone else None
    if not (event and event.who and event.applied and view.reads_sheet(event.who)):
        return False
    has_downed = event.applied.after.left == 0 < event.applied.before
    attackers = table.still_here([event.who]) if has_downed else []
    return any(game_of(table.rules).may_follow_up(table, each) for each in attackers)


def add_luck(ctx: Attempt, points: int) -> Result:
    """To the character's last roll, which after a hit is its damage."""
    event = ctx.action.event
    if isinstance(event, Attacked) and event.damage and event.roll.success:
        return boost_damage(ctx, None, points)
    return rolls.boost(ctx, Stake(Reserve.LUCK, points))


def boost_damage(ctx: Attempt, revision: int | None, points: int = 1) -> Result:
    return _damage_boosted(ctx, rolls.open_roll(ctx, revision)[1], points)


def _damage_boosted(ctx: Attempt, character: Character, points: int) -> Result:
    event, stake = ctx.action.event, Stake(Reserve.LUCK, points)
    if not (isinstance(event, Attacked) and event.damage):
        raise Refusal("button-stale")
    sheet, bought = pay(event.damage, stake, character.sheet), draw(stake, ctx.dice)
    boosted = DamageBoosted(who=character.who, boost=bought, pool=sheet.gauge(stake.reserve))
    return Result(ctx.table.with_sheet(character, sheet), boosted, amends=ctx.action)


def apply(ctx: Attempt, revision: int) -> Result:
    event = ctx.action.event_as(Attacked)
    if event.applied:
        raise Refusal("already-applied")
    if event.target is None or not _can_land(ctx, event):
        raise Refusal("button-stale")
    target = ctx.controlled(event.target)
    ctx.action_at(revision)
    return _landed(ctx, event, target)


def _can_land(ctx: Attempt, event: Attacked) -> bool:
    return event.is_proposed and bool(ctx.action.parent or not foiling(ctx.story.joined))


def _landed(ctx: Attempt, event: Attacked, target: Character) -> Result:
    points = (event.amount or 0) * (1 if event.harm.heals else -1)
    sheet = target.sheet.moved(Reserve.HEALTH, points)
    if event.harm.condition:
        sheet = sheet.with_condition(event.harm.condition)
    table = ctx.table.with_sheet(target, sheet)
    attacker = table.characters.get(event.who.id) if event.who else None
    if attacker and sheet.is_down and not target.sheet.is_down:
        table = table.with_characters(ctx.game.after_downing(ctx.at(table), attacker))
    movement = Movement.of(target, sheet, Reserve.HEALTH)
    return Result(table, Applied(movement=movement), amends=ctx.action)
