"""A table's own Locura lists: random tables of its library that are named like the book's."""

import re
from dataclasses import replace

from bot.core.library import Definition, Library, Shelf, find
from bot.features.random_tables.play import draw_row
from bot.games.d6.lines.words import AFFLICTIONS
from bot.text.fields import MAX_NAME
from bot.text.line import key
from mechanics.d6.madness import Row, Tier, draw_from_the_book
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import Dice
from mechanics.refusal import Refusal

# It stands on a sheet, in a line with others.
MAX_AFFLICTION = 80

_TIER = re.compile(
    rf"(?:(?:tira|pasa|sigue|va)r? (?:en|a) )?(?:la )?"
    rf"(?:tabla )?(?:(?:de )?locura )?({'|'.join(Tier)})"
)
# As the book writes a choice: «Paranoia o Fobia».
_EITHER = re.compile(rf"(.{{1,{MAX_NAME}}}) [ou] (.{{1,{MAX_NAME}}})")


def _tier_of(text: str) -> Tier | None:
    return Tier(found[1]) if (found := _TIER.fullmatch(key(text))) else None


def adopt(table: Definition) -> Definition:
    if (tier := _tier_of(table.name)) is None:
        return table
    wording = f"{table.wording};"
    for band in table.table.bands:
        after = _tier_of(band.result.text)
        wording = (
            wording.replace(f"{band.result.text};", f"Locura {after};")
            if after and band.result.links
            else wording
        )
        if after and [*Tier].index(after) <= [*Tier].index(tier):
            raise Refusal("madness-leads-back", tier=tier)
        if len(band.result.text) > MAX_AFFLICTION:
            raise Refusal("madness-too-long", text=band.result.text, limit=MAX_AFFLICTION)
    return replace(table, name=f"Locura {tier}", wording=wording[:-1])


def draw(library: Library, tier: Tier, dice: Dice) -> tuple[int, Row]:
    if (own := find(library, Shelf.TABLE, f"locura {tier}")) is None:
        return draw_from_the_book(tier, dice)
    faces, row = own.table.draw(dice)
    total = own.table.die.total(faces)
    if after := _tier_of(row.text):
        return total, after
    text = draw_row(library, row, dice).text[:MAX_LENGTH].strip()
    pair = _EITHER.fullmatch(text)
    options = pair.groups() if pair and pair[2][0].isupper() else (text,)
    return total, tuple(AFFLICTIONS.get(key(each), each) for each in options)
