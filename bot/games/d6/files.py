"""The fields that Sistema D6 adds to a sheet's file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.games import AnyGame
from bot.features.characters.sheet_files.effects import Json, Spellings, unless_empty
from bot.features.characters.sheet_files.format import (
    DETAILS,
    Fields,
    SheetFiles,
    optional_name,
    read_details,
    spellings_on,
    write_details,
)
from bot.games.d6.inventory import put
from bot.games.d6.reading import feats
from bot.reading.sheet_holes import codes_of
from bot.text.documents import MAX_SCORE, MAX_TALLY, Node
from bot.text.line import key
from bot.text.words import codes
from mechanics.d6.feats import ANY_NAME, Dote, Feat, HouseFeat, choices_of
from mechanics.d6.gear import Armour, Explosive, Gear, Item, Weapon
from mechanics.d6.madness import Madness, Tier, is_in_the_book
from mechanics.d6.modes import Mode
from mechanics.d6.scores import ATTRIBUTES, FUNDS, TECHNIQUES
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE, Pool
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_TECHNIQUES = 40
MAX_OWED = 1_000
_MODES = codes_of(("d6.mode", "d6.die"))
_TYPES: dict[str, Weapon | Explosive | Armour] = {t: t for t in (*Weapon, *Explosive, *Armour)}
_TYPES |= {t: _TYPES[code] for t, code in codes_of(("d6-thing.type", "d6-sheet.weapon")).items()}


class D6Files(SheetFiles):
    def attributes(self, game: AnyGame) -> Sequence[str]:
        return ATTRIBUTES

    def write(self, sheet: D6Sheet) -> Json:
        return {
            "tecnicas": dict.fromkeys(TECHNIQUES, 0) | without(sheet.scores, *ATTRIBUTES, FUNDS),
            "tecnica_personal": sheet.personal_technique,
            "recursos": sheet.scores.get(FUNDS, 0),
            "dado_de_vida": sheet.health_die,
            "modo": sheet.mode,
            "dotes": [*map(_write_feat, sheet.feats)],
            "dotes_de_la_casa": [
                {"nombre": feat.name, "modificadores": dict(feat.modifiers), "con_xp": feat.bought}
                for feat in sheet.house_feats
            ],
            "xp": sheet.left(EXPERIENCE),
            "comprado_con_xp": dict(sheet.bought),
            "equipo": [*map(_write_gear, sheet.gear.values())],
            "objetos": [*map(_write_item, sheet.items.values())],
            "locuras": [*map(_write_madness, sheet.madnesses.values())],
            "locuras_pendientes": [*sheet.owed_madness.values()],
        }

    def read(self, fields: Fields, game: AnyGame, sheet: D6Sheet) -> D6Sheet:
        # A technique is spelt as the table does or, failing that, as the file first does.
        techniques = feats.choice_spellings(Dote.TECHNIQUE, game.rules.techniques)
        if (node := fields["tecnica_personal"]).text():
            personal = _read_technique(node, techniques)
            if personal in TECHNIQUES:
                raise node.fault(Refusal("technique-taken", text=node.text()))
            sheet = replace(sheet, personal_technique=personal)
            techniques[key(personal)] = personal
        scores = _read_scores(fields["tecnicas"], techniques)
        techniques |= {key(code): code for code in scores}
        sheet = sheet.with_scores({**scores, FUNDS: fields["recursos"].number(default=0)})

        madnesses = enumerate(fields["locuras"].items(), 1)
        owed = enumerate(fields["locuras_pendientes"].items(MAX_OWED), 1)
        house_feats = fields["dotes_de_la_casa"].items()
        sheet = replace(
            sheet,
            health_die=fields["dado_de_vida"].number(1, 6),
            mode=Mode(fields["modo"].choice(_MODES)) if fields["modo"] else Mode.ONE,
            feats=tuple([_read_feat(node, techniques) for node in fields["dotes"].items()]),
            house_feats=tuple([_read_house_feat(node, techniques) for node in house_feats]),
            pools={EXPERIENCE: Pool(-fields["xp"].number(0, MAX_TALLY, default=0))},
            bought=_read_scores(fields["comprado_con_xp"], techniques | codes("d6.attribute"), 0),
            madnesses={f"imported-{at}": _read_madness(node) for at, node in madnesses},
            owed_madness={str(-at): node.number(1, MAX_TALLY) for at, node in owed},
        )
        return _with_things(sheet, fields, spellings_on(game, sheet))

    def read_modifiers(self, node: Node, known: Mapping[str, str]) -> dict[str, int]:
        """Take a technique that the sheet lacks too: a thing may have been someone else's."""
        return _read_scores(node, known)


