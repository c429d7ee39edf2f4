"""Between rows and the dataclasses of play."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

from bot.core.changes import Change
from bot.core.dice import Drawn
from bot.core.events import Event, Secrecy
from bot.core.journal import Child, Entry
from bot.core.stored import adapter
from bot.core.table import Table

T = TypeVar("T")
Values = dict[str, Any]

Changes, Children = tuple[Change, ...], tuple[Child, ...]
IN_OTHER_COLUMNS = {"characters", "library", "members", "last_rolls", "sequence"}
_SECRECIES = {each.value: each for each in Secrecy}


def dump(value: object) -> str:
    excluded = IN_OTHER_COLUMNS if isinstance(value, Table) else None
    kind: type = type(value)
    return adapter(kind).dump_json(value, exclude=excluded).decode()


def load(kind: type[T], data: str) -> T:
    value: T = adapter(kind).validate_json(data)
    return value


def _listed(kind: Any, values: tuple[object, ...]) -> str:
    return adapter(kind).dump_json(values).decode() if values else "[]"


def entry_values(table_id: int, entry: Entry, interaction_id: int | None) -> Values:
    return {
        "table_id": table_id,
        "sequence": entry.sequence,
        "id": entry.id,
        "interaction_id": interaction_id,
        "session": entry.session,
        "at": entry.at,
        "actor": entry.actor,
        "secrecy": entry.secrecy.value,
        "card": entry.card,
        "amends": entry.amends,
        "kind": entry.event.kind,
        "event": dump(entry.event),
        "changes": _listed(Changes, entry.changes),
        "dice": to_json(entry.dice).decode(),
        "children": _listed(Children, entry.children),
        "place": entry.place,
        "is_aside": entry.is_aside,
        "is_waiting": False,
    }


def entry_of(row: Sequence[Any]) -> Entry:
    """By position, as the schema has the columns, since by name is slow."""
    _, sequence, id_, _, session, at, actor, secrecy, card, amends, kind, event, *rest = row
    changes, dice, children, place, is_aside = rest[:5]
    return Entry(
        id=id_,
        sequence=sequence,
        session=session,
        at=at,
        actor=actor,
        event=load(Event.KINDS[kind], event),
        secrecy=_SECRECIES[secrecy],
        changes=() if changes == "[]" else load(Changes, changes),
        dice=_dice(dice),
        children=() if children == "[]" else load(Children, children),
        card=card,
        amends=amends,
        place=place,
        is_aside=is_aside,
    )


def entry_json(row: Sequence[Any], unchanging: Collection[str]) -> str:
    """What is stored as JSON goes in unread, less any change to these fields of the table."""
    _, sequence, id_, _, session, at, actor, secrecy, card, amends, kind, event, *rest = row
    changes, dice, children, place, is_aside = rest[:5]
    if changes != "[]":
        kept = [each for each in from_json(changes) if each["key"][0] not in unchanging]
        changes = to_json(kept).decode()
    return (
        f'{{"id":{id_},"sequence":{sequence},"session":{session},"at":{at},"actor":{actor},'
        f'"event":{event},"secrecy":"{secrecy}","changes":{changes},"dice":{dice},'
        f'"children":{children},"card":{card or "null"},"amends":{amends or "null"},'
        f'"place":{place},"is_aside":{"true" if is_aside else "false"},"kind":"{kind}"}}'
    )


@lru_cache(maxsize=512)
def _dice(data: str) -> Drawn:
    return load(Drawn, data)
