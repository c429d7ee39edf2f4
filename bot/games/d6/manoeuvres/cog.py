"""`/maniobra`."""

from bot.features.fights import play as fights
from bot.games.d6.manoeuvres import play as manoeuvres
from bot.games.d6.manoeuvres.cards import Perform
from bot.games.d6.manoeuvres.play import Manoeuvre
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act


@command("maniobra", choices={"accion": Manoeuvre})
async def maniobra(interaction: Interaction, accion: str, como: str | None = None) -> None:
    await act(
        interaction, lambda t: manoeuvres.manoeuvre(t, fights.fighter(t, como), Manoeuvre(accion))
    )


@on(Perform)
async def perform(interaction: Interaction, press: Perform) -> None:
    await act(
        interaction, lambda t: manoeuvres.manoeuvre(t, fights.at_the_card(t), press.manoeuvre)
    )
