"""What the files of every game have in common."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.core.games import game_of, own_game
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.features.sheets.play import checked_portrait
from bot.text.documents import MAX_TALLY, Node
from bot.text.effects import effect_line
from bot.text.fields import AFFINITIES
from bot.text.gear import ThingT, read_own_effect
from bot.text.line import Line, key
from bot.text.states import read_state, state_key, state_line
from mechanics.pools import Pool, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet
from mechanics.states import Affinity, State
from mechanics.things import MAX_COUNT, Thing

SheetT = TypeVar("SheetT", bound=BaseSheet)
Json = dict[str, object]

FORMAT = "cubilete-ficha"
VERSION = 2

# A game's `read_file` takes these, and the fields that its `write_file` writes.
COMMON = (
    *("formato", "version", "sistema", "nombre", "pnj", "ausente", "notas", "retrato"),
    *("gastado", "estados", *AFFINITIES),
)
# Those that any thing may have.
DETAILS = ("cantidad", "efecto", "tipo_de_dano", "municion")


def write_character(character: Character) -> bytes:
    sheet = character.sheet
    document = {
        "formato": FORMAT,
        "version": VERSION,
        "sistema": sheet.kind,
        "nombre": character.name,
        "pnj": character.owner is None,
        "ausente": character.is_absent,
        "notas": character.notes,
        "retrato": character.portrait,
        **own_game(sheet.kind).write_file(sheet),
        "gastado": {reserve: sheet.pools[reserve].used for reserve in _spendable(sheet)},
        "estados": [*map(_written_state, sheet.conditions.values())],
        **{
            name: [each.name for each in sheet.affinities.values() if each.scale is scale]
            for name, scale in AFFINITIES.items()
        },
    }
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def _written_state(state: State) -> object:
    return {"nombre": state.name, "efecto": line} if (line := state_line(state)) else state.name


def written_details(thing: Thing) -> Json:
    effect = effect_line(thing.effect) if thing.effect else None
    values = None if thing.count == 1 else thing.count, effect, thing.element, thing.ammo
    return {name: v for name, v in zip(DETAILS, values, strict=True) if v is not None}


def with_details(thing: ThingT, fields: Mapping[str, Node], scores: Mapping[str, str]) -> ThingT:
    count, effect, element, ammo = (fields[name] for name in DETAILS)
    with effect.blamed():
        read = read_own_effect(Line.read(effect.text()), scores) if effect.text() else None
    return replace(
        thing,
        count=count.number(0, MAX_COUNT, default=1),
        effect=read,
        element=element.name() if element.text() else None,
        ammo=ammo.name() if ammo.text() else None,
    )


def read_character(document: Node, rules: Rules) -> tuple[Character, bool]:
    """A character with no id and no owner yet, and whether it is an NPC."""
    if document.peek("formato").text().lower() != FORMAT:
        raise Refusal("file-not-a-sheet")
    if (version := document.peek("version").number(low=1)) > VERSION:
        raise Refusal("file-newer", version=version)
    if (system := document.peek("sistema").member(System)) != rules.kind:
        raise Refusal("file-other-game", theirs=system, ours=System(rules.kind))
    portrait = document.peek("retrato")
    with portrait.blamed():
        url = checked_portrait(portrait.text())
    character = Character(
        id=0,
        sheet=game_of(rules).read_file(document),
        name=document.peek("nombre").name(),
        is_absent=document.peek("ausente").flag(),
        notes=document.peek("notas").text(),
        portrait=url,
    )
    return character, document.peek("pnj").flag()


def with_state(sheet: SheetT, fields: Mapping[str, Node], scores: Mapping[str, str]) -> SheetT:
    """With the points that are missing from its pools, its states and its affinities."""
    spent = fields["gastado"].coded({reserve.value: reserve for reserve in _spendable(sheet)})
    for reserve, node in spent.items():
        sheet = sheet.with_pool(reserve, Pool(node.number(0, MAX_TALLY)))
    states = [_state(node, scores) for node in fields["estados"].items()]
    affinities = [
        Affinity(node.name(), scale)
        for name, scale in AFFINITIES.items()
        for node in fields[name].items()
    ]
    return replace(
        sheet,
        conditions={state_key(each.name): each for each in states},
        affinities={key(each.name): each for each in affinities},
    )


def _state(node: Node, scores: Mapping[str, str]) -> State:
    """A bare text is a label, whatever it says."""
    fields = node.fields_or_name("efecto")
    with fields["efecto"].blamed():
        return read_state(Line.read(fields["efecto"].text()), scores, fields["nombre"].name())


def _spendable(sheet: BaseSheet) -> list[Reserve]:
    return [reserve for reserve in sheet.RESERVES if sheet.size(reserve) is not None]
