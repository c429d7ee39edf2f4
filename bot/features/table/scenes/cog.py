"""`/escena`."""

from bot.core import names
from bot.core.context import Attempt, Result
from bot.features.table.scenes import play as scenes
from bot.features.table.scenes.cards import BringScene, scene_card
from bot.gateway.declaring import action_command, action_press, list_command
from bot.reading.targets import names_everyone, read_name_list


def enter(ctx: Attempt, text: str | None) -> Result:
    return scenes.enter(ctx, read_name_list(ctx, text) if text else [names.find_own(ctx)])


def leave(ctx: Attempt, text: str | None) -> Result:
    if text and names_everyone(text):
        # Here «todos» is all of the scene, its NPCs too.
        return scenes.leave(ctx, ctx.table.in_scene(ctx.place))
    return scenes.leave(ctx, read_name_list(ctx, text) if text else [names.find_own(ctx)])


action_command("escena entrar", enter, "a")
action_command("escena salir", leave, "a")
list_command("escena ver", scene_card, code="scene")
action_press(BringScene, lambda ctx, press: scenes.bring(ctx, int(press.value)))
