"""`/sesion`."""

from bot.core.context import Context
from bot.features.combat.attacks.automatic import land_waiting
from bot.features.story.sessions import play as sessions
from bot.features.story.sessions.tally import Ledger, Tally
from bot.gateway.asking import load_context, store_of
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show
from bot.store import journal
from bot.store.journal import Search


@command("sesion nueva")
async def nueva(interaction: Interaction) -> None:
    await land_waiting(interaction, is_everywhere=True)
    await run_and_show(interaction, sessions.start)


@command("sesion cerrar")
async def cerrar(interaction: Interaction) -> None:
    await land_waiting(interaction, is_everywhere=True)
    ctx = await load_context(interaction)
    tallies = await _tallies(interaction, ctx)
    number = ctx.table.session
    await run_and_show(interaction, lambda ctx: sessions.close(ctx, number, tallies))


async def _tallies(interaction: Interaction, ctx: Context) -> tuple[Tally, ...]:
    ledger = Ledger(ctx.table)
    search = Search(ctx.table.id, None, ctx.table.session, with_amendments=True, oldest_first=True)
    async for entry, story in journal.read(store_of(interaction).database, search):
        ledger.add_entry(story, entry)
    return ledger.tallies
