"""`/sesion`."""

from bot.core.context import Scene
from bot.features.sessions import play as sessions
from bot.features.sessions.tally import Ledger, Tally
from bot.gateway.asking import in_time, look
from bot.gateway.journal import views
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act
from bot.store.journal import Search


@command("sesion nueva")
async def nueva(interaction: Interaction) -> None:
    await act(interaction, sessions.start)


@command("sesion cerrar")
async def cerrar(interaction: Interaction) -> None:
    scene = await look(interaction)
    scene.require_gm()
    tallies = await in_time(interaction, _tallies(interaction, scene))
    await act(interaction, lambda turn: sessions.close(turn, scene.table.session, tallies))


async def _tallies(interaction: Interaction, scene: Scene) -> tuple[Tally, ...]:
    ledger = Ledger(scene.table)
    search = Search(scene.table.id, session=scene.table.session, oldest_first=True)
    async for view in views(interaction, scene, search):
        ledger.add(view.action)
    return ledger.tallies
