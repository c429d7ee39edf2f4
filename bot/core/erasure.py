"""Taking what one person wrote out of a table, and leaving the game as it was played.

It goes by the names of fields in stored JSON, so it covers kinds of event that it never heard of.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.core.stored import adapter
from bot.core.table import Member, Table
from mechanics.sheet import without

FREE_TEXT = ("comment", "line", "reason", "notes", "portrait", "prose")
# These hold the labels of dice, as in `2d6 [fuego]`.
LABELLED = ("notation", "tokens")
BLANKED = (*FREE_TEXT, *LABELLED)

_LABEL = re.compile(r" ?\[([^\[\]]*)\]")
# Where a text is: on a character, by its id; elsewhere in the table's state; or only in an event.
_STATE, _EVENT = 0, -1

Edit = Callable[[int, str, Any], Any]


@dataclass(frozen=True, slots=True)
class Record:
    """An entry as it is stored."""

    card: int
    actor: int
    event: dict[str, Any]
    changes: list[dict[str, Any]]


def _edited(value: Any, edit: Edit, place: int, field: str = "") -> Any:
    """A copy of some JSON, with `edit` applied to every field that may hold free text."""
    if field in BLANKED and value and isinstance(value, str | list):
        return edit(place, field, value)
    if isinstance(value, list):
        return [_edited(item, edit, place) for item in value]
    # A sheet holds no free text, and players choose its keys.
    if not isinstance(value, dict) or field == "sheet":
        return value
    place = value["id"] if "sheet" in value and "is_retired" in value else place
    return {name: _edited(item, edit, place, name) for name, item in value.items()}


def _edited_change(change: dict[str, Any], edit: Edit, *sides: str) -> dict[str, Any]:
    path = change["key"]
    if "sheet" in path:
        return change
    place = int(path[1]) if path[0] == "characters" else _STATE
    return change | {side: _edited(change[side], edit, place, path[-1]) for side in sides}


def _texts(field: str, value: Any) -> list[str]:
    if field in LABELLED:
        return _LABEL.findall("".join(value))
    return [value] if field in FREE_TEXT else []


class Eraser:
    """Text gets copied: into snapshots, corrections, answers and repeats. So it must `learn`
    who wrote each first, from the whole journal in order, before it can `blank` every copy."""

    def __init__(self, table: Table, member: Member) -> None:
        self._member = member
        self._characters = {c.id for c in table.characters.values() if c.owner == member.id}
        # By character, by `_STATE` or by card: whether each text is the member's.
        self._authored: dict[tuple[int, str], bool] = {}
        self._cards: dict[int, set[str]] = defaultdict(set)
        self._remarks: set[str] = set()

    def learn(self, record: Record) -> None:
        is_theirs, is_repeat = record.actor == self._member.id, record.event.get("is_repeat")

        def note(place: int, field: str, value: Any) -> Any:
            for text in filter(None, _texts(field, value)):
                if place != _EVENT:
                    self._authored.setdefault((place, text), is_theirs)
                    continue
                is_written = text in self._remarks if is_repeat else is_theirs
                if self._authored.setdefault((record.card, text), is_written):
                    self._cards[record.card].add(text)
                    self._remarks.add(text)
            return value

        _edited(record.event, note, _EVENT)
        for change in record.changes:
            _edited_change(change, note, "after")
            # A character whose creation was undone is only in the journal.
            if isinstance(made := change["after"], dict) and made.get("owner") == self._member.id:
                self._characters.add(made["id"])

    def blank(self, record: Record) -> Record:
        is_theirs, said = record.actor == self._member.id, self._cards.get(record.card, ())

        def edit(place: int, field: str, value: Any) -> Any:
            if place != _EVENT:
                return self._blank_state(place, field, value)
            if is_theirs or any(text in said for text in _texts(field, value)):
                return _blanked(field, value)
            return value

        changes = [_edited_change(change, edit, "before", "after") for change in record.changes]
        return replace(record, event=_edited(record.event, edit, _EVENT), changes=changes)

    def blank_table(self, table: Table) -> Table:
        document = adapter(Table).dump_python(replace(table, members={}), mode="json")
        blanked: Table = adapter(Table).validate_python(
            _edited(document, self._blank_state, _STATE)
        )
        return replace(blanked, members=table.members)

    def _blank_state(self, place: int, field: str, value: Any) -> Any:
        is_written = any(self._authored.get((place, text)) for text in _texts(field, value))
        return _blanked(field, value) if is_written or place in self._characters else value


def _blanked(field: str, value: Any) -> Any:
    if isinstance(value, list):
        return [token for token in value if not _LABEL.fullmatch(token)]
    return _LABEL.sub("", value) if field in LABELLED else ""


def is_alone(table: Table, member: Member) -> bool:
    """Whether there is nobody else whose campaign it could be."""
    return table.members.keys() == {member.user_id}


def unseated(table: Table, member: Member) -> Table:
    """Their characters stay in play, for the GM. With no GM, a server's manager can name one."""
    gms = tuple(each for each in table.gms if each != member.id)
    return replace(table, gms=gms, members=without(table.members, member.user_id))
