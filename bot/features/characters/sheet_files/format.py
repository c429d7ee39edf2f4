"""A character as a JSON file. These are any game's fields, to which a game adds its own."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame, default_game, game_of
from bot.core.profiles import profile_of, with_profile
from bot.core.registry import System, part_of
from bot.core.stored import Rules, Sheet
from bot.core.table import Character
from bot.features.characters.sheet_files.effects import (
    Json,
    Spellings,
    read_effect,
    read_state,
    unless_empty,
    write_effect,
    write_state,
)
from bot.reading.sheets import dialect
from bot.reading.things import defence_spellings, names_for
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from bot.text.names import state_key
from bot.text.portraits import checked_portrait, is_upload
from mechanics.pools import Period, Pool
from mechanics.refusal import Refusal
from mechanics.states import Affinity, Scale
from mechanics.things import MAX_COUNT, MAX_USES, Thing, Uses

FORMAT = "cubilete-ficha"
VERSION = 3
_AFFINITIES = {"debil": Scale.DOUBLE, "resiste": Scale.HALF, "inmune": Scale.NONE}
_PERIODS = {
    "combate": Period.FIGHT,
    "descanso": Period.REST,
    "dia": Period.DAY,
    "sesion": Period.SESSION,
}
# The fields that any thing may have.
DETAILS = (
    "cantidad",
    "efecto",
    "tipo_de_dano",
    "municion",
    "contra",
    "usos",
    "drena",
    *_AFFINITIES,
)
_PROFILE_KEYS = {
    "nickname": "apodo",
    "age": "edad",
    "appearance": "descripcion",
    "backstory": "historia",
}

Fields = Mapping[str, Node]


class SheetFiles:
    """What one game adds to a sheet's file. As it is, it serves a game that is only a schema."""

    def attributes(self, game: AnyGame) -> Sequence[str]:
        """Return the scores that go under `atributos`."""
        return game.schema.score_codes(game.blank)

    def write(self, sheet: Any) -> Json:
        """Return the game's own fields. Those of a blank sheet are all that a file may have."""
        return {}

    def read(self, fields: Fields, game: AnyGame, sheet: Any) -> Sheet:
        """Return the sheet, which already has its attributes, with the game's own fields."""
        own: Sheet = sheet
        return own

    def read_modifiers(self, node: Node, known: Mapping[str, str]) -> dict[str, int]:
        """Return what a state adds to each score, given the codes of the sheet's by spelling."""
        return node.numbers(known)

    def left_out(self, game: AnyGame, sheet: Any) -> list[str]:
        """Return the names of what a sheet keeps of removed rules, which no file can say."""
        return []

    def with_left_out(self, game: AnyGame, sheet: Any, before: Any) -> Sheet:
        """Return a file's sheet, with what the one that it replaces keeps of removed rules."""
        own: Sheet = sheet
        return own


def files_of(game: str) -> SheetFiles:
    """Return what a game adds to a sheet's file."""
    found: SheetFiles = part_of(game, "files")
    return found


def write_character(character: Character, game: AnyGame | None = None) -> bytes:
    """Return a character's file. `game` is needed where a table's rules decide the scores."""
    document = _document(character, game or default_game(character.sheet.kind))
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def _document(character: Character, game: AnyGame) -> Json:
    sheet, files = game.in_sight(character.sheet), files_of(game.rules.kind)
    # A number whose rule was removed stays on its sheet, but no file could give it.
    fixable = game.schema.fixable_codes
    return {
        "formato": FORMAT,
        "version": VERSION,
        "sistema": sheet.kind,
        "nombre": character.name,
        "pnj": character.owner is None,
        "ausente": character.is_absent,
        "notas": character.notes,
        # An uploaded picture stays at its table.
        "retrato": "" if is_upload(character.portrait) else character.portrait,
        **{_PROFILE_KEYS[field]: text for field, text in profile_of(character).items()},
        "atributos": {code: sheet.scores.get(code, 0) for code in files.attributes(game)},
        **files.write(sheet),
        "valores_fijos": {code: n for code, n in sheet.fixed.items() if code in fixable},
        "gastado": {pool: _points_used(sheet, pool) for pool in _pools_with_size(sheet)},
        "estados": [*map(write_state, sheet.conditions.values())],
        **{
            name: [each.name for each in sheet.affinities.values() if each.scale is scale]
            for name, scale in _AFFINITIES.items()
        },
    }


def read_character(document: Node, rules: Rules) -> tuple[Character, bool]:
    """Return the character in a file, with no id and no owner yet, and whether it is an NPC."""
    if document.peek("formato").text().lower() != FORMAT:
        raise Refusal("file-not-a-sheet")
    if (version := document.peek("version").number(low=1)) > VERSION:
        raise Refusal("file-newer", version=version)
    if key((system := document.peek("sistema")).text()) != rules.kind:
        raise Refusal("file-other-game", theirs=system.member(System), ours=System(rules.kind))

    game = game_of(rules)
    fields = document.fields(*_document(Character(id=0, name="", sheet=game.blank), game))
    with fields["retrato"].blamed():
        portrait = checked_portrait(fields["retrato"].text())
    character = Character(
        id=0,
        sheet=_read_sheet(fields, game),
        name=fields["nombre"].name(),
        is_absent=fields["ausente"].flag(),
        notes=fields["notas"].text(),
        portrait=portrait,
    )
    for field, name in _PROFILE_KEYS.items():
        with fields[name].blamed():
            character = with_profile(character, {field: fields[name].prose()})
    return character, fields["pnj"].flag()


