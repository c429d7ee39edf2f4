"""Writing the library, which only the GM does, and finding what may be read of it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.core import library
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.library import Definition, Library, Shelf
from bot.features.library import reading
from bot.text.line import fold, key, tidy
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


def save(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    entry = reading.typed(ctx, text)
    if entry == (was := ctx.table.library.get(entry.slot)):
        raise Refusal("nothing-changes")
    return _with(ctx, [entry], Defined(definition=entry, was=was))


def remove(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    if not (found := named(ctx, text)):
        raise not_found(ctx, text)
    if found[1:]:
        raise Refusal("which-definition", fixes=[*map(called, found)])
    table = replace(ctx.table, library=without(ctx.table.library, found[0].slot))
    users = islice(_naming(table.library, key(found[0].name)), _NAMED)
    return Result(table, Undefined(definition=found[0], named_by=(*users,)), Secrecy.GM_ONLY)


def _naming(held: Library, name: str) -> Iterator[str]:
    """Yield the names of the entries in which a word begins with a folded name."""
    word = re.compile(rf"\b{re.escape(name)}")
    for entry in held.values():
        terms = fold(entry.terms)
        # The plain search is many times faster, and nearly always settles it.
        if name in terms and word.search(terms):
            yield entry.name


def propose(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    ctx.require_gm()
    held = ctx.table.library
    library.check_library(merged(held, entries), held)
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


def _scope(ctx: Context, text: str) -> tuple[list[Shelf], str]:
    """The shelves that the actor may read and that a text names, if it does, and its rest."""
    shelf, rest = reading.split_shelf(tidy(text))
    return [each for each in reading.shelves(ctx) if shelf in (None, each)], rest


def named(ctx: Context, text: str) -> list[Definition]:
    """Those with just that name. «Tabla de surf» may be a thing."""
    for shelves, name in (_scope(ctx, text), (reading.shelves(ctx), text)):
        if found := [e for each in shelves if (e := library.find(ctx.table.library, each, name))]:
            return found
    return []


def search(ctx: Context, text: str) -> list[Definition]:
    return library.search(ctx.table.library, *_scope(ctx, text))


def not_found(ctx: Context, text: str) -> Refusal:
    likely = library.likely(ctx.table.library, *_scope(ctx, text))
    return Refusal("no-such-definition", text=text, fixes=likely)


def called(entry: Definition) -> str:
    return f"{entry.shelf} {entry.name}"


def readable(ctx: Context) -> dict[Shelf, int]:
    """How many entries each shelf has, of those that the actor may look at."""
    counts = Counter(each.shelf for each in ctx.table.library.values())
    return {shelf: counts[shelf] for shelf in reading.shelves(ctx) if counts[shelf]}
