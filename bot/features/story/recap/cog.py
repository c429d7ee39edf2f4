"""`/resumen`."""

from collections.abc import Iterable
from dataclasses import replace

from discord.app_commands import Range

from bot.core.context import Context
from bot.core.events import kinds_of
from bot.features.characters.sheets.groups import GroupEdited
from bot.features.characters.sheets.play import Chosen, Created, Edited
from bot.features.inventory.approvals.play import Submitted
from bot.features.story.recap.cards import Recap, RecapPage
from bot.features.story.voices.play import VoiceSet
from bot.features.table.scenes.play import SceneChanged
from bot.gateway.asking import load_context, store_of
from bot.gateway.limits import heavy
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction
from bot.store import journal
from bot.store.journal import Search
from bot.ui.beats import tell_event
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.refusal import Refusal

# A latecomer does these to get ready, and has yet to catch up.
_PREPARATIONS = (Created, Submitted, Chosen, VoiceSet, Edited, GroupEdited, SceneChanged)


@command("resumen")
@heavy
async def show_recap(
    interaction: Interaction, sesion: Range[int, 1, 999_999] | None = None
) -> Card:
    ctx = await load_context(interaction)
    if sesion:
        return await _load_card(interaction, ctx, RecapPage(sesion))

    database, skipped = store_of(interaction).database, kinds_of(*_PREPARATIONS)
    last = await journal.last_action(database, ctx.table.id, ctx.actor.id, skipped)
    ctx = await load_context(interaction, last)
    return await _load_card(interaction, ctx, RecapPage(0, last or 0))


@on_press(RecapPage)
@heavy
async def turn_recap_page(interaction: Interaction, press: RecapPage) -> Card:
    return await _load_card(
        interaction, await load_context(interaction, press.after or None), press
    )


async def _load_card(interaction: Interaction, ctx: Context, press: RecapPage) -> Card:
    if press.session > ctx.table.session:
        raise Refusal("recap-no-session", number=ctx.table.session)
    search = notable_entries(ctx.table.id, press.session or None)
    title = say("recap-title", name=ctx.table.name, number=press.session)
    if press.after:
        search = replace(search, after=ctx.entry.sequence)
        title = say("recap-title-since")
    elif not press.session:
        title = say("recap-title-all", name=ctx.table.name)

    recap = Recap(ctx.table, None) if press.is_public else Recap(ctx.table, ctx.actor, ctx.place)
    async for entry, story in journal.read(store_of(interaction).database, search):
        recap.add_entry(story, entry)
    return recap.card(title, press)


def notable_entries(table_id: int, session: int | None, also: Iterable[type] = ()) -> Search:
    """Return the search for the entries that a recap tells, and for those of some more classes."""
    kinds = kinds_of(*({*tell_event.registry, *also} - {object}))
    return Search(table_id, session=session, notable=kinds, with_amendments=True, oldest_first=True)
