"""The GM's characters: made in a line, hidden until they appear, and bound by no budget."""

import re
from dataclasses import replace
from functools import reduce
from itertools import count, islice

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.stored import Rules
from bot.core.table import Character, Who
from bot.core.validity import MAX_SHEETS, check_cast
from bot.features.sheets.play import draft
from bot.text.fields import checked_name, read_fields
from bot.text.line import Line, key
from mechanics.refusal import Refusal
from mechanics.sheet import without

_COPIES = re.compile(r"(?<!\S)(?:[x×] ?([0-9]+)|([0-9]+) ?[x×])(?![^\s,])")


class NpcsCreated(Event, kind="npcs-created"):
    shares = "made"
    first: Character
    made: tuple[Who, ...]
    rules: Rules


class NpcsRemoved(Event, kind="npcs-removed"):
    shares = "removed"
    removed: tuple[Who, ...]


def create(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    line, game = Line.read(text), ctx.game
    found = _COPIES.search(line.body)
    copies = int(found[1] or found[2]) if found else 1
    if not 1 <= copies <= MAX_SHEETS:
        raise Refusal("npc-copies", limit=MAX_SHEETS)
    check_cast(ctx.table, copies)
    try:
        fields = read_fields(
            Line.read(line.swap(*found.span())) if found else line, game.vocabulary(None)
        )
        # Copies are numbered, so the bare name need not be free.
        model = draft(ctx.at(replace(ctx.table, characters={})) if found else ctx, game, fields)
    except Refusal as refusal:
        refusal.fixes = tuple(f"x{copies} {fix}" if found else fix for fix in refusal.fixes)
        raise
    called = _numbered(ctx, model.name, copies) if found else [model.name]
    if len(fields.items) == 1 and (twin := _twin(ctx, model.name)):
        unhurt = twin.sheet.faring_like(type(twin.sheet)())
        sheet = reduce(type(unhurt).refilled, unhurt.RESERVES, unhurt)
        model = replace(model, sheet=sheet, notes=model.notes or twin.notes, portrait=twin.portrait)
    else:
        model = replace(model, sheet=game.begin(model.sheet, fields, ctx.dice)[0])
    model = replace(model, is_hidden=True, joined=ctx.table.sequence)
    made = [replace(model, id=ctx.id + at, name=name) for at, name in enumerate(called)]
    event = NpcsCreated(first=made[0], made=tuple(c.who for c in made), rules=ctx.table.rules)
    return Result(ctx.table.with_characters(*made), event, Secrecy.GM_ONLY)


def _twin(ctx: Attempt, name: str) -> Character | None:
    """The first NPC of that name, with a number or without."""
    called = re.compile(rf"{re.escape(key(name))}(?: [0-9]+)?")
    return next((each for each in listed(ctx) if called.fullmatch(key(each.name))), None)


def _numbered(ctx: Attempt, name: str, copies: int) -> list[str]:
    taken = {key(character.name) for character in ctx.table.characters.values()}
    free = (f"{name} {number}" for number in count(1) if key(f"{name} {number}") not in taken)
    return [checked_name(each) for each in islice(free, copies)]


def listed(ctx: Context) -> list[Character]:
    ctx.require_gm()
    return [character for character in ctx.table.cast if character.owner is None]


def remove(ctx: Attempt, text: str) -> Result:
    everyone = listed(ctx)
    chosen = everyone if key(text) == "todos" and everyone else names.several(ctx, text)
    for character in chosen:
        if character.owner is not None:
            raise Refusal("is-not-npc", name=character.name)
    characters = without(ctx.table.characters, *(character.id for character in chosen))
    event = NpcsRemoved(removed=tuple(character.who for character in chosen))
    return Result(replace(ctx.table, characters=characters), event, Secrecy.GM_ONLY)
