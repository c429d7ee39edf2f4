"""Converting between database rows and the dataclasses of play."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import Row, select

from bot.core.changes import Change
from bot.core.dice import Drawn
from bot.core.events import Event, Secrecy
from bot.core.journal import Child, Entry, Location, Story
from bot.core.stored import adapter
from bot.core.table import Table
from bot.store.schema import entries

T = TypeVar("T")
Values = dict[str, Any]
Rows = list[Row[Any]]
Changes = tuple[Change, ...]
Children = tuple[Child, ...]

# The fields of a `Table` that are not in the JSON of its own row.
STORED_APART = {"characters", "library", "members", "last_rolls", "sequence"}
JSON_COLUMNS = ("event", "changes", "dice", "children")
# The columns that link an entry to the messages that show its card.
MESSAGE_COLUMNS = ("channel_id", "message_id", "board_channel_id", "board_message_id")
_ENTRY_COLUMNS = (
    *("id", "sequence", "session", "at", "actor", "secrecy", "card", "amends", "place", "is_aside"),
    *("kind", *JSON_COLUMNS),
)

# The functions below unpack this query's rows by position, which is much quicker than by name.
SELECT_ENTRIES = select(*entries.c[*_ENTRY_COLUMNS, *MESSAGE_COLUMNS])


def dump(value: object) -> str:
    """Return the JSON that stores a dataclass."""
    kind: type = type(value)
    excluded = STORED_APART if kind is Table else None
    return adapter(kind).dump_json(value, exclude=excluded).decode()


def load(kind: type[T], data: str) -> T:
    """Return the value of that type which some stored JSON holds."""
    value: T = adapter(kind).validate_json(data)
    return value


def entry_values(entry: Entry) -> Values:
    """Return the columns that store an entry."""
    return {
        "id": entry.id,
        "sequence": entry.sequence,
        "session": entry.session,
        "at": entry.at,
        "actor": entry.actor,
        "secrecy": entry.secrecy.value,
        "card": entry.card,
        "amends": entry.amends,
        "place": entry.place,
        "is_aside": entry.is_aside,
        "kind": entry.event.kind,
        "event": dump(entry.event),
        "changes": _dump_tuple(Changes, entry.changes),
        "dice": to_json(entry.dice).decode(),
        "children": _dump_tuple(Children, entry.children),
    }


def _dump_tuple(kind: Any, values: tuple[object, ...]) -> str:
    return adapter(kind).dump_json(values).decode() if values else "[]"


def parse_story(rows: Sequence[Sequence[Any]]) -> Story:
    """Return the story that the rows of one card hold, given oldest first."""
    *_, channel, message, board_channel, board = rows[0]
    return Story(
        tuple(map(_parse_entry, rows)),
        Location(channel, message) if message else None,
        Location(board_channel, board) if board else None,
    )


def _parse_entry(row: Sequence[Any]) -> Entry:
    id_, sequence, session, at, actor, secrecy, card, amends, place, is_aside, *rest = row
    kind, event, changes, dice, children, *_ = rest
    return Entry(
        id=id_,
        sequence=sequence,
        session=session,
        at=at,
        actor=actor,
        event=load(Event.KINDS[kind], event),
        secrecy=Secrecy(secrecy),
        changes=_load_tuple(Changes, changes),
        dice=_load_dice(dice),
        children=_load_tuple(Children, children),
        card=card,
        amends=amends,
        place=place,
        is_aside=is_aside,
    )


def _load_tuple(kind: Any, data: str) -> Any:
    return () if data == "[]" else load(kind, data)


@lru_cache(maxsize=512)
def _load_dice(data: str) -> Drawn:
    return load(Drawn, data)


def entry_record(row: Row[Any], decode: Callable[[str], object] = from_json) -> Values:
    """Return an entry as plain JSON values, as a campaign file has it. Its event is not checked."""
    record = dict(zip(_ENTRY_COLUMNS, row, strict=False))
    for column in JSON_COLUMNS:
        record[column] = decode(record[column])
    return record
