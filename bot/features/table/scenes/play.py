"""Scenes: who is in each channel or thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.events import Event, SharedEvent
from bot.core.table import Character, Table, Who
from mechanics.refusal import Refusal
from mechanics.sheet import without

# Each returns the table with what a feature keeps for a scene moved here, from the given place.
BRINGERS: list[Callable[[Attempt, int], Table]] = []


class SceneChanged(SharedEvent, kind="scene-changed"):
    """Some characters entered or left a scene."""

    shares_field = "moved"
    moved: tuple[Who, ...]
    scene: int
    is_entering: bool


class SceneMoved(Event, kind="scene-moved"):
    """A whole scene moved from the channel `origin` to another."""

    moved: tuple[Who, ...]
    scene: int
    origin: int

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.moved


def enter(ctx: Attempt, named: Sequence[Character]) -> Result:
    """Put characters in this channel's scene. It is public, and so reveals an NPC."""
    characters = [ctx.controlled_character(character.who) for character in named]
    entering = [character for character in characters if ctx.place not in character.scenes]
    if not entering:
        raise Refusal("already-in-scene")

    table = ctx.table.with_characters(*(character.with_scene(ctx.place) for character in entering))
    return Result(table, SceneChanged(moved=_whos(entering), scene=ctx.place, is_entering=True))


def leave(ctx: Attempt, named: Sequence[Character]) -> Result:
    """Take characters out of this channel's scene, unless they are in its fight."""
    characters = [ctx.controlled_character(each.who) for each in named]
    leaving = [each for each in characters if ctx.place in each.scenes]
    if not leaving:
        raise Refusal("not-in-scene")

    fight = ctx.table.fights.get(ctx.place)
    for character in leaving:
        if fight and character.id in fight.seats:
            raise Refusal("fighting-here", name=character.name)

    table = ctx.table.with_characters(*(_without_scene(each, ctx.place) for each in leaving))
    return Result(table, SceneChanged(moved=_whos(leaving), scene=ctx.place, is_entering=False))


def bring(ctx: Attempt, origin: int) -> Result:
    """Move here a whole scene, its fight and its posting order, as from a thread that is gone."""
    ctx.require_gm()
    if origin == ctx.place or origin not in characters_by_scene(ctx.table):
        raise Refusal("button-stale")
    table = ctx.table
    for bring_along in BRINGERS:
        table = bring_along(ctx.with_table(table), origin)

    if fight := table.fights.get(origin):
        if ctx.place in table.fights:
            raise Refusal("fight-ongoing")
        table = replace(table, fights=without(table.fights, origin))
        table = table.with_fight(replace(fight, scene=ctx.place, passed_by=None))

    moved = [_without_scene(each, origin).with_scene(ctx.place) for each in table.in_scene(origin)]
    if not moved and table is ctx.table:
        raise Refusal("order-already-here")
    event = SceneMoved(moved=_whos(moved), scene=ctx.place, origin=origin)
    return Result(table.with_characters(*moved), event)


def characters_by_scene(table: Table) -> dict[int, list[Character]]:
    """Return who is in each scene. One with a fight or a posting order may have nobody."""
    places = (*table.fights, *table.orders)
    found: dict[int, list[Character]] = {scene: [] for scene in places if scene}
    for character in table.all_characters:
        if not character.is_retired:
            for scene in character.scenes:
                found.setdefault(scene, []).append(character)
    return found


def _without_scene(character: Character, scene: int) -> Character:
    return replace(character, scenes=without(character.scenes, scene))


def _whos(characters: Sequence[Character]) -> tuple[Who, ...]:
    return tuple(character.who for character in characters)
