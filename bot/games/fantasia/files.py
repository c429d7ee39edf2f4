"""The fields that La Fantasía Final adds to a sheet's file."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.features.characters.sheet_files.effects import Json, Spellings, unless_empty
from bot.features.characters.sheet_files.format import (
    DETAILS,
    Fields,
    SheetFiles,
    read_details,
    spellings_on,
    write_details,
)
from bot.games.fantasia.inventory import MAX_DAMAGE_DICE, with_spell, with_trait
from bot.games.fantasia.reading.origins import SCORES
from bot.reading.sheet_holes import codes_of
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from bot.text.words import codes
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.schema import MAX_POOL_DICE
from mechanics.fantasia.scores import LUCK
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet, Growth
from mechanics.fantasia.traits import ORIGINS, Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Refusal

_REACHES = {reach.value: reach.value for reach in Reach} | codes("fantasia-thing.reach")


class FantasiaFiles(SheetFiles):
    def write(self, sheet: FantasiaSheet) -> Json:
        return {
            "nivel": sheet.level,
            **{pool: _write_growth(sheet.growth[pool]) for pool in POOL_ATTRIBUTE},
            "rasgos": [*map(_write_trait, sheet.traits.values())],
            "en_la_mano": sheet.weapon.name if sheet.weapon else None,
            "magias": [*map(_write_spell, sheet.spells.values())],
        }

    def read(self, fields: Fields, game: AnyGame, sheet: FantasiaSheet) -> FantasiaSheet:
        sheet = replace(sheet, growth={pool: _read_growth(fields[pool]) for pool in POOL_ATTRIBUTE})
        known = spellings_on(game, sheet)
        for count, node in enumerate(fields["rasgos"].items(), 1):
            sheet = with_trait(sheet, _read_trait(node, known))
            if len(sheet.traits) < count:
                raise node.fault(Refusal("file-trait-twice"))
        for count, node in enumerate(fields["magias"].items(), 1):
            sheet = with_spell(sheet, _read_spell(node, known))
            if len(sheet.spells) < count:
                raise node.fault(Refusal("file-repeated"))

        level = fields["nivel"].number(1, MAX_LEVEL, default=1 + sheet.advances)
        sheet = replace(sheet, level=level, in_hand=_read_in_hand(fields["en_la_mano"], sheet))
        return sheet.with_luck(sheet.score(LUCK))


def _write_growth(growth: Growth) -> Json:
    return {
        "dados": growth.typed_dice,
        "tirada_inicial": growth.first_roll,
        "niveles": growth.gains,
    }


def _read_growth(node: Node) -> Growth:
    fields = node.fields("dados", "tirada_inicial", "niveles")
    return Growth(
        fields["dados"].optional_number(0, MAX_POOL_DICE),
        fields["tirada_inicial"].optional_number(0, 6 * MAX_POOL_DICE),
        tuple([gain.number(0, MAX_TALLY) for gain in fields["niveles"].items(MAX_LEVEL - 1)]),
    )


def _write_trait(trait: Trait) -> Json:
    arm = trait.arm
    weapon = {"tipo": arm.reach, "dados": arm.dice, "bono": arm.damage_bonus} if arm else None
    return {
        "tipo": trait.role,
        "nombre": trait.name,
        "modificadores": dict(trait.modifiers),
        **unless_empty(arma=weapon, pp=trait.is_heavy, sin_poner=trait.is_spare),
        **write_details(trait),
    }


def _read_trait(node: Node, known: Spellings) -> Trait:
    fields = node.fields("tipo", "nombre", "modificadores", "arma", "pp", "sin_poner", *DETAILS)
    trait = Trait(
        fields["tipo"].member(Role),
        fields["nombre"].name(),
        fields["modificadores"].numbers(codes_of(SCORES)),
        arm=_read_arm(fields["arma"]) if fields["arma"] else None,
        is_heavy=fields["pp"].flag(),
        is_spare=fields["sin_poner"].flag(),
        **read_details(fields, known),
    )
    if trait.role in ORIGINS and (trait.arm or trait.is_heavy):
        raise node.fault(Refusal("file-not-for-origin"))
    return trait


def _read_arm(node: Node) -> Arm:
    fields = node.fields("tipo", "dados", "bono")
    reach = Reach(fields["tipo"].choice(_REACHES))
    return Arm(reach, fields["dados"].number(1, MAX_DAMAGE_DICE), fields["bono"].number(default=0))


def _write_spell(spell: Spell) -> Json:
    fields = {"nombre": spell.name, "dados": spell.dice, "pm": spell.cost, "cura": spell.heals}
    return fields | unless_empty(sin_tirada=spell.is_sure) | write_details(spell)


def _read_spell(node: Node, known: Spellings) -> Spell:
    fields = node.fields("nombre", "dados", "pm", "cura", "sin_tirada", *DETAILS)
    heals = fields["cura"].flag()
    is_sure = fields["sin_tirada"].flag() and not heals
    # A cure needs a die, and a spell that cannot miss may have none.
    dice = fields["dados"].number(1 if heals else 0, 0 if is_sure else MAX_DAMAGE_DICE)
    name, cost = fields["nombre"].name(), fields["pm"].number(low=0)
    return Spell(name, dice, cost, heals, is_sure, **read_details(fields, known))


def _read_in_hand(node: Node, sheet: FantasiaSheet) -> str | None:
    """Return the slot of the weapon that a field names, or None if the field is empty."""
    weapons = {key(trait.name): slot for slot, trait in sheet.traits.items() if trait.arm}
    if node.text() and key(node.text()) not in weapons:
        raise node.fault(Refusal("file-no-such-weapon", text=node.text()))
    return weapons.get(key(node.text()))


FILES = FantasiaFiles()
