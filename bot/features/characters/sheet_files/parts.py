"""The fields that the files of every game have: a thing's details, and what play has left."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.features.characters.sheet_files.effects import (
    Scores,
    read_effect,
    read_state,
    written_effect,
    written_state,
)
from bot.features.characters.sheet_files.format import HEADER, Json
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from bot.text.names import state_key
from mechanics.pools import Pool
from mechanics.sheet import BaseSheet
from mechanics.states import Affinity, Scale
from mechanics.things import MAX_COUNT, Thing

SheetT = TypeVar("SheetT", bound=BaseSheet)
ThingT = TypeVar("ThingT", bound=Thing)

_AFFINITIES = {"debil": Scale.DOUBLE, "resiste": Scale.HALF, "inmune": Scale.NONE}
# Those that any sheet may have, besides its game's own.
COMMON = (*HEADER, "gastado", "estados", *_AFFINITIES)
# Those that any thing may have.
DETAILS = ("cantidad", "efecto", "tipo_de_dano", "municion")


def written_details(thing: Thing) -> Json:
    effect = written_effect(thing.effect) if thing.effect else None
    values = None if thing.count == 1 else thing.count, effect, thing.element, thing.ammo
    return {name: v for name, v in zip(DETAILS, values, strict=True) if v is not None}


def with_details(thing: ThingT, fields: Mapping[str, Node], scores: Scores) -> ThingT:
    count, effect, element, ammo = (fields[name] for name in DETAILS)
    return replace(
        thing,
        count=count.number(0, MAX_COUNT, default=1),
        effect=read_effect(effect, scores),
        element=element.name() if element.text() else None,
        ammo=ammo.name() if ammo.text() else None,
    )


def written_condition(sheet: BaseSheet) -> Json:
    """Return the points that are missing from a sheet's pools, its states and its affinities."""
    return {
        "gastado": {reserve: sheet.pools[reserve].used for reserve in _spendable(sheet)},
        "estados": [*map(written_state, sheet.conditions.values())],
        **{
            name: [each.name for each in sheet.affinities.values() if each.scale is scale]
            for name, scale in _AFFINITIES.items()
        },
    }


def with_condition(sheet: SheetT, fields: Mapping[str, Node], scores: Scores) -> SheetT:
    """Return a sheet with the fields that `written_condition` writes."""
    spent = fields["gastado"].coded({reserve: reserve for reserve in _spendable(sheet)})
    for reserve, node in spent.items():
        sheet = sheet.with_pool(reserve, Pool(node.number(0, MAX_TALLY)))
    states = [read_state(node, scores) for node in fields["estados"].items()]
    affinities = [
        Affinity(node.name(), scale)
        for name, scale in _AFFINITIES.items()
        for node in fields[name].items()
    ]
    return replace(
        sheet,
        conditions={state_key(each.name): each for each in states},
        affinities={key(each.name): each for each in affinities},
    )


def _spendable(sheet: BaseSheet) -> list[str]:
    return [reserve for reserve in sheet.pool_specs if sheet.size(reserve) is not None]
