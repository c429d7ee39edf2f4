"""An attack on one target. Its harm is proposed, and somebody applies it."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core import combat as arms
from bot.core import names
from bot.core.changes import Change
from bot.core.combat import Means, Strike
from bot.core.context import Attempt, Result
from bot.core.games import System, reread_roll
from bot.core.journal import Action, Event, Redone, Story
from bot.core.mentions import mention
from bot.core.reversal import reverse
from bot.core.secrets import appearing, in_public, takes_more
from bot.core.table import Character, Table, Who
from bot.features.adjustments.play import Movement
from bot.features.corrections.play import check_boosts, corrected
from bot.features.fights.play import fighter, require_standing
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.games.d6 import marks
from bot.games.d6.manoeuvres.play import COVERED
from bot.text.corrections import Correction
from bot.text.line import Line
from bot.text.options import check_public
from bot.text.rolls import Roll
from mechanics.d6.feats import Hold
from mechanics.dice.source import Dice
from mechanics.harm import Harm
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay
from mechanics.sums import Sum


@dataclass(frozen=True, kw_only=True)
class Attacked(Rolled, kind="attacked"):
    target: Who | None
    means: Means
    defence: str
    harm: Harm
    # Thrown once the attack has not missed.
    damage: Sum | None = None
    magic: Gauge | None = None
    # The defender's attack of opportunity, which missed; or the hold that this one foils.
    dodged: Roll | None = None
    foils: Hold | None = None
    applied: Movement | None = None
    # The target that it had before it was last corrected, if another.
    former: Who | None = None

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

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        return (self.target,) if self.target and self.is_proposed else ()


@dataclass(frozen=True, kw_only=True)
class DamageBoosted(Event, kind="damage-boosted"):
    who: Who
    boost: Boost
    pool: Gauge

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Attacked)
        assert event.damage is not None
        return replace(event, damage=event.damage.boosted(self.boost), pool=self.pool)


@dataclass(frozen=True, kw_only=True)
class Applied(Event, kind="applied"):
    movement: Movement

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Attacked)
        return replace(event, applied=self.movement, is_final=True)


@dataclass(frozen=True, kw_only=True)
class AttackCorrected(Redone, kind="attack-corrected"):
    after: Attacked
    # The damage, if only now was it called for.
    thrown: tuple[Roll, ...] = ()


def typed(ctx: Attempt, text: str, target: str | None, acting_as: str | None) -> Result:
    """The target may also be in the line, as in `espada contra Sabin`."""
    attacker, line = fighter(ctx, acting_as), Line.read(text)
    others = [each for each in names.known(ctx) if each.id != attacker.id]
    if target is None and (named := mention(line, others)):
        if not named.is_pointed or len(named.names) > 1:
            raise named.question(line, "objetivo")
        target, text = named.names[0], line.swap(named.start, named.end)
    return attack(ctx, attacker, names.find(ctx, target) if target else None, text)


def attack(ctx: Attempt, attacker: Character, target: Character | None, text: str) -> Result:
    require_standing(attacker)
    strike = arms.ready(ctx.table.rules, ctx, attacker, target, ctx.expanded(text))
    if any(term.role == "spray" for term in strike.order.phrase.terms):
        raise Refusal("spray-is-area")
    check_public(strike.order.phrase)
    if target and target.id == attacker.id and not strike.harm.heals:
        raise Refusal("against-oneself")
    if strike.provoked is None:
        return _thrown(ctx, strike)
    # A stake that cannot be paid must be refused before the defender's dice are drawn.
    if stake := strike.order.stake:
        pay(strike.order.roll, stake, attacker.sheet)
    ctx = ctx.at(ctx.table.with_characters(strike.attacker))
    parry = _thrown(ctx, strike.provoked)
    assert isinstance(parry.event, Attacked)
    if parry.event.roll.success:
        return replace(parry, event=replace(parry.event, foils=strike.means.hold))
    result = _thrown(ctx, strike)
    assert isinstance(result.event, Attacked)
    return replace(result, event=replace(result.event, dodged=parry.event.roll))


def _thrown(ctx: Attempt, strike: Strike) -> Result:
    attacker, target = strike.attacker, strike.target
    ready = ctx.at(ctx.table.with_characters(attacker))
    result = rolls.roll_order(ready, attacker, strike.order, System(ctx.table.rules.kind))
    event = Attacked(
        **vars(result.event),
        target=in_public(target) if target else None,
        means=strike.means,
        defence=strike.defence,
        harm=strike.harm,
        magic=attacker.sheet.gauge(Reserve.MAGIC) if strike.means.cost else None,
    )
    event = replace(event, line="", damage=event.sequel(event.roll, ctx.dice))
    return Result(appearing(result.table, target) if target else result.table, event)


def takes_damage_luck(table: Table, action: Action) -> bool:
    event = action.event
    if not (
        isinstance(event, Attacked) and event.who and event.damage and event.amount is not None
    ):
        return False
    character = table.characters.get(event.who.id)
    is_open = character is not None and takes_more(table, action)
    return (
        is_open and character is not None and bool(rolls.affordable(event.damage, character.sheet))
    )


def add_luck(ctx: Attempt, points: int) -> Result:
    """To the character's last roll, which after a hit is its damage."""
    event = ctx.action.event
    if isinstance(event, Attacked) and event.damage and event.roll.success:
        return boost_damage(ctx, points)
    return rolls.boost(ctx, Stake(Reserve.LUCK, points))


