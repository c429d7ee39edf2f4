"""`/avanzar descanso`: refill the pools that a rest restores, and end the timed states."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Table, Who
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
    return Result(table.with_characters(*map(_rested, resting)), Rested(dead=dead, away=away))


def _rested(character: Character) -> Character:
    sheet = character.sheet.with_each_state(State.after_rest)
    if DEAD not in sheet.conditions:
        sheet = sheet.restored(Period.REST)
    return replace(character, sheet=sheet)


def able_to_rest_again(before: Table, after: Table) -> list[Character]:
    """Return those that could not have rested `before`, for being dead or fallen, and now can."""
    could_not = [character.who for character in before.all_characters if not _can_rest(character)]
    return [character for character in after.existing_characters(could_not) if _can_rest(character)]


def _can_rest(character: Character) -> bool:
    if character.owner is None:
        return not character.sheet.is_down
    return DEAD not in character.sheet.conditions
