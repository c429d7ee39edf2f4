"""Entrances, exits, and who is where."""

from bot.core.context import Context
from bot.core.view import View
from bot.features.table.scenes import play as scenes
from bot.features.table.scenes.play import SceneChanged, SceneMoved
from bot.ui.actions import Run, render_event
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import channel_link, join
from bot.ui.people import name_rows, some_names
from bot.ui.presses import Press
from bot.ui.words import say


class BringScene(Press, code="scene-bring"):
    """A menu whose values are scenes."""


@render_event.register
def render_scene_changed(event: SceneChanged, view: View) -> Card:
    message = "scene-entered" if event.is_entering else "scene-left"
    told = say(message, names=some_names(event.moved), count=len(event.moved))
    return Card([join(told, channel_link(event.scene))])


@render_event.register
def render_scene_moved(event: SceneMoved, view: View) -> Card:
    told = say("scene-moved", origin=channel_link(event.origin), scene=channel_link(event.scene))
    return Card([told, some_names(event.moved)])


def scene_card(ctx: Context) -> Card:
    """The GM sees the other scenes too."""
    others = scenes.scenes(ctx.table)
    here = [each.who for each in others.pop(ctx.place, [])]
    lines = [say("scene-title" if here else "scene-none"), *name_rows(here)]
    lines += [say("scene-fight", round=fight.round)] if (fight := ctx.fight) else []
    own = ctx.table.playing.get(ctx.actor.id)
    buttons = []
    if own and all(who.id != own for who in here):
        name = ctx.table.characters[own].name
        buttons.append(Button(say("scene-enter", name=name), Run("escena entrar", name), "primary"))
    if not (ctx.is_gm and others):
        return Card(lines, buttons)
    casts = {
        scene: join(some_names([c.who for c in cast]), "⚔️" if scene in ctx.table.fights else None)
        for scene, cast in others.items()
    }
    rows = [join(channel_link(scene), cast) for scene, cast in casts.items()]
    options = [Option(cast, str(scene)) for scene, cast in casts.items()]
    menu = Menu(say("scene-bring"), BringScene(), options)
    return Card([*lines, say("scenes-others"), *rows], buttons, [menu])