def boost_damage(ctx: Attempt, points: int, revision: int | None = None) -> Result:
    event, character = rolls.open_roll(ctx, revision)
    if not (isinstance(event, Attacked) and event.damage):
        raise Refusal("button-stale")
    stake = Stake(Reserve.LUCK, points)
    sheet = pay(event.damage, stake, character.sheet)
    bought = draw(stake, ctx.dice)
    boosted = DamageBoosted(who=character.who, boost=bought, pool=sheet.gauge(stake.reserve))
    return Result(ctx.table.with_sheet(character, sheet), boosted, amends=ctx.action)


def apply(ctx: Attempt, revision: int) -> Result:
    event = ctx.action.event_as(Attacked)
    if event.applied:
        raise Refusal("already-applied")
    if event.target is None or not event.is_proposed:
        raise Refusal("button-stale")
    target = ctx.controlled(event.target)
    table, movement = _land(ctx, event, target)
    return Result(table, Applied(movement=movement), amends=ctx.action_at(revision))


def _land(ctx: Attempt, event: Attacked, target: Character) -> tuple[Table, Movement]:
    sheet = target.sheet.moved(
        Reserve.HEALTH, (event.amount or 0) * (1 if event.harm.heals else -1)
    )
    if event.harm.condition:
        sheet = sheet.with_condition(event.harm.condition)
    table = ctx.table.with_sheet(target, sheet)
    attacker = table.characters.get(event.who.id) if event.who else None
    if attacker and sheet.is_down and not target.sheet.is_down:
        downed = marks.now(table, attacker, marks.DOWNED)
        table = table.with_characters(marks.marked(table, attacker, ctx.id, [downed]))
    return table, Movement.of(target, sheet, Reserve.HEALTH)


@corrected.register
def _(event: Attacked, ctx: Attempt, correction: Correction) -> Result:
    action, rules = ctx.action, ctx.table.rules
    landed = [e for e in action.standing if isinstance(e.event, Applied | AttackCorrected)]
    fresh = ctx.at(
        reverse(ctx.table, [c for entry in landed for c in entry.changes if _is_harm(c)])
    )
    roll = reread_roll(event.roll, correction.as_defence(), rules, None, False)
    if _sources(roll) != _sources(event.roll):
        raise Refusal("correct-attack")
    target = fresh.table.characters.get(event.target.id) if event.target else None
    if correction.targets is not None:
        former, target = target, names.find(fresh, correction.targets)
        _check_new_target(event, former, target)
        fresh = fresh.at(appearing(fresh.table, target))
        target = fresh.table.characters[target.id]
        if roll.difficulty == event.roll.difficulty and not event.harm.heals:
            against = arms.defence_of(rules, fresh.table, target, event.defence)
            roll = replace(roll, difficulty=against)
    who = in_public(target) if target else event.target
    if roll == event.roll and who == event.target:
        raise Refusal("nothing-changes")
    check_boosts(roll)
    damage = event.damage or event.sequel(roll, ctx.dice)
    after = replace(event, roll=roll, target=who, damage=damage, was=event.roll, applied=None)
    after = replace(after, former=event.target if who != event.target else None)
    table = fresh.table
    if event.applied and target and after.is_proposed:
        table, movement = _land(fresh, after, target)
        after = replace(after, applied=movement)
    thrown = (damage,) if damage and not event.damage else ()
    return Result(table, AttackCorrected(after=after, thrown=thrown), amends=action)


def _check_new_target(event: Attacked, former: Character | None, target: Character) -> None:
    if event.who and event.who.id == target.id and not event.harm.heals:
        raise Refusal("against-oneself")
    was_covered = former is not None and COVERED in former.sheet.conditions
    if was_covered != (COVERED in target.sheet.conditions):
        raise Refusal("correct-cover")


def _sources(roll: Roll) -> list[str]:
    return [part.source for part in roll.named_modifiers]


def _is_harm(change: Change) -> bool:
    """An NPC that has been seen stays seen, even if it turns out not to be the target."""
    return change.key[-1] != "is_hidden"
