"""The GM's characters: made in a line, hidden until they appear, and bound by no budget."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.descriptions import NpcOrder
from bot.core.events import Secrecy, SharedEvent
from bot.core.stored import Rules
from bot.core.table import Character, Who
from bot.core.validity import MAX_SHEETS, check_cast
from bot.features.resources.effects.uses import restored
from bot.text.line import key
from bot.text.names import checked_name, without_number
from mechanics.pools import Period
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
    """Add an NPC, or several numbered copies, hidden from the players."""
    ctx.require_gm()
    copies = 1 if order.copies is None else order.copies
    if not 1 <= copies <= MAX_SHEETS:
        raise Refusal("npc-copies", limit=MAX_SHEETS)
    check_cast(ctx.table, copies)

    model = order.description.character
    twin = twin_of(ctx, model.name)
    if twin and order.is_bare:
        model = _unhurt_copy(ctx, twin, model)
    else:
        sheet, _ = ctx.game.schema.roll_new_sheet(model.sheet, order.description.mode, ctx.dice)
        model = replace(model, sheet=sheet)
    is_copy = order.is_from_library or (twin is not None and order.is_bare)

    if order.copies or (is_copy and twin):
        called = _numbered_names(ctx, model.name, copies)
        if copies > 1 or twin:
            # A nickname is one character's alone.
            model = replace(model, nickname=None)
    else:
        for name in model.all_names:
            names.check_free(ctx, name)
        called = [model.name]
    model = replace(model, is_hidden=True, joined=ctx.table.sequence)
    made = [replace(model, id=ctx.id + at, name=name) for at, name in enumerate(called)]
    event = NpcsCreated(
        first=made[0], made=tuple(npc.who for npc in made), rules=ctx.table.rules, is_copy=is_copy
    )
    return Result(ctx.table.with_characters(*made), event, Secrecy.GM_ONLY)


def _unhurt_copy(ctx: Attempt, twin: Character, new: Character) -> Character:
    """Return a new NPC with the sheet of one in play, its pools full and with no conditions."""
    sheet = twin.sheet.with_play_state_of(ctx.game.blank)
    for pool in sheet.pool_specs:
        sheet = sheet.refilled(pool)
    copy = replace(new, sheet=sheet, notes=new.notes or twin.notes, portrait=twin.portrait)
    return restored(ctx.game, copy, *Period)


def twin_of(ctx: Context, name: str) -> Character | None:
    """Return the first NPC in play that has a name, with a number after it or without."""
    wanted = key(name)
    for npc in listed(ctx):
        own = key(npc.name)
        if own.startswith(wanted) and wanted in (own, without_number(own)):
            return npc
    return None


def _numbered_names(ctx: Attempt, name: str, copies: int) -> list[str]:
    """Return `Goblin 1`, `Goblin 2` and so on, skipping those that are taken."""
    taken = {key(name) for each in ctx.table.characters.values() for name in each.all_names}
    free = (f"{name} {number}" for number in count(1) if key(f"{name} {number}") not in taken)
    return [checked_name(each) for each in islice(free, copies)]


def listed(ctx: Context) -> list[Character]:
    """Return every NPC, to the GM alone."""
    ctx.require_gm()
    return [character for character in ctx.table.all_characters if character.owner is None]


def remove(ctx: Attempt, chosen: Sequence[Character]) -> Result:
    """Take NPCs off the table."""
    ctx.require_gm()
    for character in chosen:
        if character.owner is not None:
            raise Refusal("is-not-npc", name=character.name)
    characters = without(ctx.table.characters, *(character.id for character in chosen))
    event = NpcsRemoved(removed=tuple(character.who for character in chosen))
    return Result(replace(ctx.table, characters=characters), event, Secrecy.GM_ONLY)
