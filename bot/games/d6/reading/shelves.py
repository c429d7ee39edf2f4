"""The shelves of Sistema D6: house dotes, horrors, and tables that stand for the Locura lists."""

from dataclasses import replace
from typing import ClassVar

from bot.core.adventures import StepKind
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.random_tables import Row, Rows
from bot.games.d6.madness.house_tables import MAX_AFFLICTION, table_name
from bot.games.d6.reading import horror
from bot.grammar.grammar import Grammar
from bot.grammar.terms import Reading
from bot.reading.shelves import Meaning, ShelfDialect, StepLine
from bot.reading.table_rows import write_row
from bot.reading.targets import target_names
from bot.text.line import key
from bot.text.names import MAX_NAME
from bot.text.words import codes, phrases, word_set
from mechanics.d6.madness import Tier
from mechanics.refusal import Refusal


def _read_horror_step(ctx: Context, line: str) -> Reading:
    return horror.read_horror(line, ctx.table.library, target_names(ctx))[0]


class D6Shelves(ShelfDialect):
    steps: ClassVar = {StepKind.HORROR: StepLine(lambda _: [horror.HORROR], _read_horror_step)}

    def grammar(self, system: str, shelf: Shelf) -> Grammar:
        return horror.DEFINITION if shelf is Shelf.HORROR else super().grammar(system, shelf)

    def meaning(self, game: AnyGame, shelf: Shelf, reading: Reading) -> Meaning:
        if shelf is not Shelf.HORROR:
            return super().meaning(game, shelf, reading)
        terror = horror.defined_terror(reading)
        added = f"{terror.own:+}" if terror.own else ""
        return Meaning(terror.name, game.blank, f"{terror.dice}d{added}")

    def adopted(self, name: str, table: Rows) -> tuple[str, Rows]:
        if (tier := _tier_of(name)) is None:
            return name, table
        bands = [replace(band, result=_madness_row(band.result, tier)) for band in table.bands]
        return table_name(tier), replace(table, bands=bands)


def _madness_row(row: Row, tier: Tier) -> Row:
    """Return a row of a Locura list. One that leads to another list is just that list's name."""
    text = write_row(Row(row.pieces))
    if len(text) > MAX_AFFLICTION:
        raise Refusal("madness-too-long", text=text, limit=MAX_AFFLICTION)
    if (after := _tier_of(text)) is None:
        return row
    if [*Tier].index(after) <= [*Tier].index(tier):
        raise Refusal("madness-leads-back", tier=tier)
    return replace(row, pieces=(table_name(after),))


def _tier_of(text: str) -> Tier | None:
    """Return the Locura list that a text names, as `tira en Locura aguda` does, or None."""
    lead, _, last = key(text).rpartition(" ")
    return Tier(last) if last in tuple(Tier) and lead in word_set("table.to-madness") else None


def afflictions_in(result: str) -> tuple[str, ...]:
    """Return the affliction of a result, or the two of «Paranoia o Fobia». The book's are codes."""
    options = [result]
    for word in phrases("table.either"):
        first, _, second = result.rpartition(f" {word} ")
        if first and second[:1].isupper() and max(len(first), len(second)) <= MAX_NAME:
            options = [first, second]
    return tuple(codes("d6-sheet.affliction").get(key(option), option) for option in options)


SHELVES = D6Shelves()
