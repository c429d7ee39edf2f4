"""`/sesion`."""

from bot.features.combat.attacks.automatic import apply_waiting_hits
from bot.features.story.sessions import play as sessions
from bot.features.story.sessions.tally import Ledger
from bot.gateway.asking import load_context, store_of
from bot.gateway.limits import heavy
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show
from bot.store import journal
from bot.store.journal import Search


@command("sesion nueva")
async def start_session(interaction: Interaction) -> None:
    await apply_waiting_hits(interaction, is_everywhere=True)
    await run_and_show(interaction, sessions.start)


@command("sesion cerrar")
@heavy
async def close_session(interaction: Interaction) -> None:
    await apply_waiting_hits(interaction, is_everywhere=True)
    table = (await load_context(interaction)).table

    ledger = Ledger(table)
    search = Search(table.id, session=table.session, with_amendments=True, oldest_first=True)
    async for entry, story in journal.read(store_of(interaction).database, search):
        ledger.add_entry(story, entry)
    await run_and_show(interaction, lambda ctx: sessions.close(ctx, table.session, ledger.tallies))
