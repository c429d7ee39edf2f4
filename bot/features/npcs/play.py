"""The GM's characters: made in a line, hidden until they appear, and bound by no budget."""

import re
from dataclasses import replace
from functools import reduce
from itertools import count, islice

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.library import Definition, Shelf, check_slip, find
from bot.core.stored import Rules
from bot.core.table import Character, Who
from bot.core.validity import MAX_SHEETS, check_cast
from bot.features.sheets.play import sketch
from bot.text.fields import Fields, checked_name, read_fields
from bot.text.gear import is_same, split_count
from bot.text.line import Line, key
from mechanics.refusal import Refusal, mending
from mechanics.sheet import without

_COPIES = re.compile(r"(?<!\S)(?:[x×] ?([0-9]+)|([0-9]+) ?[x×])(?![^\s,])")


_GEAR = re.compile(r"\bequipo ?:(?:.*,)?([^,]*)$")


class NpcsCreated(Event, kind="npcs-created"):
    shares = "made"
    first: Character
    made: tuple[Who, ...]
    rules: Rules
    # Whether it began as the library's, or as another of its name.
    is_copy: bool = False


class NpcsRemoved(Event, kind="npcs-removed"):
    shares = "removed"
    removed: tuple[Who, ...]


def create(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    line, copies = _counted(ctx, Line.read(text))
    if not 1 <= (1 if copies is None else copies) <= MAX_SHEETS:
        raise Refusal("npc-copies", limit=MAX_SHEETS)
    check_cast(ctx.table, copies or 1)
    with mending(lambda fix: f"x{copies} {fix}" if copies else fix):
        model, is_copy = _model(ctx, line)
    if copies or (is_copy and _twin(ctx, model.name)):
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


def _counted(ctx: Context, line: Line) -> tuple[Line, int | None]:
    """The line without its number of copies. Right after a thing's name, that may count it."""
    if found := _COPIES.search(line.body):
        gear = _GEAR.search(line.body, 0, found.start())
        if gear and not re.search("[0-9]", gear[1]):
            rest, count = Line.read(line.swap(*found.span())), found[1] or found[2]
            stacked = rest.swap(gear.start(1), gear.start(1), f" {count} ")
            raise Refusal("copies-or-stack", fixes=[f"x{count} {rest.typed}", stacked])
        return Line.read(line.swap(*found.span())), int(found[1] or found[2])
    name, copies = split_count(line)
    if copies and (copies > 1 or find(ctx.table.library, Shelf.NPC, name.body)):
        return Line.read(line.typed[len(name.body) - len(name.body.lstrip()) :]), copies
    return line, None


def described(ctx: Context, line: Line, model: Character | None = None) -> tuple[Character, Fields]:
    """Before any die of its creation. Copies are numbered, so its name need not be free."""
    game, alone = ctx.game, replace(ctx, table=replace(ctx.table, characters={}))
    fields = read_fields(line, game.vocabulary(None))
    return sketch(alone, game, fields, model), fields


def defined(ctx: Context, entry: Definition) -> tuple[Character, Fields]:
    with entry.read() as line:
        model, fields = described(ctx, line)
    return replace(model, notes=entry.notes), fields


def _model(ctx: Attempt, line: Line) -> tuple[Character, bool]:
    """With whether it is a copy: of the library's or, from a bare name, of one that is in play."""
    model, fields = described(ctx, line)
    _check_one(ctx, model.name)
    stem = re.sub(r" [0-9]+$", "", model.name)
    library, is_bare = ctx.table.library, len(fields.items) == 1
    if entry := find(library, Shelf.NPC, model.name) or find(library, Shelf.NPC, stem):
        own, own_fields = defined(ctx, entry)
        name = entry.name if is_same(entry.name, model.name) else model.name
        model, fields = replace(described(ctx, line, own)[0], name=name), own_fields
    elif is_bare and (twin := _twin(ctx, model.name)):
        unhurt = twin.sheet.faring_like(type(twin.sheet)())
        sheet = reduce(type(unhurt).refilled, unhurt.RESERVES, unhurt)
        notes = model.notes or twin.notes
        return replace(model, sheet=sheet, notes=notes, portrait=twin.portrait), True
    elif is_bare:
        check_slip(library, Shelf.NPC, line, (0, len(line.body)))
    return replace(model, sheet=ctx.game.begin(model.sheet, fields, ctx.dice)[0]), bool(entry)


def _check_one(ctx: Context, name: str) -> None:
    """`Goblin y Limo` and `1d3 limos` are no names."""
    others = key(name).split(" y ")[1:]
    is_list = any(split_count(Line.read(each))[1] for each in others)
    is_list = is_list or any(find(ctx.table.library, Shelf.NPC, each) for each in others)
    if is_list or re.match(r"[0-9]+d[0-9]* ", key(name)):
        raise Refusal("one-npc-a-line", text=name)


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
