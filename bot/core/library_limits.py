"""What a library must meet as a whole: its size, and tables that do not lead on without end."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from bot.core.library import MAX_DEFINITIONS, Definition, Library, Shelf, TableIndex, shelved
from mechanics.refusal import Refusal

# The tables that one roll may go through.
MAX_DRAWS = 20
# The characters of all its tables.
MAX_TABLES_LENGTH = 8_000_000


def check_library(library: Library, before: Library | None = None) -> None:
    """Refuse a library that is too large, or whose tables lead on too far or in a loop.

    `before` is the sound library that it came from, if any.
    """
    if len(library) > MAX_DEFINITIONS:
        raise Refusal("library-limit", limit=MAX_DEFINITIONS)
    tables = shelved(library, Shelf.TABLE)
    if before and shelved(before, Shelf.TABLE) == tables:
        return

    if sum(table.length for table in tables) > MAX_TABLES_LENGTH:
        raise Refusal("library-size", limit=MAX_TABLES_LENGTH)

    index = TableIndex(library)
    try:
        # Going by stems builds no row. It may take two tables for one, so it can only acquit.
        by_stem = index.by_stem.items()
        _check_draws({stem: ";".join(t.links for t in alike.values()) for stem, alike in by_stem})
    except Refusal:
        _check_draws({table.name: _links_by_name(table, index) for table in tables})


def _links_by_name(table: Definition, index: TableIndex) -> str:
    """Return a table's links, with the name of each table that they find in place of its stem."""
    if not table.links:
        return ""
    rows = [filter(None, map(index.find, band.result.links)) for band in table.table.bands]
    return ";".join(",".join(found.name for found in row) for row in rows)


def _check_draws(links: Mapping[str, str]) -> None:
    """Follow each table's links, which are written as in `Definition.links`."""
    # A link to a missing table leads nowhere.
    names = links.keys() - {""}
    leads = {name: names.intersection(links[name].replace(",", ";").split(";")) for name in links}
    try:
        deepest_first = list(TopologicalSorter(leads).static_order())
    except CycleError as error:
        raise Refusal("table-loop", names=error.args[1][:0:-1]) from None

    draws = dict.fromkeys(names, 1)
    for name in filter(leads.get, deepest_first):
        for row in links[name].split(";"):
            through_row = 1 + sum([draws.get(link, 0) for link in row.split(",")])
            draws[name] = max(draws.get(name, 1), through_row)
        if draws[name] > MAX_DRAWS:
            raise Refusal("table-draws", name=name, limit=MAX_DRAWS)
