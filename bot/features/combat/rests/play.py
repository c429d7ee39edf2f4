"""`/avanzar`: a rest, which also ends the timed states, and the other clocks of the story."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Table, Who
from bot.features.resources.effects.uses import restore_everyone, restored
from mechanics.pools import Period
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD
from mechanics.states import State


class Rested(Event, kind="rested"):
    # The players' characters that it leaves out: the dead, and those elsewhere.
    dead: tuple[Who, ...]
    away: tuple[Who, ...] = ()

    def left_out(self, fallen: Character) -> bool:
        """Return whether it passed over someone who has lain dead or down since before it."""
        return fallen.owner is None or any(who.id == fallen.id for who in self.dead)


class TimePassed(Event, kind="time-passed"):
    # The key of the pool that it refills or, in a game with none for it, the period.
    restored: str


def pass_time(ctx: Attempt, period: Period) -> Result:
    """Begin a new day or a new pay period, which restores its pools and uses for everyone."""
    ctx.require_gm()
    pools = [key for key, spec in ctx.game.blank.pool_specs.items() if spec.restored_by is period]
    event = TimePassed(restored=pools[0] if pools else period.value)
    return Result(restore_everyone(ctx.table, period), event)


def rest(ctx: Attempt) -> Result:
    """Rest everyone here but the dead, the NPCs that have fallen, and whoever is fighting."""
    ctx.require_gm()
    if ctx.fight:
        raise Refusal("rest-in-fight")

    table = ctx.table
    here = (
        table.in_scene(ctx.scene)
        if ctx.scene
        else [c for c in table.all_characters if not c.scenes]
    )
    here = [character for character in here if not table.fight_of(character.id)]
    resting = [each for each in here if each.owner is not None or not each.sheet.is_down]
    if table.party and not any(character.owner for character in resting) and not ctx.scene:
        raise Refusal("rest-nobody")

    dead = tuple(c.who for c in resting if DEAD in c.sheet.conditions and not c.is_retired)
    away = tuple(character.who for character in table.party if character not in here)
    rested = [_rested(ctx, character) for character in resting]
    return Result(table.with_characters(*rested), Rested(dead=dead, away=away))


def _rested(ctx: Attempt, character: Character) -> Character:
    character = replace(character, sheet=character.sheet.with_each_state(State.after_rest))
    if DEAD in character.sheet.conditions:
        return character
    # A table that keeps no order of turns has no other end to its fights.
    return restored(ctx.game, character, Period.REST, Period.FIGHT)


def able_to_rest_again(before: Table, after: Table) -> list[Character]:
    """Return those that could not have rested `before`, for being dead or fallen, and now can."""
    could_not = [character.who for character in before.all_characters if not _can_rest(character)]
    return [character for character in after.existing_characters(could_not) if _can_rest(character)]


def _can_rest(character: Character) -> bool:
    if character.owner is None:
        return not character.sheet.is_down
    return DEAD not in character.sheet.conditions
