"""The GM's card of a scene, and what its steps show to the table."""

from collections.abc import Iterator
from functools import partial

from bot.core.adventures import Step, StepKind, mark_of, steps_of, ways_of
from bot.core.context import Context
from bot.core.library import Definition, Shelf, shelved
from bot.core.view import View
from bot.features.inventory.library.summaries import step_label, step_outline, step_text
from bot.features.resources.loot.cards import with_loot
from bot.features.story.adventures import play
from bot.features.story.adventures.play import LootFound, MarksCleared, ReadAloud, SceneOpened
from bot.features.story.recap.beats import POST
from bot.ui.actions import Run, author_name, render_event
from bot.ui.beats import Beat, tell_event
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option, Style
from bot.ui.editing import EditEntry, edit_button
from bot.ui.markup import Markup, escape, join, quote
from bot.ui.presses import Press
from bot.ui.steps import OpenBookmark, OpenScene, house_adventure_button, scene_button
from bot.ui.words import quoted, say

_STYLES: dict[StepKind, Style] = {
    StepKind.FIGHT: "danger",
    StepKind.HORROR: "danger",
    StepKind.WAY: "success",
}


class TakeStep(Press, code="step-take"):
    """A step of a scene, by its mark. One that is done runs again only if it `is_repeat`."""

    mark: str
    is_repeat: bool
    slot: str


class ScenePage(Press, code="scene-page"):
    page: int
    is_whole: bool
    slot: str


class ClearMarks(Press, code="marks-clear"):
    slot: str


def scene_card(ctx: Context, scene: Definition, is_whole: bool = False) -> Card:
    """Return a scene for the GM: its outline or all its lines, and a button for each step."""
    scenes = play.scenes_around(ctx, scene)
    cover = scenes[0]
    title = say("adventure-scene", name=scene.name)
    lines = [join(title, cover.name if scene != cover else None)]
    if scene.notes and (is_whole or scene == cover):
        lines.append(Markup(f"-# {escape(scene.notes)}"))

    describe = step_text if is_whole else step_outline
    following = _next_step(ctx, scene)
    buttons = []
    for step in steps_of(scene):
        mark = mark_of(scene, step)
        is_done = mark in ctx.table.steps_done
        lines += describe(ctx.game, step, is_done)
        if step.kind is not StepKind.NOTE:
            usual: Style = "primary" if step == following else "secondary"
            style = "secondary" if is_done else _STYLES.get(step.kind, usual)
            press = TakeStep(mark, False, scene.slot)
            buttons.append(Button(step_label(step, is_done), press, style))
    if scene == cover:
        lines.append(say("adventure-private"))

    options = [Option(escape(each.name), each.slot, is_chosen=each == scene) for each in scenes]
    menus = [Menu(say("adventure-jump"), OpenScene(""), options)] if len(scenes) > 1 else []
    buttons += _own_buttons(ctx, scene, is_whole)
    turn_to = partial(ScenePage, is_whole=is_whole, slot=scene.slot)
    return Card(lines, buttons, menus, overflows=True, turn_to=turn_to)


def _next_step(ctx: Context, scene: Definition) -> Step | None:
    """Return the step that follows the furthest one that is done, if any does."""
    following = None
    for step in reversed(steps_of(scene)):
        if mark_of(scene, step) in ctx.table.steps_done:
            break
        if step.kind is not StepKind.NOTE:
            following = step
    return following


def _own_buttons(ctx: Context, scene: Definition, is_whole: bool) -> Iterator[Button]:
    """Yield the buttons that are no step: at most three, which leaves room to turn the page."""
    if scene.shelf is Shelf.ADVENTURE:
        if ctx.table.steps_done:
            yield Button(say("adventure-clear"), ClearMarks(scene.slot))
    elif not ways_of(scene):
        yield Button(say("adventure-close-session"), Run("sesion cerrar", ""))
    if ctx.fight:
        yield Button(say("gm-panel-fight-end"), Run("combate terminar", ""))
    if not is_whole:
        yield Button(say("adventure-whole"), ScenePage(0, True, scene.slot))
    elif EditEntry(scene.slot).fits:
        yield edit_button(EditEntry(scene.slot))


def choice_card(ctx: Context) -> Card:
    """Return the adventures that a GM who has begun none can run."""
    covers = shelved(ctx.table.library, Shelf.ADVENTURE)[:MENU_ROOM]
    options = [Option(escape(cover.name), cover.slot) for cover in covers]
    menus = [Menu(say("adventure-choose"), OpenScene(""), options)] if options else []
    return Card([say("adventure-none")], house_adventure_button(ctx.table.rules.kind), menus)


def repeat_card(scene: Definition, step: Step) -> Card:
    """Return the question about a step that is tapped once it is done."""
    repeat = Button(say("adventure-repeat"), TakeStep(mark_of(scene, step), True, scene.slot))
    return Card([say("adventure-done-before", step=step_label(step))], [repeat])


def way_back_card() -> Card:
    return Card(
        [say("adventure-goes-on")], [Button(say("adventure-back"), OpenBookmark(), "primary")]
    )


@render_event.register
def render_scene_opened(event: SceneOpened, view: View) -> Card:
    added = say("adventure-added", count=event.added) if event.added else None
    return Card([say("adventure-opened", name=event.name), added])


@render_event.register
def render_marks_cleared(event: MarksCleared, view: View) -> Card:
    return Card([say("adventure-cleared")])


@render_event.register
def render_read_aloud(event: ReadAloud, view: View) -> Card:
    lines: list[Markup] = [say("adventure-read"), *quote(event.prose)]
    buttons = [Button(say("adventure-own-sheet"), Run("ficha ver", "")), scene_button()]
    return Card(lines, buttons, overflows=True, heading_lines=1)


@tell_event.register
def tell_read_aloud(event: ReadAloud, view: View) -> Iterator[Beat]:
    if event.prose:
        yield Beat(POST, what=author_name(view))


@render_event.register
def render_loot_found(event: LootFound, view: View) -> Card:
    return with_loot(Card([join(say("adventure-loot"), quoted(event.comment))]), event, view)
