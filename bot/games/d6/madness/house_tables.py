"""A table's own Locura lists: random tables of its library that are named like the book's."""

from collections.abc import Callable

from bot.core.library import Library, Shelf, find
from bot.features.dice.random_tables.play import draw_row
from mechanics.d6.madness import Row, Tier, draw_from_the_book
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import Dice

# It stands on a sheet, in a line with others.
MAX_AFFLICTION = 80

# Returns the afflictions that a result offers, with the book's own by their codes.
AfflictionsIn = Callable[[str], tuple[str, ...]]


def table_name(tier: Tier) -> str:
    """Return the name that a Locura list is stored under, and that a row leads to it by."""
    return f"Locura {tier}"


def draw(
    library: Library, afflictions_in: AfflictionsIn, tier: Tier, dice: Dice
) -> tuple[int, Row]:
    """Return the total that is rolled on a list, and its afflictions or the list that follows."""
    if (own := find(library, Shelf.TABLE, table_name(tier))) is None:
        return draw_from_the_book(tier, dice)

    faces, row = own.table.draw(dice)
    total = own.table.die.total(faces)
    for after in Tier:
        if row.pieces == (table_name(after),):
            return total, after
    return total, afflictions_in(draw_row(library, row, dice).text[:MAX_LENGTH].strip())
