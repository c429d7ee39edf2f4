"""The cards of entrances and exits, and of who is where."""

from bot.core.context import Context
from bot.core.view import View
from bot.features.table.scenes.play import SceneChanged, SceneMoved, characters_by_scene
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
    sentence = say(message, names=some_names(event.moved), count=len(event.moved))
    return Card([join(sentence, channel_link(event.scene))])


@render_event.register
def render_scene_moved(event: SceneMoved, view: View) -> Card:
    title = say("scene-moved", origin=channel_link(event.origin), scene=channel_link(event.scene))
    return Card([title, some_names(event.moved)])


def scene_card(ctx: Context) -> Card:
    """Return who is in this channel's scene. The GM sees the other scenes too."""
    elsewhere = characters_by_scene(ctx.table)
    here = elsewhere.pop(ctx.place, [])
    lines = [say("scene-title" if here else "scene-none"), *name_rows([each.who for each in here])]
    if ctx.fight:
        lines.append(say("scene-fight", round=ctx.fight.round))

    buttons = []
    own = ctx.table.characters.get(ctx.table.playing.get(ctx.actor.id, 0))
    if own and own not in here:
        label = say("scene-enter", name=own.name)
        buttons.append(Button(label, Run("escena entrar", own.name), "primary"))
    if not (ctx.is_gm and elsewhere):
        return Card(lines, buttons)

    lines.append(say("scenes-others"))
    options = []
    for scene, characters in elsewhere.items():
        names = some_names([character.who for character in characters])
        description = join(names, "⚔️" if scene in ctx.table.fights else None) or say("scene-order")
        lines.append(join(channel_link(scene), description))
        options.append(Option(description, str(scene)))
    return Card(lines, buttons, [Menu(say("scene-bring"), BringScene(), options)])