def _read_technique(node: Node, known: Mapping[str, str]) -> str:
    with node.blamed():
        return known.get(key(node.text())) or feats.technique_code(node.text())


def _read_scores(node: Node, known: Mapping[str, str], low: int = -MAX_SCORE) -> dict[str, int]:
    """Return numbers by score, where a name that is not known is another table's technique."""
    entries = node.entries(MAX_TECHNIQUES).items()
    names = {key(name): _read_technique(Node(name, each.path), known) for name, each in entries}
    return {code: each.number(low, default=0) for code, each in node.coded(names).items()}


def _write_feat(feat: Feat) -> Json:
    return unless_empty(
        dote=feat.dote, eleccion=feat.choice, atributo=feat.attribute, con_xp=feat.bought
    )


def _read_feat(node: Node, techniques: Mapping[str, str]) -> Feat:
    fields = node.fields("dote", "eleccion", "atributo", "con_xp")
    dote = Dote(fields["dote"].choice(codes("d6-sheet.dote")))
    choice = _read_choice(fields["eleccion"], dote, techniques)
    attribute = None
    if dote is Dote.UNCONVENTIONAL:
        attribute = fields["atributo"].choice(codes("d6.attribute"))

    for field, value in (fields["eleccion"], choice), (fields["atributo"], attribute):
        if field.text() and not value:
            raise field.fault(Refusal("file-not-for-feat", dote=dote))
    return Feat(dote, choice, attribute, fields["con_xp"].flag())


def _read_choice(node: Node, dote: Dote, techniques: Mapping[str, str]) -> str | None:
    """Return what a dote applies to, or None if it takes no choice."""
    if dote is Dote.TECHNIQUE:
        return _read_technique(node, techniques)
    if not choices_of(dote, ()):
        return None
    typed, known = key(node.text()), feats.choice_spellings(dote, ())
    return known.get(typed, typed) if dote in ANY_NAME and typed.isalpha() else node.choice(known)


def _read_house_feat(node: Node, techniques: Mapping[str, str]) -> HouseFeat:
    fields = node.fields("nombre", "modificadores", "con_xp")
    modifiers = _read_scores(fields["modificadores"], {**techniques, **codes_of(feats.SCORES)})
    with fields["nombre"].blamed():
        name = feats.checked_feat_name(fields["nombre"].name())
    return HouseFeat(name, modifiers, fields["con_xp"].flag())


def _write_gear(gear: Gear) -> Json:
    extras = unless_empty(bono=gear.bonus, sin_poner=gear.is_spare)
    return {"tipo": gear.type, "nombre": gear.name, **extras, **write_details(gear)}


def _write_item(item: Item) -> Json | str:
    details = unless_empty(modificadores=dict(item.modifiers)) | write_details(item)
    return {"nombre": item.name, **details} if details else item.name


def _with_things(sheet: D6Sheet, fields: Fields, known: Spellings) -> D6Sheet:
    for count, node in enumerate(fields["equipo"].items(), 1):
        sheet = put(sheet, _read_gear(node, known))
        if len(sheet.gear) < count:
            raise node.fault(Refusal("file-gear-twice"))
    for node in fields["objetos"].items():
        item = node.fields_or_name("modificadores", *DETAILS)
        modifiers = _read_scores(item["modificadores"], known.scores)
        sheet = put(sheet, Item(item["nombre"].name(), modifiers, **read_details(item, known)))
    return sheet


def _read_gear(node: Node, known: Spellings) -> Gear:
    fields = node.fields("tipo", "nombre", "bono", "sin_poner", *DETAILS)
    kind = fields["tipo"].choice(_TYPES)
    return Gear(
        kind,
        name=fields["nombre"].name() if kind is Weapon.OTHER else optional_name(fields["nombre"]),
        bonus=fields["bono"].number(default=0),
        is_spare=fields["sin_poner"].flag() and isinstance(kind, Armour),
        **read_details(fields, known),
    )


def _write_madness(madness: Madness) -> Json:
    return unless_empty(
        tabla=madness.tier,
        opciones=madness.options,
        nota=madness.note,
        de_la_casa=not is_in_the_book(madness),
    )


def _read_madness(node: Node) -> Madness:
    fields = node.fields("tabla", "opciones", "nota", "de_la_casa")
    tier, is_own = fields["tabla"].member(Tier), fields["de_la_casa"].flag()
    options = [
        each.text() if is_own else each.choice(codes("d6-sheet.affliction"))
        for each in fields["opciones"].items(2)
    ]
    madness = Madness(tier, tuple(options), optional_name(fields["nota"]))
    if not (options and all(options) and (is_own or is_in_the_book(madness))):
        raise fields["opciones"].fault(Refusal("file-not-in-table", tier=tier))
    return madness


FILES = D6Files()
