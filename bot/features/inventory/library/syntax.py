"""The kinds of line that `/biblioteca guardar` takes, one for each shelf."""

from dataclasses import replace

from bot.core.games import default_game
from bot.core.library import Shelf
from bot.core.registry import System
from bot.gateway.syntax import Syntax
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.reading.encounters import NameBeforeColon
from bot.reading.shelves import entry_grammar, shelves_of

# A random table's rows have a reader of their own, so this only puts them after its name.
TABLE = Grammar(
    "table",
    [Slot("table-form.name", subject=True, opens=True, needs="rows"), Slot("table-form.rows")],
    holes=HOLES | {"name": NameBeforeColon()},
    between="",
)
SCENE = replace(
    TABLE,
    name="scene",
    slots=[Slot("scene.name", subject=True, opens=True, needs="steps"), Slot("scene.steps")],
)


def _shelf_syntax(game: System, shelf: Shelf) -> Syntax:
    if shelf.has_steps:
        return Syntax([SCENE], lead=shelf.value, is_gms=True)
    if shelf is Shelf.TABLE:
        return Syntax([TABLE], lead=shelf.value, is_gms=True, has_comment=True)
    return Syntax([entry_grammar(game, shelf)], lead=shelf.value, is_gms=True)


def entry_syntax(game: System) -> list[Syntax]:
    return [_shelf_syntax(game, shelf) for shelf in shelves_of(default_game(game))]
