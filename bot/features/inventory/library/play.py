"""Writing the library, which only the GM does, and finding what may be read of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.library import Definition, Library
from bot.core.library_limits import check_library
from bot.text.line import fold, key
from mechanics.refusal import Refusal
from mechanics.sheet import without

_NAMED = 12


class Defined(Event, kind="defined"):
    definition: Definition
    was: Definition | None = None


class Undefined(Event, kind="undefined"):
    definition: Definition
    # The first few entries that name it.
    named_by: tuple[str, ...] = ()


class Proposed(Event, kind="library-proposed"):
    """What a file would add or replace, which waits for a tap."""

    added: tuple[Definition, ...]
    replacing: tuple[Definition, ...]
    unchanged: int


class Stocked(Event, kind="library-stocked"):
    added: int
    replaced: int = 0
    is_example: bool = False


def save(ctx: Attempt, entry: Definition) -> Result:
    ctx.require_gm()
    if entry == (was := ctx.table.library.get(entry.slot)):
        raise Refusal("nothing-changes")
    return _with(ctx, [entry], Defined(definition=entry, was=was))


def settle(ctx: Attempt, kept: Definition, answer: Definition) -> Result:
    """Put what the GM says that a kept entry means in its place. It may have another name."""
    ctx.require_gm()
    others = without(ctx.table.library, kept.slot)
    if ctx.table.library.get(kept.slot) != kept or answer.slot in others:
        raise Refusal("button-stale")
    table = replace(ctx.table, library=merged(others, [answer]))
    return Result(table, Defined(definition=answer, was=kept), Secrecy.GM_ONLY)


def remove(ctx: Attempt, entry: Definition) -> Result:
    ctx.require_gm()
    table = replace(ctx.table, library=without(ctx.table.library, entry.slot))
    users = islice(_naming(table.library, key(entry.name)), _NAMED)
    return Result(table, Undefined(definition=entry, named_by=(*users,)), Secrecy.GM_ONLY)


def _naming(held: Library, name: str) -> Iterator[str]:
    """Yield the names of the entries with a value in which a word begins with a folded name."""
    for entry in held.values():
        # The plain search builds no values, and nearly always settles it.
        if name in fold(entry.content or entry.wording):
            texts = [f" {fold(text)}" for text in entry.texts() if text != entry.name]
            if any(f" {name}" in text for text in texts):
                yield entry.name


def propose(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    ctx.require_gm()
    held = ctx.table.library
    check_library(merged(held, entries), held)
    new = [each for each in entries if held.get(each.slot) != each]
    if not new:
        raise Refusal("library-same")
    event = Proposed(
        added=tuple(each for each in new if each.slot not in held),
        replacing=tuple(each for each in new if each.slot in held),
        unchanged=len(entries) - len(new),
    )
    return Result(ctx.table, event, Secrecy.OWN)


def proposal(ctx: Context) -> Proposed:
    ctx.require_gm()
    return ctx.action.event_as(Proposed)


def accept(ctx: Attempt, proposed: Proposed) -> Result:
    """It replaces nothing that its card did not name."""
    ctx.require_gm()
    if any(each.slot in ctx.table.library for each in proposed.added):
        raise Refusal("library-moved")
    event = Stocked(added=len(proposed.added), replaced=len(proposed.replacing))
    return _with(ctx, [*proposed.added, *proposed.replacing], event)


def add_example(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    """Whatever the table has by the same name stays."""
    ctx.require_gm()
    if not (new := [each for each in entries if each.slot not in ctx.table.library]):
        raise Refusal("library-same")
    return _with(ctx, new, Stocked(added=len(new), is_example=True))


def merged(held: Library, entries: Iterable[Definition]) -> Library:
    return {**held, **{each.slot: each for each in entries}}


def _with(ctx: Attempt, entries: Iterable[Definition], event: Event) -> Result:
    table = replace(ctx.table, library=merged(ctx.table.library, entries))
    return Result(table, event, Secrecy.GM_ONLY)
