"""A rest: the clock that restores PV and PM."""

from dataclasses import replace
from functools import reduce

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Who
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD
from mechanics.states import State


class Rested(Event, kind="rested"):
    # The players' characters that it leaves out.
    dead: tuple[Who, ...]


def rest(ctx: Attempt) -> Result:
    """Everyone rests but the dead, and the NPCs that have fallen."""
    ctx.require_gm()
    if ctx.table.fight:
        raise Refusal("rest-in-fight")
    cast = [each for each in ctx.table.cast if each.owner is not None or not each.sheet.is_down]
    dead = [each for each in cast if DEAD in each.sheet.conditions]
    table = ctx.table.with_characters(*map(_rested, cast))
    return Result(table, Rested(dead=tuple(each.who for each in dead if not each.is_retired)))


def _rested(character: Character) -> Character:
    sheet = character.sheet.with_each_state(State.after_rest)
    pools = [each for each in (Reserve.HEALTH, Reserve.MAGIC) if each in sheet.pools]
    pools = [] if DEAD in sheet.conditions else pools
    return replace(character, sheet=reduce(type(sheet).refilled, pools, sheet))
