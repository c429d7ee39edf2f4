"""Rewinding recorded changes, and playing them again, on the JSON of a table.

A change that is played again may find another value than it first did, because an earlier entry
was undone or corrected. A pool, a stack or a thing's uses are then asked for the same points again.
With a few exceptions, any other value must be as the change first found it, or the change clashes.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any

from bot.core.changes import Change, Key
from bot.core.stored import Sheet, adapter
from mechanics.pools import Pool
from mechanics.refusal import Refusal
from mechanics.sheet import without

Document = dict[str, Any]


def rewind(document: Document, changes: Sequence[Change]) -> None:
    """Put back the values that one entry's changes found."""
    for change in reversed(changes):
        _put(document, change.key, change.before)


def play(document: Document, changes: Sequence[Change]) -> list[Change]:
    """Make one entry's changes again, and return those that clashed."""
    clashes = []
    for key, group in groupby(changes, lambda change: change.key[:3]):
        character = _parent(document, key)
        if key[2:] == ("sheet",) and character:
            clashes += _play_on_sheet(document, character, list(group))
        else:
            clashes += [change for change in group if not _play_change(document, change)]
    return clashes


def _play_on_sheet(document: Document, character: Document, changes: list[Change]) -> list[Change]:
    """Make an entry's changes to one sheet by its game's rules, and return those that clashed."""
    before = adapter(Sheet).validate_python(character["sheet"])
    moves = {change.pool: change for change in changes if change.pool}
    if lost := [change for pool, change in moves.items() if pool not in before.pool_specs]:
        return lost
    # A condition that came of emptying a pool is not replayed: it follows only if it empties again.
    derived = [("conditions", before.pool_specs[pool].condition_when_empty) for pool in moves]
    edits = [change for change in changes if not change.pool and change.key[3:] not in derived]

    if edits:
        # What an older version stored may lack a field that an edit changes.
        character["sheet"] = adapter(Sheet).dump_python(before, mode="json")
    clashes = [change for change in edits if not _play_change(document, change)]
    edited = adapter(Sheet).validate_python(character["sheet"])

    # An edit moves a pool by itself if it changes the pool's size.
    sheet = resized = edited.after_edit_of(before)
    for pool, change in moves.items():
        if resized.pools[pool] is edited.pools[pool]:
            was = adapter(Pool).validate_python(change.before)
            now = adapter(Pool).validate_python(change.after)
            try:
                sheet = sheet.with_move_replayed(pool, was, now)
            except Refusal:
                clashes.append(change)
    character["sheet"] = adapter(Sheet).dump_python(sheet, mode="json")
    return clashes


def _play_change(document: Document, change: Change) -> bool:
    """Make one change again, and return whether it fitted what it found."""
    if change.key[2:] == ("sheet", "pool_rules"):
        # It is a copy of the table's rules, which is brought up to date after any replay.
        _put(document, change.key, change.after)
        return True

    if change.key[2:] in (("is_absent",), ("absent_until",)) and _parent(document, change.key):
        # An absence may have ended by itself meanwhile, with no entry.
        _put(document, change.key, change.after)
        return True

    parent = _parent(document, change.key)
    found = parent.get(change.key[-1]) if parent else None
    match change.before, change.after, found:
        case list(was), list(now), list(held) if now[: len(was)] == was:
            # What was appended to a list is appended to whatever it now holds.
            held += deepcopy(now[len(was) :])
            return True
        case int(was), int(now), int(held) if change.key[-1] == "count":
            # A stack gains or loses as many as it did.
            left = held + now - was
            _put(document, change.key, max(0, left))
            return left >= 0
        case dict(was), dict(now), _ if change.key[-1] == "uses":
            return _play_uses(was, now, found)
        case dict(was), dict(now), None if _only_ages_state(was, now):
            return True

    _put(document, change.key, change.after)
    if parent is None:
        return False
    if change.after is None:
        # What is removed may have changed meanwhile. What ends by itself may be gone already.
        return found is not None or change.key[-2:-1] in (("marks",), ("conditions",))
    return _is_same(found, change.before) or (
        change.before is None and _is_same(found, change.after)
    )


def _is_same(found: Any, recorded: Any) -> bool:
    """Return whether a value is the recorded one, but for empty fields that were added since."""
    if not (isinstance(found, dict) and isinstance(recorded, dict)):
        return bool(found == recorded)
    added = without(found, *recorded).values()
    return not any(added) and all(_is_same(found.get(name), recorded[name]) for name in recorded)


def _play_uses(was: Document, now: Document, held: Document | None) -> bool:
    """Spend, refill or edit a thing's uses again. Return whether those it spent were there."""
    spent = now["used"] - was["used"]
    if held is None:
        return bool(spent <= 0)
    used = 0 if now["refills"] != was["refills"] else max(0, held["used"] + spent)
    held |= {name: value for name, value in now.items() if value != was[name]} | {"used": used}
    return bool(spent <= 0 or used <= held["limit"])


def _only_ages_state(was: Document, now: Document) -> bool:
    """Return whether a turn only counted down a harmless state, and so does not depend on it."""
    is_older = (now.get("turns") or 0) <= (was.get("turns") or 0)
    is_same = without(was, "turns", "phase") == without(now, "turns", "phase")
    return "phase" in was and not was["each_turn"] and is_older and is_same


def _parent(document: Document, key: Key) -> Document | None:
    """Return the object that holds a key's value, or None if that object is gone."""
    parent: Any = document
    for name in key[:-1]:
        parent = parent.get(name) if parent else None
    return parent if isinstance(parent, dict) else None


def _put(document: Document, key: Key, value: Any) -> None:
    parent = _parent(document, key)
    if parent is None:
        return
    if value is None:
        parent.pop(key[-1], None)
    else:
        parent[key[-1]] = deepcopy(value)
