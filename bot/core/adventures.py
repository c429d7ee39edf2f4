"""A scene of an adventure, as the library keeps it: its steps, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2s

from pydantic import TypeAdapter

from bot.core.library import Definition, Library, Shelf, find
from bot.core.saved import SavedTerms

# The characters of a scene as it is written, which is what a form's field holds.
MAX_SCENE = 4_000
# Discord has room for these beside a card's own buttons and its menu.
MAX_BUTTONS = 15
MAX_LABEL = 40
# The scenes that a card lists, which is as many as a menu holds.
MAX_LISTED = 25


class StepKind(StrEnum):
    READ = "read"
    NOTE = "note"
    CLUE = "clue"
    PRIVATE_CLUE = "private-clue"
    QUEST = "quest"
    REQUEST = "request"
    FIGHT = "fight"
    HORROR = "horror"
    TABLE = "table"
    LOOT = "loot"
    ADJUST = "adjust"
    LEVEL = "level"
    REST = "rest"
    WAY = "way"


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a scene. All but a note for the GM are buttons."""

    kind: StepKind
    # What its button says. It is also the title of a clue or a quest.
    label: str = ""
    # Its words, the name of the scene that it leads to, or its command's comment.
    text: str = ""
    # Its command's terms, the grammar that read them, and whether their names need quotes.
    terms: SavedTerms = ()
    grammar: str = ""
    is_quoted: bool = False


_STEPS: TypeAdapter[tuple[Step, ...]] = TypeAdapter(tuple[Step, ...])


def scene_entry(shelf: Shelf, name: str, steps: Sequence[Step]) -> Definition:
    """Return the library's entry for a scene, or for the cover of an adventure."""
    content = _STEPS.dump_json(tuple(steps), exclude_defaults=True).decode()
    return Definition(shelf, name, content=content)


def steps_of(scene: Definition) -> tuple[Step, ...]:
    return _STEPS.validate_json(scene.content)


def mark_of(scene: Definition, step: Step) -> str:
    """Return the key under which a step is marked as done. It outlasts edits to the other steps."""
    text = scene.slot.encode() + _STEPS.dump_json((step,), exclude_defaults=True)
    return blake2s(text, digest_size=6).hexdigest()


def ways_of(scene: Definition) -> list[str]:
    """Return the names of the scenes that one leads to."""
    return [step.text for step in steps_of(scene) if step.kind is StepKind.WAY]


def scenes_from(library: Library, first: Definition) -> list[Definition]:
    """Return a scene and the first few that it leads to, however indirectly, nearest first."""
    found = [first]
    for scene in found:
        for name in ways_of(scene):
            following = find(library, Shelf.SCENE, name)
            if following and following not in found and len(found) < MAX_LISTED:
                found.append(following)
    return found
