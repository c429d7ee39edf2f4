"""Read a published file or a pasted text into entries, and say what was left out and why."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain, filterfalse, pairwise

from bot.core.games import AnyGame
from bot.core.library import MAX_DEFINITIONS, Definition, Shelf
from bot.features.inventory.library import price_lists
from bot.reading.entries import checked_entry_name, table_entry
from bot.reading.finding_grids import find_grids
from bot.reading.grids import Grid
from bot.reading.published_tables import (
    is_numbered,
    name_of,
    names_die,
    numbered_by_weight,
    plain_name,
    read_grid,
    split_by_column,
    tables_in,
)
from bot.text.line import key
from bot.text.names import MAX_NAME
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

# The random tables of one file.
MAX_TABLES = 100
# Leaves room in a name for the number that tells it from another.
_NAME_ROOM = MAX_NAME - 4


class Switch(StrEnum):
    """Another way to read a source, which a tap turns on or off."""

    # Each column of results is a table.
    COLUMNS = "columns"
    # Its only grid is a price list though nothing says so, or a table though it seems one.
    PRICES = "prices"
    TABLE = "table"
    # A column of numbers says how likely each row is.
    WEIGHTS = "weights"
    # A numbered list is a table though it names no die.
    NUMBERED = "numbered"


@dataclass(frozen=True)
class Source:
    """A published text, with what the GM has chosen about it."""

    text: str
    # That of its file, or the one that was typed above a pasted text.
    name: str
    is_csv: bool = False
    is_pasted: bool = False
    notes: str = ""
    # By the fields of a price list.
    chosen: Mapping[str, str] = field(default_factory=dict)
    switches: frozenset[Switch] = frozenset()


@dataclass
class Material:
    """What a source was understood to hold."""

    entries: list[Definition] = field(default_factory=list)
    # Why each table or row that is left out could not be read.
    problems: list[Refusal] = field(default_factory=list)
    # The names of the tables and lists that have neither a die nor prices.
    skipped: list[str] = field(default_factory=list)
    # For each field of a price list, what it may be and what it is.
    options: dict[str, list[str]] = field(default_factory=dict)
    chosen: dict[str, str] = field(default_factory=dict)
    # The coins that were changed into the chosen one, and whether a description was cut short.
    rates: Sequence[str] = ()
    is_clipped: bool = False
    # Those that would change what it holds.
    switches: set[Switch] = field(default_factory=set)


def read_material(game: AnyGame, source: Source) -> Material:
    """Return the random tables and the priced things of a source."""
    grids = [grid for grid in find_grids(source.text, source.name, source.is_csv) if grid.rows]
    if not all(grid.is_bare for grid in grids):
        grids = [grid for grid in grids if not grid.is_bare or names_die(grid)]
    if not grids:
        raise Refusal("published-nothing")
    _check_titled(grids)

    material = Material(switches=set(source.switches))
    priced = list(filter(_has_prices, grids))
    if len(grids) == 1 and grids[0].width > 1:
        other_kind = Switch.TABLE if priced else Switch.PRICES
        material.switches.add(other_kind)
        if other_kind in source.switches:
            priced = [] if priced else grids
    others = [grid for grid in grids if grid not in priced]
    # Among tables that say what they are, one that does not is part of the book's text.
    if priced or any(map(names_die, others)):
        text = list(filterfalse(names_die, others))
        if Switch.NUMBERED in source.switches:
            text = list(filterfalse(is_numbered, text))
        elif any(map(is_numbered, text)):
            material.switches.add(Switch.NUMBERED)
        others = [grid for grid in others if grid not in text]
        taken = set(map(name_of, [*priced, *others]))
        material.skipped = [name for name in map(name_of, text) if name not in taken]
    _add_tables(material, game, source, others)
    if priced:
        _add_wares(material, game, source, priced)
    return material


def _check_titled(grids: Sequence[Grid]) -> None:
    """Refuse groups of bare lines, whose first line may be a title or a row."""
    for before, grid in pairwise(grids):
        if grid.is_bare and not grid.caption and grid.headings == before.headings:
            raise Refusal("published-groups", text=grid.first_cells[0][:MAX_NAME])


def _has_prices(grid: Grid) -> bool:
    return bool(price_lists.matched_columns(grid, {})["price"]) and not names_die(grid)


def _add_tables(material: Material, game: AnyGame, source: Source, grids: list[Grid]) -> None:
    if Switch.WEIGHTS in source.switches:
        grids = [table for grid in grids for table in numbered_by_weight(grid)]
    tables = [table for grid in grids for table in tables_in(grid)]
    columns = [column for table in tables for column in split_by_column(table)]
    if len(columns) > len(tables):
        material.switches.add(Switch.COLUMNS)
    if Switch.COLUMNS in source.switches:
        tables = columns
    if len(tables) > MAX_TABLES:
        raise Refusal("published-tables", limit=MAX_TABLES)

    for table, name in zip(tables, _names_of(tables, source), strict=True):
        try:
            entry = table_entry(game, checked_entry_name(name), read_grid(table))
        except Refusal as problem:
            material.problems.append(Refusal("published-table", name=name, problem=problem))
            if problem.reason == "table-weights" and numbered_by_weight(table) != [table]:
                material.switches.add(Switch.WEIGHTS)
        else:
            was = game.library.get(entry.slot, entry)
            material.entries.append(replace(entry, notes=source.notes or was.notes))


def _names_of(tables: Sequence[Grid], source: Source) -> list[str]:
    """Return a different name for each table. Namesakes go by what else stands above them."""
    if source.is_pasted and len(tables) == 1:
        return [source.name]
    own_names = [name_of(table) or plain_name(source.name) for table in tables]
    names = []
    used: Counter[str] = Counter()
    for table, name in zip(tables, own_names, strict=True):
        neighbours = [each for each in tables if each.headings == table.headings]
        is_shared = own_names.count(name) > 1
        if is_shared and len(neighbours) > 1 and len(table.titles) == 2:
            name = table.titles[1]
        elif is_shared and len(table.headings) > 1:
            name = f"{name} {name_of(Grid([], headings=table.headings[:-1]))}"
        name = plain_name(name[:_NAME_ROOM]) or Shelf.TABLE.title()
        used[key(name)] += 1
        count = used[key(name)]
        names.append(name if count == 1 else f"{name} {count}")
    return names


def _add_wares(material: Material, game: AnyGame, source: Source, grids: list[Grid]) -> None:
    grids = [part for grid in grids for part in price_lists.lists_in(grid)]
    matches = price_lists.matched_in_all(grids, source.chosen)
    wares = list(chain.from_iterable(map(price_lists.wares_of, grids, matches)))
    if len(wares) > MAX_DEFINITIONS:
        raise Refusal("library-limit", limit=MAX_DEFINITIONS)

    titles = list(dict.fromkeys(title for grid in grids for title in price_lists.titles_of(grid)))
    coin = source.chosen.get("coin") or price_lists.own_coin(wares)
    chosen = material.chosen = {**matches[0], "coin": coin}
    material.options = dict.fromkeys(chosen, titles)
    material.options["coin"] = price_lists.offered_coins(game, wares)
    if not (coin and chosen["name"] and chosen["price"]):
        return

    main, *others = price_lists.coins_in(wares) or [""]
    family = price_lists.coin_family(main)
    if {coin, *others}.intersection(family) - {main}:
        material.rates = family
    material.is_clipped = any(len(ware.notes) > MAX_LENGTH for ware in wares)
    slots = set()
    for ware in wares:
        try:
            entry = price_lists.ware_entry(game, ware, main, coin)
            if entry.slot in slots:
                raise Refusal("ware-repeated")
        except Refusal as problem:
            material.problems.append(
                Refusal("ware", number=ware.number, name=ware.name[:MAX_NAME], problem=problem)
            )
        else:
            slots.add(entry.slot)
            material.entries.append(entry)
