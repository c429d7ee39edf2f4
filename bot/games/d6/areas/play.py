"""An explosion or automatic fire: one amount of damage, and a Reflejos save for each target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from bot.core import combat as arms
from bot.core import names
from bot.core.changes import Change
from bot.core.context import Attempt, Result
from bot.core.games import System, read_roll, reread_roll
from bot.core.journal import Action, Event, Redone, Story
from bot.core.reversal import reverse
from bot.core.secrets import appearing, in_public
from bot.core.table import Character, Table, Who
from bot.features.adjustments.play import Movement
from bot.features.corrections.play import corrected, remaining
from bot.features.fights import play as fights
from bot.features.requests.answers import answer
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.games.d6.lines.attacks import BlastLine, read_blast
from bot.text.corrections import Correction
from bot.text.rolls import Order, Roll
from mechanics.d6 import area
from mechanics.d6.gear import Explosive, Gear, Weapon
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.harm import Harm
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import nonzero
from mechanics.sums import Sum


@dataclass(frozen=True, kw_only=True)
class Blasted(Event, kind="blasted"):
    gear: Gear
    reflexes: int
    harm: Harm
    # An explosion's damage, or the attack of automatic fire.
    roll: Roll
    # The damage of automatic fire, where the table rolls it.
    damage: Sum | None = None
    charges: int = 1
    radius_feet: int | None = None
    attacker: Who | None = None
    comment: str = ""
    targets: tuple[Who, ...] = ()
    # NPCs save at once; each player's save joins the card.
    npc_saves: Mapping[int, Roll] = field(default_factory=dict)
    applied: tuple[Movement, ...] = ()
    is_corrected: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.targets

    @property
    def amount(self) -> int | None:
        """None if automatic fire went wide."""
        if self.radius_feet is not None:
            return max(0, self.roll.total)
        return self.harm.amount(self.roll, self.damage) if area.sprays(self.roll.total) else None

    def without(self, character_id: int) -> Self:
        targets = tuple(who for who in self.targets if who.id != character_id)
        applied = tuple(each for each in self.applied if each.who.id != character_id)
        return replace(self, targets=targets, applied=applied)

    def govern(self, event: Event) -> Event:
        assert isinstance(event, Rolled)
        is_final = any(event.who and each.who.id == event.who.id for each in self.applied)
        return replace(event, roll=replace(event.roll, difficulty=self.reflexes), is_final=is_final)

    def saves(self, story: Story) -> dict[int, Roll]:
        given = {who.id: each.event for each in story.joined for who in each.event.subjects}
        saves = {id_: event.roll for id_, event in given.items() if isinstance(event, Rolled)}
        saves |= self.npc_saves
        return {id_: replace(roll, difficulty=self.reflexes) for id_, roll in saves.items()}

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        saves = self.saves(story)
        return tuple(who for who in self.targets if who.id not in saves and self.amount is not None)

    def caught(self, story: Story) -> list[Who]:
        """Those who failed their save, and have yet to take the damage."""
        saves, hurt = self.saves(story), {each.who.id for each in self.applied}
        failed = {id_ for id_, roll in saves.items() if not roll.success} - hurt
        return [who for who in self.targets if who.id in failed and self.amount]


@dataclass(frozen=True, kw_only=True)
class BlastApplied(Event, kind="blast-applied"):
    movements: tuple[Movement, ...]

    @property
    def is_additive(self) -> bool:
        return True

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Blasted)
        return replace(event, applied=event.applied + self.movements)


@dataclass(frozen=True, kw_only=True)
class BlastCorrected(Redone, kind="blast-corrected"):
    after: Blasted
    # The damage and the saves that only now were called for.
    thrown: tuple[Roll, ...] = ()


def strike(ctx: Attempt, text: str, listed: str, acting_as: str | None) -> Result:
    rules = ctx.rules_of(D6Rules)
    ctx.require_gm()
    targets = names.several(ctx, listed)
    attacker = names.own(ctx, acting_as) if acting_as else None
    if line := read_blast(text, D6Sheet.of(attacker.sheet if attacker else None)):
        table, event = ctx.table, _explosion(ctx, line)
    else:
        attacker = attacker or fights.fighter(ctx, None)
        table, event = _spray(ctx, rules, attacker, text)
    event = _aimed(ctx, replace(event, attacker=in_public(attacker) if attacker else None), targets)
    return Result(appearing(table, *targets, *filter(None, [attacker])), event)


def _explosion(ctx: Attempt, line: BlastLine) -> Blasted:
    blast = area.blast(Explosive(line.gear.type), line.charges)
    damage = Sum(notation="1d", modifiers=nonzero(explosive=blast.bonus, bonus=line.bonus))
    return Blasted(
        gear=line.gear,
        reflexes=blast.reflexes,
        harm=Harm(),
        roll=damage.thrown(ctx.dice),
        charges=line.charges,
        radius_feet=blast.radius_feet,
        comment=line.comment,
    )


def _spray(ctx: Attempt, rules: D6Rules, attacker: Character, text: str) -> tuple[Table, Blasted]:
    fights.require_standing(attacker)
    fire = arms.ready(rules, ctx, attacker, None, text)
    is_aimed_at_one = fire.harm.times > 1 or fire.order.roll.difficulty is not None
    if fire.means.weapon is not Weapon.MACHINE_GUN or is_aimed_at_one:
        raise Refusal("not-an-area")
    order = replace(fire.order, roll=replace(fire.order.roll, difficulty=area.SPRAY_DEFENCE))
    rolled, sheet = rolls.throw(order, System.D6, fire.attacker.sheet, ctx.dice)
    assert sheet is not None
    return ctx.table.with_characters(replace(fire.attacker, sheet=sheet)), Blasted(
        gear=Gear(Weapon.MACHINE_GUN, fire.means.name or None),
        reflexes=area.SPRAY_REFLEXES,
        harm=fire.harm,
        roll=rolled.roll,
        comment=rolled.comment,
    )


def _aimed(ctx: Attempt, event: Blasted, targets: Sequence[Character]) -> Blasted:
    """On these targets, with whatever dice it now calls for and has not had."""
    event = replace(event, targets=tuple(map(in_public, targets)))
    if event.radius_feet is None and not area.sprays(event.roll.total):
        return event
    damage = event.damage or (event.harm.dice.thrown(ctx.dice) if event.harm.dice else None)
    unsaved = [each for each in targets if each.owner is None and each.id not in event.npc_saves]
    saves = {each.id: _save(ctx, each).roll.thrown(ctx.dice) for each in unsaved}
    return replace(event, damage=damage, npc_saves={**event.npc_saves, **saves})


def _save(ctx: Attempt, character: Character, mode: str = "") -> Order:
    return read_roll(f"{mode} reflejos", System.D6, ctx.table.rules, character.sheet)


@answer.register
def _(event: Blasted, ctx: Attempt, character: Character, mode: str) -> Result:
    result = rolls.roll_order(ctx, character, _save(ctx, character, mode), System.D6)
    assert isinstance(result.event, Rolled)
    return Result(result.table, replace(result.event, line=""), joins=ctx.action)


def apply(ctx: Attempt) -> Result:
    """To every target that has failed and that the actor runs."""
    event = ctx.action.event_as(Blasted)
    caught = [who for who in event.caught(ctx.story) if ctx.controls(who)]
    table, movements = _hurt(ctx.table, caught, event.amount or 0)
    if not movements:
        raise Refusal("nothing-to-apply")
    return Result(table, BlastApplied(movements=movements), amends=ctx.action)


def _hurt(table: Table, caught: Sequence[Who], amount: int) -> tuple[Table, tuple[Movement, ...]]:
    targets = table.still_here(caught)
    hurt = [replace(each, sheet=each.sheet.moved(Reserve.HEALTH, -amount)) for each in targets]
    movements = (
        Movement.of(a, b.sheet, Reserve.HEALTH) for a, b in zip(targets, hurt, strict=True)
    )
    return table.with_characters(*hurt), tuple(movements)


@corrected.register
def _(event: Blasted, ctx: Attempt, correction: Correction) -> Result:
    """A bonus goes to its roll, and a difficulty to the saves."""
    fresh = ctx.at(reverse(ctx.table, _damage_done(ctx.action)))
    roll = reread_roll(event.roll.untested(), correction.line, ctx.table.rules, None, False)
    reflexes = event.reflexes if roll.difficulty is None else roll.difficulty
    roll = replace(roll, difficulty=event.roll.difficulty)
    if correction.targets is None:
        targets = remaining(fresh.table, event.targets)
    else:
        targets = names.several(fresh, correction.targets)
    after = _aimed(fresh, replace(event, roll=roll, reflexes=reflexes, applied=()), targets)
    hurt_before = {each.who.id for each in event.applied}
    again = [who for who in after.caught(ctx.story) if who.id in hurt_before]
    table, movements = _hurt(appearing(fresh.table, *targets), again, after.amount or 0)
    after = replace(after, applied=movements, is_corrected=True)
    saves = [roll for id_, roll in after.npc_saves.items() if id_ not in event.npc_saves]
    thrown = (*([after.damage] if after.damage and not event.damage else []), *saves)
    return Result(table, BlastCorrected(after=after, thrown=thrown), amends=ctx.action)


def _damage_done(action: Action) -> list[Change]:
    return [c for entry in action.in_effect for c in entry.changes if c.key[-1] == Reserve.HEALTH]
