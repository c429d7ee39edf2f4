"""Run an adventure: go from scene to scene, and mark the steps that are done."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.adventures import Step, mark_of, scenes_from, steps_of
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, ProseEvent, Secrecy
from bot.core.library import Definition, Shelf, find
from bot.core.table import Bookmark
from bot.core.table_rolls import Find
from bot.features.resources.loot.play import HasLoot
from mechanics.refusal import Refusal

# Past this many steps, the oldest marks are dropped.
MAX_MARKS = 1_000


class SceneOpened(Event, kind="scene-opened"):
    """The GM went to a scene, or to an adventure's cover."""

    name: str
    # How many entries the library gained, if it is the house adventure.
    added: int = 0


class MarksCleared(Event, kind="marks-cleared"):
    """The GM unmarked every step, to run an adventure again."""


class ReadAloud(ProseEvent, kind="read-aloud"):
    """A scene's text was posted to the table."""


class LootFound(HasLoot, kind="loot-found"):
    """A scene's loot was shown to the table."""

    comment: str = ""


def find_scene(ctx: Context, slot: str) -> Definition:
    """Return a scene or a cover to the GM, by its slot."""
    ctx.require_gm()
    scene = ctx.table.library.get(slot)
    if scene is None or not scene.shelf.has_steps:
        raise Refusal("scene-gone")
    return scene


def find_step(scene: Definition, mark: str) -> Step:
    for step in steps_of(scene):
        if mark_of(scene, step) == mark:
            return step
    raise Refusal("step-gone")


def bookmarked_scene(ctx: Context) -> Definition | None:
    """Return the scene at which the GM left off or, if that is gone, its adventure's cover."""
    ctx.require_gm()
    library, bookmark = ctx.table.library, ctx.table.bookmark
    if bookmark is None:
        return None
    return library.get(bookmark.scene) or library.get(bookmark.cover)


def scenes_around(ctx: Context, scene: Definition) -> list[Definition]:
    """Return the scenes of the adventure that is being run, if this is one, or else its own."""
    library, bookmark = ctx.table.library, ctx.table.bookmark
    if bookmark and bookmark.cover in library:
        scenes = scenes_from(library, library[bookmark.cover])
        if scene in scenes:
            return scenes
    return scenes_from(library, scene)


def open_scene(ctx: Attempt, scene: Definition, added: int = 0) -> Result:
    """Move the GM's bookmark to a scene."""
    ctx.require_gm()
    bookmark = Bookmark(scenes_around(ctx, scene)[0].slot, scene.slot)
    event = SceneOpened(name=scene.name, added=added)
    return Result(replace(ctx.table, bookmark=bookmark), event, Secrecy.GM_ONLY)


def follow_way(ctx: Attempt, name: str) -> Result:
    scene = find(ctx.table.library, Shelf.SCENE, name)
    if scene is None:
        raise Refusal("no-such-scene", name=name)
    return open_scene(ctx, scene)


def begin(ctx: Attempt, entries: Sequence[Definition]) -> Result:
    """Add an adventure's entries, but for those whose name the library has, and open its cover."""
    held = ctx.table.library
    # An entry with the adventure's own notes is the adventure's, though the GM may have edited it.
    taken = [each.name for each in entries if held.get(each.slot, each).notes != each.notes]
    is_new = all(each.slot not in held for each in entries if each.shelf is Shelf.ADVENTURE)
    if taken and is_new:
        raise Refusal("adventure-names-taken", names=taken)

    library = {**{entry.slot: entry for entry in entries}, **held}
    cover = next(library[entry.slot] for entry in entries if entry.shelf is Shelf.ADVENTURE)
    stocked = ctx.with_table(replace(ctx.table, library=library))
    return open_scene(stocked, cover, added=len(library) - len(held))


def with_mark(result: Result, mark: str) -> Result:
    """Return a step's result with the step marked, so that one undo takes back both."""
    marks = [*result.table.steps_done, mark][-MAX_MARKS:]
    return replace(result, table=replace(result.table, steps_done=dict.fromkeys(marks, True)))


def clear_marks(ctx: Attempt) -> Result:
    ctx.require_gm()
    if not ctx.table.steps_done:
        raise Refusal("nothing-changes")
    return Result(replace(ctx.table, steps_done={}), MarksCleared(), Secrecy.GM_ONLY)


def read_aloud(ctx: Attempt, text: str) -> Result:
    return Result(ctx.table, ReadAloud(prose=text))


def show_loot(ctx: Attempt, loot: Sequence[Find], comment: str) -> Result:
    return Result(ctx.table, LootFound(loot=tuple(loot), comment=comment))
