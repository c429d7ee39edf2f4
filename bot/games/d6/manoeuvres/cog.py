"""`/maniobra`."""

from bot.features.combat.attacks import fighters
from bot.games.d6.manoeuvres import play as manoeuvres
from bot.games.d6.manoeuvres.cards import Perform
from bot.gateway.declaring import action
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show


@on_press(Perform)
async def perform(interaction: Interaction, press: Perform) -> None:
    await run_and_show(
        interaction,
        lambda t: manoeuvres.manoeuvre(t, fighters.acting_from_board(t), press.manoeuvre),
    )


action("maniobra", manoeuvres.manoeuvre_by_name, "accion", "como")
