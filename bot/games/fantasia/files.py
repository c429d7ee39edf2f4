"""A Fantasía sheet in a file."""

from dataclasses import replace

from bot.features.characters.sheet_files.format import Json, SheetFiles
from bot.features.characters.sheet_files.parts import (
    COMMON,
    DETAILS,
    with_condition,
    with_details,
    written_condition,
    written_details,
)
from bot.games.fantasia.inventory import MAX_DAMAGE_DICE, with_spell, with_trait
from bot.games.fantasia.reading.sheets import SCORES
from bot.games.fantasia.reading.things import PASSING_SCORES
from bot.reading.sheet_holes import codes_of
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from bot.text.words import codes
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.editing import MAX_POOL_DICE
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import LUCK, PRIMARIES
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet, Growth
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Refusal

_REACHES = {reach.value: reach.value for reach in Reach} | codes("fantasia-thing.reach")


def write_file(sheet: FantasiaSheet) -> Json:
    return {
        "nivel": sheet.level,
        "atributos": {code: sheet.scores.get(code, 0) for code in PRIMARIES},
        **{reserve: _written_growth(sheet.growth[reserve]) for reserve in POOL_ATTRIBUTE},
        "valores_fijos": dict(sheet.fixed),
        "rasgos": [*map(_written_trait, sheet.traits.values())],
        "en_la_mano": sheet.weapon.name if sheet.weapon else None,
        "magias": [*map(_written_spell, sheet.spells.values())],
        **written_condition(sheet),
    }


def _written_spell(spell: Spell) -> Json:
    written = {"nombre": spell.name, "dados": spell.dice, "pm": spell.cost, "cura": spell.heals}
    return written | ({"sin_tirada": True} if spell.is_sure else {}) | written_details(spell)


def _written_growth(growth: Growth) -> Json:
    return {
        "dados": growth.typed_dice,
        "tirada_inicial": growth.first_roll,
        "niveles": growth.gains,
    }


def _written_trait(trait: Trait) -> Json:
    written: Json = {"tipo": trait.role, "nombre": trait.name, "modificadores": {**trait.modifiers}}
    if arm := trait.arm:
        written["arma"] = {"tipo": arm.reach, "dados": arm.dice, "bono": arm.damage_bonus}
    flags = {"pp": trait.is_heavy, "sin_poner": trait.is_spare}
    return written | {name: True for name in flags if flags[name]} | written_details(trait)


def read_file(document: Node, rules: FantasiaRules) -> FantasiaSheet:
    fields = document.fields(*COMMON, *write_file(FantasiaSheet()))
    scores = fields["atributos"].numbers(codes("fantasia.attribute"))
    sheet = FantasiaSheet(
        scores={code: scores[code] for code in PRIMARIES if scores.get(code)},
        growth={reserve: _growth(fields[reserve]) for reserve in POOL_ATTRIBUTE},
        fixed=fields["valores_fijos"].numbers(
            codes_of(("fantasia.rolled", "fantasia-sheet.unrolled"))
        ),
    )
    for count, node in enumerate(fields["rasgos"].items(), 1):
        sheet = with_trait(sheet, _trait(node))
        if len(sheet.traits) < count:
            raise node.fault(Refusal("file-trait-twice"))
    for count, node in enumerate(fields["magias"].items(), 1):
        sheet = with_spell(sheet, _spell(node))
        if len(sheet.spells) < count:
            raise node.fault(Refusal("file-repeated"))
    level = fields["nivel"].number(1, MAX_LEVEL, default=1 + sheet.advances)
    sheet = replace(sheet, level=level, in_hand=_in_hand(fields["en_la_mano"], sheet))
    return with_condition(sheet.with_luck(sheet.score(LUCK)), fields, codes_of(PASSING_SCORES))


def _growth(node: Node) -> Growth:
    fields = node.fields("dados", "tirada_inicial", "niveles")
    return Growth(
        fields["dados"].optional_number(0, MAX_POOL_DICE),
        fields["tirada_inicial"].optional_number(0, 6 * MAX_POOL_DICE),
        tuple([gain.number(0, MAX_TALLY) for gain in fields["niveles"].items(MAX_LEVEL - 1)]),
    )


def _trait(node: Node) -> Trait:
    fields = node.fields("tipo", "nombre", "modificadores", "arma", "pp", "sin_poner", *DETAILS)
    role = fields["tipo"].member(Role)
    if role in (Role.TRIBE, Role.PROFESSION) and (fields["arma"] or fields["pp"].flag()):
        raise node.fault(Refusal("file-not-for-origin"))
    trait = Trait(
        role,
        fields["nombre"].name(),
        fields["modificadores"].numbers(codes_of(SCORES)),
        _arm(fields["arma"]) if fields["arma"] else None,
        fields["pp"].flag(),
        fields["sin_poner"].flag(),
    )
    return with_details(trait, fields, codes_of(PASSING_SCORES))


def _arm(node: Node) -> Arm:
    fields = node.fields("tipo", "dados", "bono")
    reach = Reach(fields["tipo"].choice(_REACHES))
    return Arm(reach, fields["dados"].number(1, MAX_DAMAGE_DICE), fields["bono"].number(default=0))


def _spell(node: Node) -> Spell:
    fields = node.fields("nombre", "dados", "pm", "cura", "sin_tirada", *DETAILS)
    heals = fields["cura"].flag()
    is_sure = fields["sin_tirada"].flag() and not fields["cura"].flag()
    # What cannot miss harms nobody by its dice.
    dice = fields["dados"].number(int(heals), 0 if is_sure else MAX_DAMAGE_DICE)
    spell = Spell(fields["nombre"].name(), dice, fields["pm"].number(low=0), heals, is_sure)
    return with_details(spell, fields, codes_of(PASSING_SCORES))


def _in_hand(node: Node, sheet: FantasiaSheet) -> str | None:
    weapons = {key(trait.name): slot for slot, trait in sheet.traits.items() if trait.arm}
    if node.text() and key(node.text()) not in weapons:
        raise node.fault(Refusal("file-no-such-weapon", text=node.text()))
    return weapons.get(key(node.text()))


FILES = SheetFiles(write_file, read_file)
