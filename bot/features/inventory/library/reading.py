"""Read the lines of `/biblioteca`: a shelf's word, and then an entry or its name."""

from dataclasses import replace

from bot.core import library
from bot.core.context import Context
from bot.core.library import Definition, Shelf
from bot.features.inventory.library.published import Source
from bot.features.inventory.library.scenes import read_scene
from bot.grammar.spelling import near_spellings
from bot.reading.entries import checked_entry_name, read_entry
from bot.reading.finding_grids import is_markdown
from bot.reading.near_entries import likely
from bot.reading.random_tables import split_table
from bot.reading.shelves import shelves_of
from bot.reading.table_rows import split_note
from bot.text.line import key, tidy
from bot.text.words import codes
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal, rewriting_fixes

_USUAL_SHELVES = (Shelf.THING, Shelf.NPC, Shelf.TABLE)


def shelves(ctx: Context) -> list[Shelf]:
    """Return the shelves that the actor may look at."""
    return [shelf for shelf in shelves_of(ctx.game) if ctx.is_gm or not shelf.is_secret]


def typed(ctx: Context, text: str) -> Definition:
    """Return the entry that a line saves. What it leaves unsaid stays as the library has it."""
    ctx.require_gm()
    word, rest = _first_word(text)
    if kind := codes("library.kind").get(word):
        word, rest = kind, text
    if word not in codes("library.shelf"):
        fixes = [Fix(f"{near} {rest}", "spelling", near) for near in near_spellings(word, Shelf)]
        fixes = fixes or [Fix(f"{shelf} {text}", "with", shelf) for shelf in _USUAL_SHELVES]
        raise Refusal("which-shelf", all=[shelf.value for shelf in shelves(ctx)], fixes=fixes)

    shelf = Shelf(codes("library.shelf")[word])
    if shelf.has_steps:
        name, _, steps = rest.partition(":")
        scene = read_scene(ctx.game, shelf, name, steps)
        return replace(scene, notes=ctx.table.library.get(scene.slot, scene).notes)
    if shelf is Shelf.TABLE:
        _, rows, _ = split_table(rest)
        _, note = split_note(rows)
        if note and not is_markdown(rows):
            raise Refusal("table-description")
    with rewriting_fixes(lambda fix: f"{shelf} {fix}"):
        return read_entry(ctx.game, shelf, rest, held=ctx.table.library)


def pasted_table(text: str) -> Source | None:
    """Return the rows of a line that saves a table, if they are on lines of their own."""
    if "\n" not in text:
        return None
    word, rest = _first_word(text)
    if codes("library.shelf").get(word) != Shelf.TABLE:
        return None
    name, rows, notes = split_table(rest)
    return Source(rows, checked_entry_name(name), is_pasted=True, notes=notes)


def _first_word(text: str) -> tuple[str, str]:
    """Return a text's first word, folded, and what follows it and its colon."""
    text = text.lstrip()
    word = next(iter(text[:MAX_LENGTH].replace(":", " ").split()), "")
    return key(word), text[len(word) :].lstrip().removeprefix(":").lstrip()


def _scope_of(ctx: Context, text: str) -> tuple[list[Shelf], str]:
    """Return the shelves that a text asks about, of those that the actor may read, and its rest."""
    word, rest = _first_word(tidy(text))
    if asked := codes("library.shelf").get(word):
        return [shelf for shelf in shelves(ctx) if shelf == asked], rest
    return shelves(ctx), text


def named(ctx: Context, text: str) -> list[Definition]:
    """Return the entries with just that name. «Tabla de surf» may be a thing."""
    for among, name in _scope_of(ctx, text), (shelves(ctx), text):
        found = [library.find(ctx.game.library, shelf, name) for shelf in among]
        if any(found):
            return [entry for entry in found if entry]
    return []


def search(ctx: Context, text: str) -> list[Definition]:
    """Return the entries with a word that so begins."""
    return library.search(ctx.game.library, *_scope_of(ctx, text))


def to_remove(ctx: Context, text: str) -> Definition:
    """Return the one entry that a line of `/biblioteca quitar` names."""
    ctx.require_gm()
    found = named(ctx, text)
    if not found:
        raise not_found(ctx, text)
    if len(found) > 1:
        raise Refusal("which-definition", fixes=[called(entry) for entry in found])
    return found[0]


def not_found(ctx: Context, text: str) -> Refusal:
    """Return the refusal of a text that names no entry, with those that it may mean."""
    fixes = likely(ctx.game.library, *_scope_of(ctx, text))
    return Refusal("no-such-definition", text=text, fixes=fixes)


def called(entry: Definition) -> str:
    """Return what names an entry and no other: `objeto Poción`."""
    return f"{entry.shelf} {entry.name}"
