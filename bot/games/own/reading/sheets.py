"""Read a sheet of a table's own game: `Mara fue9 des16 sigilo2 nivel5 pg38`."""

from bot.core.games import AnyGame
from bot.core.registry import System
from bot.games.own.reading.names import roll_names
from bot.games.own.reading.things import THING
from bot.grammar.holes import Nested
from bot.grammar.vocabulary import Names
from bot.reading.sheets import SheetDialect
from mechanics.own.sheet import OwnSheet


class OwnSheets(SheetDialect):
    thing = Nested(THING)

    def names(self, game: AnyGame, sheet: OwnSheet) -> Names:
        return roll_names(game.rules)


SHEETS = OwnSheets(System.OWN)
