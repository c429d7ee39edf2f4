"""A D6 sheet in a file."""

from collections.abc import Mapping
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
from bot.games.d6.inventory import put
from bot.games.d6.reading import feats
from bot.games.d6.reading.rolls import ROLLED_SCORES
from bot.games.d6.reading.rolls import TECHNIQUES as TECHNIQUE_WORDS
from bot.reading.sheet_holes import codes_of
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from bot.text.words import codes
from mechanics.d6.feats import ANY_NAME, Dote, Feat, HouseFeat, choices_of
from mechanics.d6.gear import Armour, Explosive, Gear, Item, Weapon
from mechanics.d6.madness import Madness, Tier, is_in_the_book
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES, FUNDS, TECHNIQUES
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE, SANITY, Pool
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_TECHNIQUES = 40
MAX_OWED = 1_000
_MODES = codes_of(("d6.mode", "d6.die"))
_TYPES: dict[str, Weapon | Explosive | Armour] = {
    each.value: each for kind in (Weapon, Explosive, Armour) for each in kind
}
_TYPES |= {
    text: _TYPES[code] for text, code in codes_of(("d6-thing.type", "d6-sheet.weapon")).items()
}


def write_file(sheet: D6Sheet) -> Json:
    return {
        "atributos": {code: sheet.scores.get(code, 0) for code in ATTRIBUTES},
        "tecnicas": dict.fromkeys(TECHNIQUES, 0) | without(sheet.scores, *ATTRIBUTES, FUNDS),
        "tecnica_personal": sheet.personal_technique,
        "recursos": sheet.scores.get(FUNDS, 0),
        "dado_de_vida": sheet.health_die,
        "modo": sheet.mode,
        "dotes": [*map(_written_feat, sheet.feats)],
        "dotes_de_la_casa": [*map(_written_house_feat, sheet.house_feats)],
        "xp": sheet.left(EXPERIENCE),
        "comprado_con_xp": dict(sheet.bought),
        "valores_fijos": dict(sheet.fixed),
        "equipo": [*map(_written_gear, sheet.gear.values())],
        "objetos": [*map(_written_item, sheet.items.values())],
        "locuras": [*map(_written_madness, sheet.madnesses.values())],
        "locuras_pendientes": [*sheet.owed_madness.values()],
        **written_condition(sheet),
    }


def _written_gear(gear: Gear) -> Json:
    bonus = {"bono": gear.bonus} if gear.bonus else {}
    spare = {"sin_poner": True} if gear.is_spare else {}
    return {"tipo": gear.type, "nombre": gear.name, **bonus, **spare, **written_details(gear)}


def _written_item(item: Item) -> object:
    details = ({"modificadores": {**item.modifiers}} if item.modifiers else {}) | written_details(
        item
    )
    return {"nombre": item.name, **details} if details else item.name


def _written_madness(madness: Madness) -> Json:
    note = {"nota": madness.note} if madness.note else {}
    own = {} if is_in_the_book(madness) else {"de_la_casa": True}
    return {"tabla": madness.tier, "opciones": madness.options, **note, **own}


def _written_house_feat(feat: HouseFeat) -> Json:
    return {"nombre": feat.name, "modificadores": {**feat.modifiers}, "con_xp": feat.bought}


def _written_feat(feat: Feat) -> Json:
    details = {"eleccion": feat.choice, "atributo": feat.attribute, "con_xp": feat.bought}
    return {"dote": feat.dote} | {name: value for name, value in details.items() if value}


def read_file(document: Node, rules: D6Rules) -> D6Sheet:
    fields = document.fields(*COMMON, *write_file(D6Sheet()))
    known = {key(name): name for name in rules.techniques} | codes_of(TECHNIQUE_WORDS)
    personal = fields["tecnica_personal"]
    personal_code = _technique(personal, known) if personal.text() else None
    if personal_code in TECHNIQUES:
        raise personal.fault(Refusal("technique-taken", text=personal.text()))
    known |= {key(personal_code): personal_code} if personal_code else {}
    scores = fields["atributos"].numbers(codes("d6.attribute"))
    scores |= {
        code: node.number(default=0) for code, node in _scored(fields["tecnicas"], known).items()
    }
    scores[FUNDS] = fields["recursos"].number(default=0)
    known = {key(code): code for code in without(scores, *ATTRIBUTES, FUNDS)} | known
    bought = _scored(fields["comprado_con_xp"], known | codes("d6.attribute"))
    owed = fields["locuras_pendientes"].items(MAX_OWED)
    madnesses = fields["locuras"].items()
    sheet = D6Sheet(
        scores={code: value for code, value in scores.items() if value},
        personal_technique=personal_code,
        health_die=fields["dado_de_vida"].number(1, 6),
        mode=Mode(fields["modo"].choice(_MODES)) if fields["modo"] else Mode.ONE,
        feats=tuple([_feat(node, known) for node in fields["dotes"].items()]),
        house_feats=tuple(
            [_house_feat(node, known) for node in fields["dotes_de_la_casa"].items()]
        ),
        pools={EXPERIENCE: Pool(-fields["xp"].number(0, MAX_TALLY, default=0))},
        bought={code: node.number(low=0) for code, node in bought.items()},
        fixed=_fixed(fields["valores_fijos"]),
        madnesses={f"imported-{at}": _madness(node) for at, node in enumerate(madnesses, 1)},
        owed_madness={str(-at): node.number(1, MAX_TALLY) for at, node in enumerate(owed, 1)},
    )
    modifiable = known | codes_of((*ROLLED_SCORES, "d6-thing.defence"))
    return with_condition(_equipped(sheet, fields, modifiable), fields, modifiable)


