"""The table as it would be had one card gone otherwise: the journal since, played again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from bot.core.changes import Change, Key
from bot.core.journal import Story
from bot.core.stored import Sheet, adapter
from bot.core.table import Table
from mechanics.pools import SANITY, Pool
from mechanics.refusal import Refusal
from mechanics.sheet import INSANE, without

Document = dict[str, Any]


class Step(NamedTuple):
    """What an entry changed."""

    sequence: int
    entry: int
    card: int
    changes: Sequence[Change]


class Blocked(Refusal):
    """Something was built on what is to be taken back. `obstacle` is the entry to undo first."""

    def __init__(self, obstacle: int | None) -> None:
        super().__init__("undo-blocked")
        self.obstacle = obstacle


@dataclass(frozen=True)
class Timeline:
    table: Table
    # All that led to it, oldest first, from before any card that was undone or corrected since.
    steps: Sequence[Step]
    # The stories of those cards.
    stories: Mapping[int, Story]

    def before(self, sequence: int, story: Story) -> Table:
        """The table that an entry would have found, with one card's story as given."""
        steps = [step for step in self._counting(story) if step.sequence < sequence]
        return self._played(steps, lambda _: True, is_strict=False)

    def rewritten(self, was: Story, story: Story) -> Table:
        """The table now, had a card's story gone as `story` and not as it `was`."""
        old, new = ({e.id: e.changes for e in each.effective_entries()} for each in (was, story))
        differing = [id_ for id_ in old | new if old.get(id_) != new.get(id_)]
        moved = [change for id_ in differing for each in (old, new) for change in each.get(id_, ())]
        scope = {_unit(change.key) for change in moved}
        try:
            return self._played(self._counting(story), lambda k: _unit(k) in scope, is_strict=True)
        except Blocked as blocked:
            # What is being brought back cannot be undone to make room for itself.
            raise Blocked(None) if blocked.obstacle in new.keys() - old else blocked from None

    def _counting(self, story: Story) -> list[Step]:
        stories = {**self.stories, story.root.id: story}
        steps = [step for step in self.steps if step.card not in stories]
        for card, each in stories.items():
            steps += [Step(e.sequence, e.id, card, e.changes) for e in each.effective_entries()]
        return sorted(steps, key=lambda step: step.sequence)

    def _played(self, steps: list[Step], matters: Callable[[Key], bool], is_strict: bool) -> Table:
        recorded = [c for step in self.steps for c in step.changes if matters(c.key)]
        steps = [s._replace(changes=[c for c in s.changes if matters(c.key)]) for s in steps]
        keys = [change.key for change in (*recorded, *(c for s in steps for c in s.changes))]
        touched = {int(key[1]) for key in keys if key[0] == "characters"}
        table, now = self.table, self.table.characters
        slots = {key[1] for key in keys if key[0] == "library"}
        head = replace(
            table,
            characters={id_: now[id_] for id_ in touched & now.keys()},
            library={slot: table.library[slot] for slot in slots if slot in table.library},
            members={},
        )
        document = adapter(Table).dump_python(head, mode="json")
        for change in reversed(recorded):
            _put(_holder(document, change.key), change.key, change.before)
        for step in steps:
            for clash in _apply(document, step.changes) if step.changes else ():
                if is_strict:
                    raise Blocked(_last_on(steps, clash, step))
        played: Table = adapter(Table).validate_python(document)
        # What was seen stays seen, even of a character that was gone meanwhile.
        snapshots = [c.before for c in recorded if len(c.key) == 2 and isinstance(c.before, dict)]
        seen = {each.get("id") for each in snapshots if not each.get("is_hidden")}
        seen |= {id_ for id_, each in now.items() if not each.is_hidden}
        characters = {id_: each for id_, each in now.items() if id_ not in touched} | {
            id_: replace(each, is_hidden=False) if id_ in seen else each
            for id_, each in played.characters.items()
        }
        for scene, fight in played.fights.items() if is_strict else ():
            if fight.turn not in fight.seats:
                raise Blocked(_last_on(steps, ("fights", str(scene), "turn"), None))
        library = {**without(table.library, *slots), **played.library} if slots else table.library
        return replace(played, characters=characters, library=library, members=table.members)


