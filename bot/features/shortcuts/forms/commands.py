"""Say which grammar each command reads. That gives it its form, its autocomplete and its usage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from bot.core.context import Context
from bot.core.game_parts import Combat
from bot.core.games import own_game
from bot.core.library import Shelf, shelved
from bot.core.registry import System, part_of
from bot.core.table import Character
from bot.features.dice.requests import reading as requests
from bot.features.inventory.gear.reading import HELD, REMOVAL, equipment_grammar
from bot.features.inventory.shop.reading import grammar_of
from bot.features.resources.adjustments.reading import ADJUSTMENT
from bot.gateway.syntax import SOURCES, Syntax
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import HOLES, Found
from bot.grammar.new_names import NewName
from bot.grammar.terms import Term
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading import attacks, corrections, sheets, things
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.settings import settings_grammar
from bot.reading.shelves import entry_grammar, shelves_of
from bot.reading.table_rolls import TABLE_ROLL
from bot.reading.targets import BARE_TARGET
from mechanics.things import Thing


class GameForms:
    """What one game adds to the forms."""

    def syntaxes(self) -> Mapping[str, Sequence[Syntax]]:
        """Return the lines of the commands that only this game has, or takes its own way."""
        return {}

    def thing_terms(self, thing: Thing) -> list[Term]:
        """Return the terms for what only this game's things have."""
        return []


def game_forms(game: str) -> GameForms:
    found: GameForms = part_of(game, "forms")
    return found


class _TableName(NewName):
    """All that comes before the colon."""

    def read(self, source: Source, at: int) -> Found:
        texts = [*(token.text for token in source.line.tokens), ":"]
        return [(source.line.text(at, texts.index(":")), texts.index(":"))] if at == 0 else ()


# A random table's rows have a reader of their own, so this only puts them after its name.
TABLE = Grammar(
    "table",
    [Slot("table-form.name", subject=True, opens=True, needs="rows"), Slot("table-form.rows")],
    holes=HOLES | {"name": _TableName()},
    between="",
)


def attack_syntax(game: str, is_use: bool = False) -> Syntax:
    """Return the line of an attack or, with `is_use`, of a thing's use."""
    own = attacks.dialect(game).grammar
    return Syntax(
        [attacks.USE, own] if is_use else [own],
        names=lambda ctx, attacker: attacks.attack_names(ctx, attacker, is_use),
    )


def equipment_syntax(game: str) -> Syntax:
    """Return the line of `/equipo poner`, whose form is for one thing."""
    one, whole = things.dialect(game).grammar, equipment_grammar(game)
    # It knows the command's other slots, so that `Carta a Elena` is written in quotes.
    others = [slot for slot in whole.slots if not slot.subject]
    return Syntax([replace(one, holes={**whole.holes, **one.holes}).with_slots(*others), whole])


def _roll(command: System, game: System, *more: Grammar, option: str = "") -> Syntax:
    """Return a roll's line: the test of the table's game, or plain dice."""
    own = [g for g in roll_grammars(Setting(command, game)) if g.name.startswith(f"{game}.")]
    return Syntax(
        [*own, *more], shelves=dict.fromkeys(["table", "table.rolled"], Shelf.TABLE), option=option
    )


def _request(game: System) -> Syntax:
    """Return a request's line, in which luck is left for each player to add."""
    every = roll_grammars(Setting(game, game), requests.SLOTS)
    unlucky = [replace(g, slots=[slot for slot in g.slots if slot.name != "luck"]) for g in every]
    return Syntax(unlucky, is_gms=True, names=lambda *_: {"own": Vocabulary.of(())})


def _entry(game: System, shelf: Shelf) -> Syntax:
    if shelf is Shelf.TABLE:
        return Syntax([TABLE], lead=shelf.value, is_gms=True, has_comment=True)
    return Syntax([entry_grammar(game, shelf)], lead=shelf.value, is_gms=True)


def _wares(ctx: Context, buyer: Character | None) -> Names:
    things = shelved(ctx.table.library, Shelf.THING)
    return {"gear.ware": Vocabulary.of([each.name for each in things if each.price])}


@cache
def _syntaxes(kind: str) -> Mapping[str, Sequence[Syntax]]:
    game, sheet = System(kind), sheets.dialect(kind)
    single = {
        "tirar": _roll(System.D6, game, TABLE_ROLL),
        "chequeo": _roll(System.FANTASIA, System.FANTASIA, TABLE_ROLL),
        "pedir": _request(game),
        "opuesto": _roll(game, game),
        "probabilidad": _roll(game, game),
        "macro guardar": _roll(game, game, option="tirada"),
        "corregir": Syntax([corrections.dialect(game).grammar]),
        "ajustar": Syntax([ADJUSTMENT.with_slots(BARE_TARGET)]),
        "ficha crear": Syntax([sheet.grammars.new]),
        "ficha editar": Syntax([sheet.grammars.edit]),
        "pnj crear": Syntax([sheet.grammars.npc], is_gms=True, shelves={"sheet.name": Shelf.NPC}),
        "mesa ajustes": Syntax([settings_grammar(game)], is_gms=True),
    }
    if isinstance(own_game(game), Combat):
        single |= {"atacar": attack_syntax(game), "usar": attack_syntax(game, is_use=True)}
    if own_game(game).has_gear:
        single |= {
            "equipo poner": equipment_syntax(game),
            "equipo quitar": Syntax([REMOVAL]),
            "equipo dar": Syntax([HELD]),
            "comprar": Syntax([grammar_of(own_game(game))], names=_wares),
        }
    if sheet.upgrade:
        single["mejorar"] = Syntax([sheet.upgrade])
    return {
        **{command: [syntax] for command, syntax in single.items()},
        "biblioteca guardar": [_entry(game, shelf) for shelf in shelves_of(own_game(game))],
        **game_forms(game).syntaxes(),
    }


SOURCES.append(_syntaxes)
