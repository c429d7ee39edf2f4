"""Taking an entry's changes back out of a table, while keeping what was played since."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pydantic import JsonValue, TypeAdapter

from bot.core.changes import Change, Key
from bot.core.secrets import appearing
from bot.core.table import Table
from bot.features.sheets.play import MAX_SHEETS
from bot.text.line import key
from mechanics.d6.combat import Tactic
from mechanics.pools import Reserve
from mechanics.refusal import Refusal

_TABLE = TypeAdapter(Table)
# What only lasts a turn may be long gone, and that stands in nobody's way. Aim lasts until used.
_FLEETING = "marks"


class Blocked(Refusal):
    """The value at `key` has changed since. `culprit` tells which changes of it are to blame."""

    def __init__(self, at: Key, culprit: Callable[[Change], bool] | None = None) -> None:
        super().__init__("undo-blocked")
        self.key, self.culprit = at, culprit

    def is_caused_by(self, change: Change) -> bool:
        if self.culprit:
            return change.key == self.key and self.culprit(change)
        return all(a == b for a, b in zip(self.key, change.key, strict=False))


def reverse(table: Table, changes: Iterable[Change]) -> Table:
    """The table without these changes, which come oldest first."""
    changes = list(changes)
    touched = {int(change.key[1]) for change in changes if change.key[0] == "characters"}
    present = {id_: table.characters[id_] for id_ in touched if id_ in table.characters}
    head = replace(table, characters=present, members={}, last_rolls={})
    document = _TABLE.dump_python(head, mode="json")
    shifted = {change.key for change in reversed(changes) if _take_back(document, change)}

    patched = _TABLE.validate_python(document)
    characters = {id_: each for id_, each in table.characters.items() if id_ not in touched}
    reverted = replace(
        patched,
        characters=characters | dict(patched.characters),
        members=table.members,
        last_rolls=table.last_rolls,
    )
    if reverted.fight:
        # The fight's card shows them, however they first appeared.
        seated = [c for c in reverted.characters.values() if c.id in reverted.fight.seats]
        reverted = appearing(reverted, *seated)
    for at in shifted:
        _check_bounds(reverted, at)
    if at := next(_unsound(reverted, table, touched), ()):
        raise Blocked(at)
    return reverted


def _take_back(document: dict[str, Any], change: Change) -> bool:
    """Patches the table's JSON, and says whether it moved a pool that had moved again since."""
    *path, last = change.key
    holder: Any = document
    for step in path:
        holder = holder.get(step) if holder else None
    current = holder.get(last) if holder else None
    if holder is not None and current == change.after:
        holder[last] = deepcopy(change.before)
        if change.before is None:
            del holder[last]
        return False
    if last == "feats" and (rest := _without_added(current, change)) is not None:
        holder[last] = rest
        return False
    if _FLEETING in path and not last.endswith(Tactic.AIMED):
        return False
    if current is None or path[-1:] != ["pools"]:
        raise Blocked(change.key)
    if _refills(current) != _refills(change.after):
        raise Blocked(change.key, lambda later: _refills(later.before) != _refills(later.after))
    used = current["used"] - _used(change.after) + _used(change.before)
    holder[last] = {"used": used, "refills": _refills(change.before)}
    return True


def _without_added(current: Any, change: Change) -> list[JsonValue] | None:
    """A list without what a change put at its end, if it has only grown since."""
    before, after = change.before, change.after
    if not (isinstance(before, list) and isinstance(after, list) and isinstance(current, list)):
        return None
    has_grown = after[: len(before)] == before and current[: len(after)] == after
    return [*before, *current[len(after) :]] if has_grown else None


def _used(pool: Any) -> int:
    return int(pool["used"])


def _refills(pool: JsonValue) -> JsonValue:
    return pool.get("refills") if isinstance(pool, Mapping) else None


def _check_bounds(table: Table, pool: Key) -> None:
    sheet, reserve = table.characters[int(pool[1])].sheet, Reserve(pool[-1])
    left = (sheet.size(reserve) or 0) - sheet.pools[reserve].used
    if excess := left - sheet.gauge(reserve).clamp(left):
        # To blame is whatever moved the pool the same way that the undo would.
        raise Blocked(pool, lambda other: (_used(other.before) - _used(other.after)) * excess > 0)


def _unsound(table: Table, before: Table, touched: set[int]) -> Iterator[Key]:
    """Where values that are each as they were no longer agree with each other."""
    for member, character_id in table.playing.items():
        character = table.characters.get(character_id)
        if character is None or character.is_retired:
            is_moved = before.playing.get(member) != character_id
            yield ("characters", str(character_id)) if is_moved else ("playing", str(member))
    for is_retired in (False, True):
        sheets = [c for c in table.characters.values() if c.is_retired is is_retired]
        if len(sheets) > MAX_SHEETS:
            raise Refusal("retired-limit" if is_retired else "sheets-limit", limit=MAX_SHEETS)
    if table.fight and table.fight.turn not in table.fight.seats:
        yield ("fight", "turn")
    for character in [table.characters[id_] for id_ in touched if id_ in table.characters]:
        was = before.characters.get(character.id)
        if was is None or was.name != character.name:
            for other in table.characters.values():
                is_namesake = other is not character and key(other.name) == key(character.name)
                if is_namesake and other.is_hidden == character.is_hidden:
                    yield ("characters", str(other.id), "name")
