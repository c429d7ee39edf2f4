"""`/maniobra`."""

from bot.features.combat.fights import fighters
from bot.games.d6.manoeuvres import play as manoeuvres
from bot.games.d6.manoeuvres.cards import Perform
from bot.gateway.declaring import action
from bot.gateway.registry import on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act


@on(Perform)
async def perform(interaction: Interaction, press: Perform) -> None:
    await act(
        interaction, lambda t: manoeuvres.manoeuvre(t, fighters.at_the_card(t), press.manoeuvre)
    )


action("maniobra", manoeuvres.typed, "accion", "como")
