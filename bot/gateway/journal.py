"""Searching the journal as the person who asks."""

from collections.abc import AsyncIterator

from bot.core.context import Context
from bot.core.journal import Entry, Story
from bot.core.secrets import Sight, can_find_card
from bot.core.view import View
from bot.gateway.asking import store_of
from bot.gateway.sending import Interaction
from bot.store import journal
from bot.store.journal import Only, Search


async def visible_actions(
    interaction: Interaction, ctx: Context, search: Search
) -> AsyncIterator[View]:
    """Yield the actions of a search that the actor may see anything of."""
    async for _, _, view in visible_entries(interaction, ctx, search):
        yield view


async def visible_entries(
    interaction: Interaction, ctx: Context, search: Search
) -> AsyncIterator[tuple[Entry, Story, View]]:
    """Yield the same as `visible_actions`, each with the entry that was found and its story."""
    async for entry, story in journal.read(store_of(interaction).database, search):
        view = View.at(ctx.table, story, entry.id, ctx.actor)
        # A note names its own readers, wherever it was written.
        is_near = search.only is Only.NOTES or can_find_card(ctx.table, story, ctx.actor, ctx.place)
        if is_near and view.sight is not Sight.NOTHING:
            yield entry, story, view
