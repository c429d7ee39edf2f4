"""The GM's characters: made in a line, hidden until they appear, and bound by no budget."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import count, islice

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.descriptions import NpcOrder
from bot.core.events import Secrecy, SharedEvent
from bot.core.stored import Rules
from bot.core.table import Character, Who
from bot.core.validity import MAX_SHEETS, check_cast
from bot.text.line import key
from bot.text.names import checked_name, without_number
from mechanics.refusal import Refusal
from mechanics.sheet import without


class NpcsCreated(SharedEvent, kind="npcs-created"):
    shares_field = "made"
    first: Character
    made: tuple[Who, ...]
    rules: Rules
    # Whether it began as the library's, or as another of its name.
    is_copy: bool = False


class NpcsRemoved(SharedEvent, kind="npcs-removed"):
    shares_field = "removed"
    removed: tuple[Who, ...]


def create(ctx: Attempt, order: NpcOrder) -> Result:
    ctx.require_gm()
    copies = order.copies
    if not 1 <= (1 if copies is None else copies) <= MAX_SHEETS:
        raise Refusal("npc-copies", limit=MAX_SHEETS)
    check_cast(ctx.table, copies or 1)
    model, is_copy = _model(ctx, order)
    if copies or (is_copy and twin_of(ctx, model.name)):
        called = _numbered(ctx, model.name, copies or 1)
    else:
        names.check_free(ctx, model.name)
        called = [model.name]
    model = replace(model, is_hidden=True, joined=ctx.table.sequence)
    made = [replace(model, id=ctx.id + at, name=name) for at, name in enumerate(called)]
    event = NpcsCreated(
        first=made[0], made=tuple(c.who for c in made), rules=ctx.table.rules, is_copy=is_copy
    )
    return Result(ctx.table.with_characters(*made), event, Secrecy.GM_ONLY)


def _model(ctx: Attempt, order: NpcOrder) -> tuple[Character, bool]:
    """Return the first NPC, and whether it copies the library's or one that is in play."""
    model = order.description.character
    if order.is_bare and (twin := twin_of(ctx, model.name)):
        unhurt = twin.sheet.with_play_state_of(type(twin.sheet)())
        sheet = reduce(type(unhurt).refilled, unhurt.pool_specs, unhurt)
        notes = model.notes or twin.notes
        return replace(model, sheet=sheet, notes=notes, portrait=twin.portrait), True
    sheet, _ = ctx.game.begin(model.sheet, order.description.mode, ctx.dice)
    return replace(model, sheet=sheet), order.is_from_library


def twin_of(ctx: Context, name: str) -> Character | None:
    """Return the first NPC in play that has a name, with a number after it or without."""
    for npc in listed(ctx):
        if key(name) in (key(npc.name), key(without_number(npc.name))):
            return npc
    return None


def _numbered(ctx: Attempt, name: str, copies: int) -> list[str]:
    taken = {key(character.name) for character in ctx.table.characters.values()}
    free = (f"{name} {number}" for number in count(1) if key(f"{name} {number}") not in taken)
    return [checked_name(each) for each in islice(free, copies)]


def listed(ctx: Context) -> list[Character]:
    ctx.require_gm()
    return [character for character in ctx.table.all_characters if character.owner is None]


def remove(ctx: Attempt, chosen: Sequence[Character]) -> Result:
    ctx.require_gm()
    for character in chosen:
        if character.owner is not None:
            raise Refusal("is-not-npc", name=character.name)
    characters = without(ctx.table.characters, *(character.id for character in chosen))
    event = NpcsRemoved(removed=tuple(character.who for character in chosen))
    return Result(replace(ctx.table, characters=characters), event, Secrecy.GM_ONLY)
