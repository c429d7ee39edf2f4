"""The fields that a table's own game adds to a sheet's file: its things."""

from bot.core.games import AnyGame
from bot.features.characters.sheet_files.effects import Json, unless_empty
from bot.features.characters.sheet_files.format import (
    DETAILS,
    Fields,
    SheetFiles,
    read_details,
    spellings_on,
    write_details,
)
from bot.games.own.inventory import put
from bot.games.own.reading.things import checked_damage, spellings_of
from bot.text.documents import Node
from bot.text.line import key
from mechanics.own.formulas import names_in, read_formula
from mechanics.own.sheet import Gear, OwnSheet
from mechanics.refusal import Refusal


class OwnFiles(SheetFiles):
    def write(self, sheet: OwnSheet) -> Json:
        return {"objetos": [*map(_write_gear, sheet.things.values())]}

    def read(self, fields: Fields, game: AnyGame, sheet: OwnSheet) -> OwnSheet:
        for count, node in enumerate(fields["objetos"].items(), 1):
            sheet = put(sheet, _read_gear(node, game, sheet))
            if len(sheet.things) < count:
                raise node.fault(Refusal("file-repeated"))
        return sheet


def _write_gear(gear: Gear) -> Json:
    fields = unless_empty(
        modificadores=dict(gear.modifiers),
        con=list(gear.scores),
        bono=gear.bonus,
        dano=gear.damage,
        sin_poner=gear.is_spare,
    )
    return {"nombre": gear.name, **fields, **write_details(gear)}


def _read_gear(node: Node, game: AnyGame, sheet: OwnSheet) -> Gear:
    fields = node.fields("nombre", "modificadores", "con", "bono", "dano", "sin_poner", *DETAILS)
    codes = {key(text): str(code) for text, code in spellings_of(game.rules.numbers.values())}
    damage = fields["dano"].text()
    with fields["dano"].blamed():
        for name in names_in(read_formula(damage and checked_damage(damage))):
            game.rules.find(name)
    return Gear(
        name=fields["nombre"].name(),
        modifiers=fields["modificadores"].numbers(codes),
        scores=tuple(each.choice(codes) for each in fields["con"].items()),
        bonus=fields["bono"].number(default=0),
        damage=damage,
        is_spare=fields["sin_poner"].flag(),
        **read_details(fields, spellings_on(game, sheet)),
    )


FILES = OwnFiles()
