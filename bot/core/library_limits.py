"""What a library must meet as a whole: its size, and tables that do not lead on without end."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from bot.core.library import MAX_DEFINITIONS, Definition, Index, Library, Shelf, stem_of
from mechanics.refusal import Refusal

# The tables that one roll may go through.
MAX_DRAWS = 20


def check_library(library: Library, before: Library | None = None) -> None:
    """Refuse a library that is too large, or whose tables lead on too far or in a loop.

    `before` is the sound library that it came from, if any.
    """
    if len(library) > MAX_DEFINITIONS:
        raise Refusal("library-limit", limit=MAX_DEFINITIONS)
    tables = _tables(library)
    if before is not None and _tables(before) == tables:
        return None
    # Going by stems builds no row. It may take two tables for one, so it can only acquit.
    by_stem: dict[str, str] = defaultdict(str)
    for slot, entry in tables.items():
        by_stem[stem_of(slot.partition(" ")[2])] += f"{entry.links};"
    with suppress(Refusal):
        return _check_draws(dict(by_stem))
    return _check_draws(_exact_links(tables, set(by_stem)))


def _tables(library: Library) -> dict[str, Definition]:
    return {slot: entry for slot, entry in library.items() if entry.shelf is Shelf.TABLE}


def _exact_links(tables: Library, stems: set[str]) -> dict[str, str]:
    """Return each table's links by the names of the tables that they find."""
    find = cache(Index(tables, Shelf.TABLE).find)
    links = dict.fromkeys([entry.name for entry in tables.values()], "")
    for entry in tables.values():
        if not stems.isdisjoint(_names_in(entry.links)):
            rows = [filter(None, map(find, band.result.links)) for band in entry.table.bands]
            links[entry.name] = ";".join(",".join(each.name for each in row) for row in rows)
    return links


def _names_in(links: str) -> list[str]:
    return links.replace(",", ";").split(";")


def _check_draws(links: Mapping[str, str]) -> None:
    """Follow each table's links, which are written as in `Definition.links`."""
    names = set(links) - {""}
    draws: dict[str, int] = {}

    def count(path: list[str]) -> None:
        own = links[path[-1]]
        # A missing table leads nowhere.
        leads = names.intersection(_names_in(own))
        for name in sorted(leads.difference(draws)):
            if name in path:
                raise Refusal("table-loop", names=path[path.index(name) :])
            if len(path) == MAX_DRAWS:
                raise Refusal("table-draws", name=path[0], limit=MAX_DRAWS)
            if name not in draws:
                count([*path, name])
        most = _most_in_a_row(own, leads, draws)
        if most >= MAX_DRAWS:
            raise Refusal("table-draws", name=path[-1], limit=MAX_DRAWS)
        draws[path[-1]] = most + 1

    for name in links:
        if name not in draws:
            count([name])


def _most_in_a_row(links: str, leads: set[str], draws: Mapping[str, int]) -> int:
    """Return the most tables that any one row goes through."""
    if leads and "," in links:
        return max(sum([draws.get(name, 0) for name in row.split(",")]) for row in links.split(";"))
    return max(map(draws.__getitem__, leads), default=0)
