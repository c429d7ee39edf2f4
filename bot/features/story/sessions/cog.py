"""`/sesion`."""

from bot.features.combat.attacks.automatic import apply_waiting_hits
from bot.features.story.recap.cards import Recap, RecapPage
from bot.features.story.recap.cog import notable_entries
from bot.features.story.sessions import play as sessions
from bot.features.story.sessions.tally import Ledger, count
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.limits import heavy
from bot.gateway.registry import command
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import show_outcome
from bot.store import journal
from bot.ui.markup import Markup
from bot.ui.words import say


@command("sesion nueva")
async def start_session(interaction: Interaction) -> None:
    await apply_waiting_hits(interaction, is_everywhere=True)
    outcome = await run_use_case(interaction, sessions.start)
    table, previous = outcome.table, outcome.before.session

    recap = Recap(table, None)
    database = store_of(interaction).database
    async for entry, story in journal.read(database, notable_entries(table.id, previous)):
        recap.add_entry(story, entry)
    title = say("recap-title-previously", name=table.name)
    await _post_recap(interaction, recap, title, previous)
    await show_outcome(interaction, outcome)


@command("sesion cerrar")
@heavy
async def close_session(interaction: Interaction) -> None:
    await apply_waiting_hits(interaction, is_everywhere=True)
    table = (await load_context(interaction)).table
    number = table.session

    recap, ledger = Recap(table, None), Ledger(table)
    database = store_of(interaction).database
    search = notable_entries(table.id, number, also=count.registry)
    async for entry, story in journal.read(database, search):
        recap.add_entry(story, entry)
        ledger.add_entry(story, entry)
    async for facts, times in journal.count_facts(database, table.id, number):
        ledger.add_rolls(facts, times)

    outcome = await run_use_case(
        interaction, lambda ctx: sessions.close(ctx, number, ledger.tallies)
    )
    await _post_recap(
        interaction, recap, say("recap-title", name=table.name, number=number), number
    )
    await show_outcome(interaction, outcome)


async def _post_recap(interaction: Interaction, recap: Recap, title: Markup, session: int) -> None:
    """Post a session's recap, if there is anything to tell.

    It is no part of an entry, which would keep words that their author may yet withdraw.
    """
    if not recap.is_empty:
        card = recap.card(title, RecapPage(session, is_public=True))
        await reply(interaction, card, private=False)