def _technique(node: Node, known: Mapping[str, str]) -> str:
    with node.blamed():
        return known.get(key(node.text())) or feats.technique_code(node.text())


def _scored(node: Node, known: Mapping[str, str]) -> dict[str, Node]:
    """Values by score, where a name that is not known is a technique of some other table."""
    entries = node.entries(MAX_TECHNIQUES)
    names = {key(name): _technique(Node(name, each.path), known) for name, each in entries.items()}
    return node.coded(names)


def _fixed(node: Node) -> dict[str, int]:
    return {
        code: each.number(low=1) if code == SANITY else each.number()
        for code, each in node.coded(
            codes_of(("d6.save", "d6.derived", "d6-sheet.unrolled"))
        ).items()
    }


def _feat(node: Node, techniques: Mapping[str, str]) -> Feat:
    fields = node.fields("dote", "eleccion", "atributo", "con_xp")
    dote = Dote(fields["dote"].choice(codes("d6-sheet.dote")))
    feat = Feat(dote, bought=fields["con_xp"].flag())
    if dote is Dote.TECHNIQUE:
        feat = replace(feat, choice=_technique(fields["eleccion"], techniques))
    elif dote in ANY_NAME and key(fields["eleccion"].text()).isalpha():
        way, known = key(fields["eleccion"].text()), feats.choice_spellings(dote, ())
        feat = replace(feat, choice=known.get(way, way))
    elif choices_of(dote, ()):
        feat = replace(feat, choice=fields["eleccion"].choice(feats.choice_spellings(dote, ())))
    if dote is Dote.UNCONVENTIONAL:
        feat = replace(feat, attribute=fields["atributo"].choice(codes("d6.attribute")))
    for name, taken in (("eleccion", feat.choice), ("atributo", feat.attribute)):
        if fields[name].text() and not taken:
            raise fields[name].fault(Refusal("file-not-for-feat", dote=dote))
    return feat


def _house_feat(node: Node, techniques: Mapping[str, str]) -> HouseFeat:
    fields = node.fields("nombre", "modificadores", "con_xp")
    modifiers = _scored(fields["modificadores"], {**techniques, **codes_of(feats.SCORES)})
    with fields["nombre"].blamed():
        name = feats.checked_feat_name(fields["nombre"].name())
    return HouseFeat(name, {c: n.number() for c, n in modifiers.items()}, fields["con_xp"].flag())


def _equipped(sheet: D6Sheet, fields: Mapping[str, Node], scores: Mapping[str, str]) -> D6Sheet:
    for count, node in enumerate(fields["equipo"].items(), 1):
        piece = node.fields("tipo", "nombre", "bono", "sin_poner", *DETAILS)
        kind = piece["tipo"].choice(_TYPES)
        name = piece["nombre"].name() if piece["nombre"].text() or kind is Weapon.OTHER else None
        gear = Gear(kind, name, piece["bono"].number(default=0))
        gear = replace(gear, is_spare=piece["sin_poner"].flag() and gear.is_worn)
        sheet = put(sheet, with_details(gear, piece, scores))
        if len(sheet.gear) < count:
            raise node.fault(Refusal("file-gear-twice"))
    for node in fields["objetos"].items():
        piece = node.fields_or_name("modificadores", *DETAILS)
        bonuses = {
            code: each.number() for code, each in _scored(piece["modificadores"], scores).items()
        }
        sheet = put(sheet, with_details(Item(piece["nombre"].name(), bonuses), piece, scores))
    return sheet


def _madness(node: Node) -> Madness:
    fields = node.fields("tabla", "opciones", "nota", "de_la_casa")
    tier, is_own = fields["tabla"].member(Tier), fields["de_la_casa"].flag()
    options = [
        o.text() if is_own else o.choice(codes("d6-sheet.affliction"))
        for o in fields["opciones"].items(2)
    ]
    madness = Madness(
        tier, tuple(options), fields["nota"].name() if fields["nota"].text() else None
    )
    if not (options and all(options) and (is_own or is_in_the_book(madness))):
        raise fields["opciones"].fault(Refusal("file-not-in-table", tier=tier))
    return madness


FILES = SheetFiles(write_file, read_file)