def _read_sheet(fields: Fields, game: AnyGame) -> Sheet:
    files, spellings_of = files_of(game.rules.kind), dialect(game.rules.kind).spellings_of
    scores = fields["atributos"].numbers(spellings_of(files.attributes(game)))
    fixed = fields["valores_fijos"].numbers(spellings_of(game.schema.fixable_codes))
    sheet = files.read(
        fields, game, replace(game.blank, scores=_with_scores(game, scores), fixed=fixed)
    )

    for pool, node in fields["gastado"].coded(spellings_of(_pools_with_size(sheet))).items():
        sheet = sheet.with_pool(pool, Pool(node.number(-_room_above(sheet, pool), MAX_TALLY)))
    states = [read_state(node, spellings_on(game, sheet)) for node in fields["estados"].items()]
    affinities = [
        Affinity(node.name(), scale)
        for name, scale in _AFFINITIES.items()
        for node in fields[name].items()
    ]
    return replace(
        sheet,
        conditions={state_key(state.name): state for state in states},
        affinities={key(affinity.name): affinity for affinity in affinities},
    )


def _with_scores(game: AnyGame, scores: Mapping[str, int]) -> dict[str, int]:
    """Return a sheet's scores. A 0 is left out, unless a blank sheet has another number there."""
    merged = {**game.blank.scores, **scores}
    return {code: n for code, n in merged.items() if n or code in game.blank.scores}


def _points_used(sheet: Sheet, pool: str) -> int:
    """Return a pool's used points. It may have counted up under an earlier rule, and be full."""
    return max(sheet.pools[pool].used, -_room_above(sheet, pool))


def _room_above(sheet: Sheet, pool: str) -> int:
    """Return how far a pool may be above its untouched points. Only one that counts up can be."""
    return 0 if sheet.untouched_points(pool) == sheet.size(pool) else MAX_TALLY


def _pools_with_size(sheet: Sheet) -> list[str]:
    return [pool for pool in sheet.pool_specs if sheet.size(pool) is not None]


def spellings_on(game: AnyGame, sheet: Sheet) -> Spellings:
    """Return the names that the effects and states of a sheet may use."""
    scores = {key(text): str(code) for text, code in names_for(game, sheet)["modifiable"].entries}
    pools = dialect(game.rules.kind).spellings_of(sheet.pool_specs)
    files = files_of(game.rules.kind)
    return Spellings(scores, pools, defence_spellings(game), files.read_modifiers)


def write_details(thing: Thing) -> Json:
    """Return those of the fields in `DETAILS` that a thing needs."""
    count = {} if thing.count == 1 else {"cantidad": thing.count}
    effect = thing.effect and write_effect(thing.effect)
    return count | unless_empty(
        efecto=effect,
        tipo_de_dano=thing.element,
        municion=thing.ammo,
        contra=thing.against,
        usos=thing.uses and _write_uses(thing.uses),
        drena=thing.drains,
        **{name: thing.types_scaled_by(scale) for name, scale in _AFFINITIES.items()},
    )


def _write_uses(uses: Uses) -> Json:
    period = next(name for name, each in _PERIODS.items() if each is uses.period)
    return unless_empty(veces=uses.limit, por=period, gastados=uses.used)


def _read_uses(node: Node) -> Uses:
    fields = node.fields("veces", "por", "gastados")
    used = fields["gastados"].number(0, MAX_USES, default=0)
    return Uses(fields["veces"].number(1, MAX_USES), fields["por"].choice(_PERIODS), used)


def _read_types(node: Node) -> tuple[str, ...] | None:
    return tuple(each.name() for each in node.items()) or None


def read_details(fields: Fields, known: Spellings) -> dict[str, Any]:
    """Return the fields in `DETAILS`, as the keywords that any thing takes."""
    return {
        "count": fields["cantidad"].number(0, MAX_COUNT, default=1),
        "effect": read_effect(fields["efecto"], known),
        "element": optional_name(fields["tipo_de_dano"]),
        "ammo": optional_name(fields["municion"]),
        "against": fields["contra"].choice(known.defences) if fields["contra"] else None,
        "uses": _read_uses(fields["usos"]) if fields["usos"] else None,
        "drains": fields["drena"].flag() or None,
        "weak": _read_types(fields["debil"]),
        "resists": _read_types(fields["resiste"]),
        "immune": _read_types(fields["inmune"]),
    }


def optional_name(node: Node) -> str | None:
    return node.name() if node.text() else None
