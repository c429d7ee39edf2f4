"""Who is in each channel or thread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Event, SharedEvent
from bot.core.table import Character, Table, Who
from mechanics.refusal import Refusal
from mechanics.sheet import without


class SceneChanged(SharedEvent, kind="scene-changed"):
    shares_field = "moved"

    moved: tuple[Who, ...]
    scene: int
    is_entering: bool


class SceneMoved(Event, kind="scene-moved"):
    moved: tuple[Who, ...]
    scene: int
    origin: int

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.moved


def _meant(ctx: Attempt, named: Sequence[Character] | None) -> list[Character]:
    return [
        ctx.controlled_character(each.who)
        for each in ([names.own(ctx)] if named is None else named)
    ]


def enter(ctx: Attempt, named: Sequence[Character] | None) -> Result:
    """This is public, and so an NPC's first appearance."""
    if not (new := [each for each in _meant(ctx, named) if ctx.place not in each.scenes]):
        raise Refusal("already-in-scene")
    table = ctx.table.with_characters(*(each.with_scene(ctx.place) for each in new))
    return Result(table, SceneChanged(moved=_whos(new), scene=ctx.place, is_entering=True))


def leave(ctx: Attempt, named: Sequence[Character] | None) -> Result:
    if not (leavers := [each for each in _meant(ctx, named) if ctx.place in each.scenes]):
        raise Refusal("not-in-scene")
    fight = ctx.table.fights.get(ctx.place)
    for fighter in [each for each in leavers if fight and each.id in fight.seats]:
        raise Refusal("fighting-here", name=fighter.name)
    table = ctx.table.with_characters(*(_leaving(each, ctx.place) for each in leavers))
    return Result(table, SceneChanged(moved=_whos(leavers), scene=ctx.place, is_entering=False))


def bring(ctx: Attempt, origin: int) -> Result:
    """A whole scene with its fight, from a thread that is gone or from another server's."""
    ctx.require_gm()
    table, cast = ctx.table, ctx.table.in_scene(origin)
    if origin == ctx.place or origin not in scenes(table):
        raise Refusal("button-stale")
    if fight := table.fights.get(origin):
        if ctx.place in table.fights:
            raise Refusal("fight-ongoing")
        table = replace(table, fights=without(table.fights, origin))
        table = table.with_fight(replace(fight, scene=ctx.place, passed_by=None))
    table = table.with_characters(*(_leaving(c, origin).with_scene(ctx.place) for c in cast))
    return Result(table, SceneMoved(moved=_whos(cast), scene=ctx.place, origin=origin))


def scenes(table: Table) -> dict[int, list[Character]]:
    found: dict[int, list[Character]] = {scene: [] for scene in table.fights if scene}
    for character in [each for each in table.all_characters if not each.is_retired]:
        for scene in character.scenes:
            found.setdefault(scene, []).append(character)
    return found


def _leaving(character: Character, scene: int) -> Character:
    return replace(character, scenes=without(character.scenes, scene))


def _whos(characters: Iterable[Character]) -> tuple[Who, ...]:
    return tuple(each.who for each in characters)
