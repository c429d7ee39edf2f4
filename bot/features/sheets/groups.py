"""One edit made to several sheets in one action: an NPC's copies, or the party."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Deed, Scene, Turn
from bot.core.journal import Event
from bot.core.table import Character, Who
from bot.features.sheets.play import Edited
from mechanics.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class GroupEdited(Event, kind="group-edited"):
    edits: tuple[Edited, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(edit.after.who for edit in self.edits)

    def without(self, character_id: int) -> Self:
        return replace(self, edits=tuple(e for e in self.edits if e.after.id != character_id))


def chosen(scene: Scene, text: str | None) -> list[Character]:
    """The actor's active character, or all of those named."""
    named = [names.own(scene)] if text is None else names.several(scene, text)
    characters = [scene.controlled(character.who) for character in named]
    if len({character.owner is None for character in characters}) > 1:
        raise Refusal("group-mixed")
    return characters


def edit_each(
    turn: Turn,
    characters: list[Character],
    edit: Callable[[Character], Deed],
    kind: type[GroupEdited],
) -> Deed:
    deeds = [edit(character) for character in characters]
    if len(deeds) == 1:
        return deeds[0]
    edits = tuple(deed.event for deed in deeds if isinstance(deed.event, Edited))
    table = turn.table.with_characters(*(each.after for each in edits))
    return Deed(table, kind(edits=edits), deeds[0].secrecy)
