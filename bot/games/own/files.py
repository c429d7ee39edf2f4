"""The fields that a table's own game adds to a sheet's file: its things."""

from collections.abc import Mapping
from dataclasses import replace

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
from bot.games.own.inventory import gear_in_sight, put
from bot.games.own.reading.things import checked_damage, spellings_of
from bot.text.documents import Node
from bot.text.line import key
from mechanics.own.formulas import name_key, names_in, read_formula
from mechanics.own.sheet import Gear, OwnSheet
from mechanics.refusal import Refusal
from mechanics.sheet import without


class OwnFiles(SheetFiles):
    def write(self, sheet: OwnSheet) -> Json:
        return {"objetos": [*map(_write_gear, sheet.things.values())]}

    def read(self, fields: Fields, game: AnyGame, sheet: OwnSheet) -> OwnSheet:
        for count, node in enumerate(fields["objetos"].items(), 1):
            sheet = put(sheet, _read_gear(node, game, sheet))
            if len(sheet.things) < count:
                raise node.fault(Refusal("file-repeated"))
        return sheet

    def left_out(self, game: AnyGame, sheet: OwnSheet) -> list[str]:
        scores, fixed = self._kept_numbers(game, sheet)
        spent = [code for code, pool in sheet.pools.items() if pool.used]
        shown = game.in_sight(sheet)
        names = [
            *scores,
            *fixed,
            *without(dict.fromkeys(spent), *sheet.pool_specs),
            *(gear.name for slot, gear in sheet.things.items() if gear != shown.things[slot]),
            *(
                each.name
                for slot, each in sheet.conditions.items()
                if each != shown.conditions[slot]
            ),
        ]
        return list(dict.fromkeys(names))

    def with_left_out(self, game: AnyGame, sheet: OwnSheet, before: OwnSheet) -> OwnSheet:
        scores, fixed = self._kept_numbers(game, before)
        things = dict(sheet.things)
        for slot in things.keys() & before.things.keys():
            things[slot] = _with_unseen_parts(game, things[slot], before.things[slot])
        return replace(
            sheet, scores={**scores, **sheet.scores}, fixed={**fixed, **sheet.fixed}, things=things
        )

    def _kept_numbers(
        self, game: AnyGame, sheet: OwnSheet
    ) -> tuple[Mapping[str, int], Mapping[str, int]]:
        """Return the scores, and the fixed values, that the rules no longer ask for."""
        scores = without(sheet.scores, *self.attributes(game))
        return scores, without(sheet.fixed, *game.schema.fixable_codes)


def _with_unseen_parts(game: AnyGame, gear: Gear, before: Gear) -> Gear:
    """Return a file's thing, with the whole of each part that the file has left as it was."""
    shown = gear_in_sight(game.rules, before)
    unseen = {c: n for c, n in before.modifiers.items() if name_key(c) not in game.rules.spellings}
    return replace(
        gear,
        modifiers={**unseen, **gear.modifiers},
        scores=before.scores if gear.scores == shown.scores else gear.scores,
        damage=before.damage if gear.damage == shown.damage else gear.damage,
        against=before.against if gear.against == shown.against else gear.against,
        effect=before.effect if gear.effect == shown.effect else gear.effect,
    )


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
