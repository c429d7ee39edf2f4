"""`/escena`."""

from bot.core.context import Context
from bot.core.table import Character
from bot.features.table.scenes import play as scenes
from bot.features.table.scenes.cards import BringScene, scene_card
from bot.gateway.declaring import listing
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show
from bot.reading.targets import listed, names_everyone


@on_press(BringScene)
async def bring(interaction: Interaction, press: BringScene) -> None:
    await run_and_show(
        interaction, lambda ctx: scenes.bring(ctx, int(selected_values(interaction)[0]))
    )


@command("escena entrar")
async def entrar(interaction: Interaction, a: str | None = None) -> None:
    await run_and_show(interaction, lambda ctx: scenes.enter(ctx, listed(ctx, a) if a else None))


@command("escena salir")
async def salir(interaction: Interaction, a: str | None = None) -> None:
    await run_and_show(interaction, lambda ctx: scenes.leave(ctx, _leavers(ctx, a) if a else None))


def _leavers(ctx: Context, option: str) -> list[Character]:
    """Return those that an option lists. Here «todos» is all of the scene, its NPCs too."""
    return ctx.table.in_scene(ctx.place) if names_everyone(option) else listed(ctx, option)


listing("escena ver", "scene", scene_card)