def _unit(key: Key) -> Key:
    """One character, definition or fight, or one field of the table."""
    return key[:2] if key[0] in ("characters", "library", "fights") else key[:1]


def _last_on(steps: Iterable[Step], key: Key, first: Step | None) -> int | None:
    """The latest entry that went on from a value, or that took from a pool that ran short."""

    def is_on(change: Change) -> bool:
        return all(a == b for a, b in zip(key, change.key, strict=False))

    if first and "pools" in key:
        return first.entry
    return next((s.entry for s in reversed([*steps]) if any(map(is_on, s.changes))), None)


def _holder(document: Document, key: Key) -> Document | None:
    holder: Any = document
    for name in key[:-1]:
        holder = holder.get(name) if holder else None
    return holder if isinstance(holder, dict) else None


def _put(holder: Document | None, key: Key, value: Any) -> None:
    if holder is not None:
        holder[key[-1]] = deepcopy(value)
        if value is None:
            del holder[key[-1]]


def _apply(document: Document, changes: Sequence[Change]) -> list[Key]:
    """Makes one entry's changes, and returns the keys that were not as it found them."""
    clashes = []
    for unit, its in groupby(changes, lambda change: change.key[:3]):
        holder = _holder(document, unit)
        if unit[2:] == ("sheet",) and holder:
            clashes += _apply_to_sheet(document, holder, [*its])
        else:
            clashes += [change.key for change in its if not _applies(document, change)]
    return clashes


def _apply_to_sheet(document: Document, character: Document, changes: list[Change]) -> list[Key]:
    """A pool is asked for the same points again, and whatever follows from it follows anew."""
    pools = [change for change in changes if change.key[3] == "pools"]
    follows = [("conditions", INSANE)] if any(c.key[4] == SANITY for c in pools) else []
    edits = [c for c in changes if c.key[3] != "pools" and c.key[3:] not in follows]
    before = adapter(Sheet).validate_python(character["sheet"])
    if edits:
        # What an older version stored may lack a field that has since been changed.
        character["sheet"] = adapter(Sheet).dump_python(before, mode="json")
    clashes = [change.key for change in edits if not _applies(document, change)]
    edited = adapter(Sheet).validate_python(character["sheet"])
    sheet = moved_by_edit = edited.succeeding(before)
    for change in pools:
        reserve = change.key[4]
        if moved_by_edit.pools[reserve] is edited.pools[reserve]:
            clashes.append(change.key)
            with suppress(Refusal):
                states = map(adapter(Pool).validate_python, (change.before, change.after))
                sheet = sheet.replayed(reserve, *states)
                clashes.pop()
    character["sheet"] = adapter(Sheet).dump_python(sheet, mode="json")
    return clashes


def _applies(document: Document, change: Change) -> bool:
    holder, before, after = _holder(document, change.key), change.before, change.after
    found = holder.get(change.key[-1]) if holder else None
    match before, after, found:
        case list(was), list(now), list(held) if now[: len(was)] == was:
            # What was added at a list's end goes at the end of whatever it holds.
            held += deepcopy(now[len(was) :])
            return True
        case int(was), int(now), int(held) if holder and change.key[-1] == "count":
            # A stack is asked for as many again.
            holder["count"] = max(0, held + now - was)
            return held + now - was >= 0
        case dict(was), dict(now), None if _only_ages(was, now):
            return True
    _put(holder, change.key, after)
    if holder is None:
        return False
    if after is None:
        # Whatever is removed may have changed meanwhile. What ends by itself may be gone already.
        return found is not None or change.key[-2:-1] in (("marks",), ("conditions",))
    return found == before or (before is None and found == after)


def _only_ages(was: Document, now: Document) -> bool:
    """Whether it is a turn passing over a state that moves no pool, which needs no state there."""
    is_older = (now.get("turns") or 0) <= (was.get("turns") or 0)
    is_same = without(was, "turns", "phase") == without(now, "turns", "phase")
    return "phase" in was and not was["each_turn"] and is_older and is_same
