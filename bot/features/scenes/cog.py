"""`/escena`."""

from bot.features.scenes import play as scenes
from bot.features.scenes.cards import BringScene, scene_card
from bot.gateway.declaring import action, listing
from bot.gateway.registry import chosen, on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act


@on(BringScene)
async def bring(interaction: Interaction, press: BringScene) -> None:
    await act(interaction, lambda ctx: scenes.bring(ctx, int(chosen(interaction)[0])))


action("escena entrar", scenes.enter, "a")
action("escena salir", scenes.leave, "a")
listing("escena ver", "scene", scene_card)
