"""Between rows and the dataclasses of play."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Row

from bot.core.changes import Change
from bot.core.journal import Entry, Event, Secrecy
from bot.core.table import Table

T = TypeVar("T")
Values = dict[str, Any]

_CHANGES = TypeAdapter(tuple[Change, ...])
IN_OTHER_COLUMNS = {"characters", "members", "last_rolls", "sequence"}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> str:
    excluded = IN_OTHER_COLUMNS if isinstance(value, Table) else None
    kind: type = type(value)
    return _adapter(kind).dump_json(value, exclude=excluded).decode()


def load(kind: type[T], data: str) -> T:
    value: T = _adapter(kind).validate_json(data)  # type: ignore[arg-type]
    return value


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
        "changes": _CHANGES.dump_json(entry.changes).decode(),
        "is_waiting": False,
    }


def entry_of(row: Row[Any]) -> Entry:
    return Entry(
        id=row.id,
        sequence=row.sequence,
        session=row.session,
        at=row.at,
        actor=row.actor,
        event=load(Event.KINDS[row.kind], row.event),
        secrecy=Secrecy(row.secrecy),
        changes=_CHANGES.validate_json(row.changes),
        card=row.card,
        amends=row.amends,
    )
