"""Change the library, which only the GM does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.core.adventures import MAX_LISTED, scenes_from
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.library import Definition, Library, Shelf, shelved
from bot.core.library_limits import check_library
from bot.features.inventory.library.hiding import hidden_as_held, reveal_named
from bot.text.line import fold, key
from mechanics.refusal import Refusal
from mechanics.sheet import without

_MOST_NAMED = 12


class Defined(Event, kind="defined"):
    """An entry was saved. `was` is the one that it replaced."""

    definition: Definition
    was: Definition | None = None


class Undefined(Event, kind="undefined"):
    """An entry was removed."""

    definition: Definition
    # The first few entries that name it.
    named_by: tuple[str, ...] = ()


class Proposed(Event, kind="library-proposed"):
    """What a file would add or replace, which waits for a tap."""

    added: tuple[Definition, ...]
    replacing: tuple[Definition, ...]
    unchanged: int


class Stocked(Event, kind="library-stocked"):
    """The entries of a file, or those of the example, were added."""

    added: int
    replaced: int = 0
    is_example: bool = False


def save(ctx: Attempt, entry: Definition) -> Result:
    """Add an entry, or replace the one of its name."""
    ctx.require_gm()
    return _put(ctx, hidden_as_held(entry, ctx.table.library))


def reveal(ctx: Attempt, slot: str) -> Result:
    """Let the players see a hidden entry, and use it by its name."""
    ctx.require_gm()
    if slot not in ctx.table.library:
        raise Refusal("button-stale")
    return _put(ctx, replace(ctx.table.library[slot], is_hidden=False))


def _put(ctx: Attempt, entry: Definition) -> Result:
    was = ctx.table.library.get(entry.slot)
    if entry == was:
        raise Refusal("nothing-changes")
    return _result(ctx, _merged(ctx.table.library, [entry]), Defined(definition=entry, was=was))


def settle(ctx: Attempt, kept: Definition, answer: Definition) -> Result:
    """Put what the GM says that a kept entry means in its place. It may have another name."""
    ctx.require_gm()
    others = without(ctx.table.library, kept.slot)
    if ctx.table.library.get(kept.slot) != kept or answer.slot in others:
        raise Refusal("button-stale")
    answer = replace(answer, is_hidden=kept.is_hidden and not answer.price)
    return _result(ctx, _merged(others, [answer]), Defined(definition=answer, was=kept))


def remove(ctx: Attempt, entry: Definition) -> Result:
    """Remove an entry, and tell which others name it."""
    ctx.require_gm()
    others = without(ctx.table.library, entry.slot)
    named_by = tuple(islice(_entries_naming(others, key(entry.name)), _MOST_NAMED))
    return _result(ctx, others, Undefined(definition=entry, named_by=named_by))


def _entries_naming(held: Library, name: str) -> Iterator[str]:
    """Yield the names of the entries with a value in which a word begins with a folded name."""
    for entry in held.values():
        # The plain search builds no values, and nearly always settles it.
        if name in fold(entry.content or entry.wording):
            texts = [f" {fold(text)}" for text in entry.texts() if text != entry.name]
            if any(f" {name}" in text for text in texts):
                yield entry.name


def propose(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    """Tell the GM what a file's entries would add and replace. Nothing changes yet."""
    event = changes_by(ctx, entries)
    if not (event.added or event.replacing):
        raise Refusal("library-same")
    return Result(ctx.table, event, Secrecy.OWN)


def changes_by(ctx: Context, entries: Sequence[Definition]) -> Proposed:
    """Return what some entries would add and replace, or refuse what the library cannot hold."""
    ctx.require_gm()
    held = ctx.table.library
    entries = [hidden_as_held(entry, held) for entry in entries]
    _check_scenes_are_free(held, entries)
    check_library(_merged(held, entries), held)
    new = [definition for definition in entries if held.get(definition.slot) != definition]
    return Proposed(
        added=tuple(definition for definition in new if definition.slot not in held),
        replacing=tuple(definition for definition in new if definition.slot in held),
        unchanged=len(entries) - len(new),
    )


def _check_scenes_are_free(held: Library, entries: Sequence[Definition]) -> None:
    """Refuse a file's adventure if one of its scenes would replace another adventure's."""
    brought = {entry.slot: entry for entry in entries}
    if not shelved(brought, Shelf.ADVENTURE):
        return
    others = [cover for cover in shelved(held, Shelf.ADVENTURE) if cover.slot not in brought]
    for cover in others[:MAX_LISTED]:
        scenes = scenes_from(held, cover)
        if names := [scene.name for scene in scenes if brought.get(scene.slot, scene) != scene]:
            raise Refusal("scenes-taken", name=cover.name, names=names)


def proposal(ctx: Context) -> Proposed:
    """Return what the context's card proposes."""
    ctx.require_gm()
    return ctx.action.event_as(Proposed)


def accept(ctx: Attempt, proposed: Proposed) -> Result:
    """Carry out a proposal. It replaces nothing that its card did not name."""
    ctx.require_gm()
    if any(definition.slot in ctx.table.library for definition in proposed.added):
        raise Refusal("library-moved")
    event = Stocked(added=len(proposed.added), replaced=len(proposed.replacing))
    entries = [*proposed.added, *proposed.replacing]
    return _result(ctx, _merged(ctx.table.library, entries), event)


def add_example(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    """Add the example's entries, but for those whose name the library already has."""
    ctx.require_gm()
    new = [definition for definition in entries if definition.slot not in ctx.table.library]
    if not new:
        raise Refusal("library-same")
    return _result(ctx, _merged(ctx.table.library, new), Stocked(added=len(new), is_example=True))


def _merged(held: Library, entries: Sequence[Definition]) -> Library:
    return reveal_named({**held, **{entry.slot: entry for entry in entries}}, entries)


def _result(ctx: Attempt, library: Library, event: Event) -> Result:
    return Result(replace(ctx.table, library=library), event, Secrecy.GM_ONLY)
