"""Undo by replay: what the table would be if one card had gone otherwise.

An undo or a correction does not apply the opposite of an action. It adds an entry to a card's
story, which alters the changes that count on that card. Then the timeline:

1. rewinds the table through every recorded change, to a time before that card;
2. plays forward only the changes that still count, in their order (see `replay.py`).

If a later entry depended on what is gone, the replay clashes, and `Blocked` names that entry.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import replay
from bot.core.changes import Change, Key
from bot.core.journal import Story
from bot.core.stored import adapter
from bot.core.table import Table
from mechanics.refusal import Refusal
from mechanics.sheet import without


class Step(NamedTuple):
    """The changes of one entry, with the ids of the entry and of its card."""

    sequence: int
    entry: int
    card: int
    changes: Sequence[Change]


class Blocked(Refusal):
    """Raised when something was built on what is to be undone."""

    def __init__(self, obstacle: int | None) -> None:
        super().__init__("undo-blocked")
        # The id of the entry that would have to be undone first, if there is one.
        self.obstacle = obstacle


@dataclass(frozen=True)
class Timeline:
    """A table, and the end of its journal."""

    table: Table
    # Every step that led to the table, oldest first. They reach back to before the card at hand,
    # and to before any other card that has been undone or corrected since.
    steps: Sequence[Step]
    # The stories of those other cards, by id.
    stories: Mapping[int, Story]

    def table_before(self, sequence: int, story: Story) -> Table:
        """Return the table that the entry at `sequence` would have found, given a card's story."""
        steps = [step for step in self._steps_that_count(story) if step.sequence < sequence]
        return self._replay(self.steps, steps, is_strict=False)

    def table_after_rewriting(self, old: Story, new: Story) -> Table:
        """Return the table as it would be now, had a card's story been `new` and not `old`."""
        before = {entry.id: entry.changes for entry in old.effective_entries()}
        after = {entry.id: entry.changes for entry in new.effective_entries()}

        # Only the parts of the table that the rewrite touches are replayed.
        parts = {
            _part(change.key)
            for entry_id in before | after
            if before.get(entry_id) != after.get(entry_id)
            for change in (*before.get(entry_id, ()), *after.get(entry_id, ()))
        }
        steps = _within(parts, self._steps_that_count(new))
        try:
            table = self._replay(_within(parts, self.steps), steps, is_strict=True)
        except Blocked as blocked:
            # An entry that a redo brings back cannot be undone to make room for itself.
            if blocked.obstacle in after.keys() - before:
                blocked.obstacle = None
            raise

        for scene, fight in table.fights.items():
            if fight.turn not in fight.seats:
                raise Blocked(_last_to_change(steps, ("fights", str(scene), "turn")))
        return table

    def _steps_that_count(self, story: Story) -> list[Step]:
        """Return the steps as the stories have them: without what was undone, and as corrected."""
        stories = {**self.stories, story.root.id: story}
        steps = [step for step in self.steps if step.card not in stories]
        for card, card_story in stories.items():
            entries = card_story.effective_entries()
            steps += [Step(entry.sequence, entry.id, card, entry.changes) for entry in entries]
        return sorted(steps, key=lambda step: step.sequence)

    def _replay(self, backward: Sequence[Step], forward: Sequence[Step], is_strict: bool) -> Table:
        """Return the table once rewound through some steps, and played forward through others."""
        table = self.table
        changed = [change for step in (*backward, *forward) for change in step.changes]
        ids = {change.character_id for change in changed}
        slots = {change.key[1] for change in changed if change.key[0] == "library"}

        # A table may be large, so only the characters and definitions that change become JSON.
        excerpt = replace(
            table,
            characters={id_: each for id_, each in table.characters.items() if id_ in ids},
            library={slot: table.library[slot] for slot in slots if slot in table.library},
            members={},
        )
        document = adapter(Table).dump_python(excerpt, mode="json")
        for step in reversed(backward):
            replay.rewind(document, step.changes)
        for step in forward:
            clashes = replay.play(document, step.changes)
            if clashes and is_strict:
                # If a pool ran short, the obstacle is whoever could no longer pay.
                clash = clashes[0]
                raise Blocked(step.entry if clash.pool else _last_to_change(forward, clash.key))
        played: Table = adapter(Table).validate_python(document)

        characters = {id_: each for id_, each in table.characters.items() if id_ not in ids}
        revealed = self._revealed_ids(backward)
        for id_, character in played.characters.items():
            characters[id_] = replace(character, is_hidden=False) if id_ in revealed else character
        library = {**without(table.library, *slots), **played.library} if slots else table.library
        return replace(played, characters=characters, library=library, members=table.members)

    def _revealed_ids(self, steps: Sequence[Step]) -> set[int | None]:
        """Return the characters that the table has seen, even those removed in these steps."""
        ids: set[int | None] = {
            id_ for id_, character in self.table.characters.items() if not character.is_hidden
        }
        for step in steps:
            for change in step.changes:
                is_whole = len(change.key) == 2
                if (
                    is_whole
                    and isinstance(change.before, dict)
                    and not change.before.get("is_hidden")
                ):
                    ids.add(change.character_id)
        return ids


def _part(key: Key) -> Key:
    """Return the key of the character, definition, fight or field of the table that has `key`."""
    return key[:2] if key[0] in ("characters", "library", "fights") else key[:1]


def _within(parts: Container[Key], steps: Sequence[Step]) -> list[Step]:
    """Return the steps with only their changes to these parts of the table."""
    return [
        step._replace(changes=[change for change in step.changes if _part(change.key) in parts])
        for step in steps
    ]


def _last_to_change(steps: Sequence[Step], key: Key) -> int | None:
    """Return the id of the latest entry that changed a value, or anything inside or around it."""
    for step in reversed(steps):
        for change in step.changes:
            if key[: len(change.key)] == change.key[: len(key)]:
                return step.entry
    return None
