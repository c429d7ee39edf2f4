"""The shelves of La Fantasía Final, tribes and professions, which are parts of its sheets."""

from typing import ClassVar

from bot.core.adventures import StepKind
from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.validity import check_sheet
from bot.games.fantasia.inventory import with_trait
from bot.games.fantasia.reading import origins
from bot.grammar.terms import Reading
from bot.reading.shelves import Meaning, ShelfDialect
from mechanics.fantasia.traits import Role


class FantasiaShelves(ShelfDialect):
    steps: ClassVar = {StepKind.LEVEL: None}

    def meaning(self, game: AnyGame, shelf: Shelf, reading: Reading) -> Meaning:
        role = Role(shelf)
        trait = origins.typed_trait(reading, role)
        sheet = with_trait(game.blank, trait)
        sheet = game.schema.with_numbers(sheet, origins.typed_dice(reading), is_new=True)

        by_level = {}
        for level, part in origins.parts_by_level(reading):
            sheet = equip(game, sheet, origins.orders_of(part, role, game, sheet))
            by_level[level] = sheet
        check_sheet(game, sheet)
        return Meaning(trait.name, by_level.pop(1), later=by_level)


SHELVES = FantasiaShelves()
