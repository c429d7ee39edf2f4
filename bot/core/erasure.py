"""Taking what one person wrote out of a table, and leaving the game as it was played.

It goes by the names of fields in stored JSON, so it also covers kinds of event that come later.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.core.profiles import PROFILE_LIMITS
from bot.core.stored import adapter
from bot.core.table import Member, Table
from mechanics.sheet import without

FREE_TEXT = (
    "comment",
    "line",
    "reason",
    "notes",
    "portrait",
    "picture",
    "prose",
    "title",
    *PROFILE_LIMITS,
)
# These hold the labels of dice, as in `2d6 [fuego]`.
LABELLED = ("notation", "tokens")
BLANKED = (*FREE_TEXT, *LABELLED)
_LABEL = re.compile(r" ?\[([^\[\]]*)\]")

# A text's holder is the id of the character that it is on, or one of these.
_TABLE_STATE = 0
_EVENT_ONLY = -1

Json = dict[str, Any]
# Takes a text's holder, its field and its value, and returns the value to keep.
Edit = Callable[[int, str, Any], Any]


class Eraser:
    """Blanks one member's texts in entries, given as plain JSON, and in their table.

    Text gets copied into snapshots, corrections, answers and repeats. So the eraser must first
    `learn` who wrote each, from the whole journal in order, before it can `blank` every copy.
    """

    def __init__(self, table: Table, member: Member) -> None:
        self._member = member
        self._characters = {c.id for c in table.characters.values() if c.owner == member.id}
        # By holder or by card: each text seen there, and whether the member was first to write it.
        self._is_theirs: dict[int, dict[str, bool]] = defaultdict(dict)
        # What they wrote on any card, which «Repetir» may copy to a new one.
        self._remarks: set[str] = set()

    def learn(self, record: Json) -> None:
        """Note who wrote the texts of the next entry."""
        is_actor = record["actor"] == self._member.id
        on_card = self._is_theirs[record["card"] or record["id"]]

        def note(holder: int, field: str, value: Any) -> Any:
            for text in _texts(field, value):
                if holder != _EVENT_ONLY:
                    self._is_theirs[holder].setdefault(text, is_actor)
                    continue
                wrote_it = text in self._remarks if record["event"].get("is_repeat") else is_actor
                if on_card.setdefault(text, wrote_it):
                    self._remarks.add(text)
            return value

        _edit_texts(record["event"], note, _EVENT_ONLY)
        for change in record["changes"]:
            _edit_change(change, note, "after")
            # A character whose creation was undone is only in the journal.
            made = change["after"]
            if isinstance(made, dict) and made.get("owner") == self._member.id:
                self._characters.add(made["id"])

    def blank(self, record: Json) -> Json:
        """Return a copy of an entry without the member's texts."""
        is_actor = record["actor"] == self._member.id
        card = record["card"] or record["id"]

        def edit(holder: int, field: str, value: Any) -> Any:
            if holder != _EVENT_ONLY:
                return self._blank_state(holder, field, value)
            return _blanked(field, value) if is_actor or self._wrote(card, field, value) else value

        event = _edit_texts(record["event"], edit, _EVENT_ONLY)
        changes = [_edit_change(change, edit, "before", "after") for change in record["changes"]]
        return record | {"event": event, "changes": changes}

    def blank_table(self, table: Table) -> Table:
        """Return the table without the member's texts."""
        document = adapter(Table).dump_python(replace(table, members={}), mode="json")
        document = _edit_texts(document, self._blank_state, _TABLE_STATE)
        blanked: Table = adapter(Table).validate_python(document)
        return replace(blanked, members=table.members)

    def _blank_state(self, holder: int, field: str, value: Any) -> Any:
        is_theirs = holder in self._characters or self._wrote(holder, field, value)
        return _blanked(field, value) if is_theirs else value

    def _wrote(self, holder_or_card: int, field: str, value: Any) -> bool:
        return any(map(self._is_theirs[holder_or_card].get, _texts(field, value)))


def _edit_texts(value: Any, edit: Edit, holder: int, field: str = "") -> Any:
    """Return a copy of some JSON, with `edit` applied to every field that may hold free text."""
    if field in BLANKED and value and isinstance(value, str | list):
        return edit(holder, field, value)
    if isinstance(value, list):
        return [_edit_texts(item, edit, holder) for item in value]
    # A sheet holds no free text, and players choose its keys.
    if not isinstance(value, dict) or field == "sheet":
        return value
    is_character = "sheet" in value and "is_retired" in value
    if is_character:
        holder = value["id"]
    return {name: _edit_texts(item, edit, holder, name) for name, item in value.items()}


def _edit_change(change: Json, edit: Edit, *sides: str) -> Json:
    path = change["key"]
    if "sheet" in path:
        return change
    holder = int(path[1]) if path[0] == "characters" else _TABLE_STATE
    return change | {side: _edit_texts(change[side], edit, holder, path[-1]) for side in sides}


def _texts(field: str, value: Any) -> list[str]:
    """Return what a person wrote in a field: all of a comment, or `fuego` of `2d6 [fuego]`."""
    if field in LABELLED:
        return [label for label in _LABEL.findall("".join(value)) if label]
    return [value]


def _blanked(field: str, value: Any) -> Any:
    if isinstance(value, list):
        return [token for token in value if not _LABEL.fullmatch(token)]
    return _LABEL.sub("", value) if field in LABELLED else ""


def is_only_member(table: Table, member: Member) -> bool:
    """Return whether there is nobody else whose campaign it could be."""
    return table.members.keys() == {member.user_id}


def without_member(table: Table, member: Member) -> Table:
    """Return the table without a member. Their characters stay in play, for the GM."""
    gms = tuple(each for each in table.gms if each != member.id)
    own = [character.id for character in table.all_characters if character.owner == member.id]
    posts = {place: without(latest, *own) for place, latest in table.posts.items()}
    # The key of a reminder holds the id of the character that was late.
    about_them = [key for key in table.reminded if any(str(id_) in key for id_ in own)]
    table = replace(table, posts=posts, reminded=without(table.reminded, *about_them))
    voices = {key: id_ for key, id_ in table.voices.items() if not key.endswith(f":{member.id}")}
    return replace(table, gms=gms, voices=voices, members=without(table.members, member.user_id))
