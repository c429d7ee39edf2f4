"""`/historial`."""

from collections.abc import AsyncIterator
from dataclasses import replace

from discord.app_commands import Range

from bot.core import names
from bot.core.context import Context
from bot.core.view import View
from bot.features.story.history.cards import PAGE, Download, HistoryPage, history_card
from bot.features.story.history.logs import Log
from bot.gateway import suggestions
from bot.gateway.asking import load_context
from bot.gateway.attachments import fit_to_upload
from bot.gateway.journal import visible_actions
from bot.gateway.limits import heavy
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import show_in_private
from bot.store.journal import Search
from bot.ui.actions import OpenChosen
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.refusal import Refusal

# A few more than a page shows, since some may be secret.
_ROWS_FOR_A_PAGE = PAGE + 5


@command("historial", suggest={"personaje": suggestions.suggest_anyone})
async def show_history(
    interaction: Interaction,
    personaje: str | None = None,
    sesion: Range[int, 1, 999_999] | None = None,
) -> Card:
    ctx = await load_context(interaction)
    character = names.find(ctx, personaje, retired=True).id if personaje else 0
    page = HistoryPage(character, sesion or 0)
    return await _load_page(interaction, ctx, page)


@on_press(HistoryPage)
async def turn_history_page(interaction: Interaction, press: HistoryPage) -> Card:
    ctx = await load_context(interaction, press.after or None)
    return await _load_page(interaction, ctx, press)


async def _load_page(interaction: Interaction, ctx: Context, page: HistoryPage) -> Card:
    search = replace(_search(ctx, page), first_page=_ROWS_FOR_A_PAGE)
    if page.after:
        search = replace(search, before=ctx.entry.sequence)
    found: list[View] = []
    async for view in _focused_actions(interaction, ctx, search):
        if view.is_in_group:
            continue
        if len(found) == PAGE:
            return history_card(ctx.table, page, found, has_more=True)
        found.append(view)
    return history_card(ctx.table, page, found, has_more=False)


async def _focused_actions(
    interaction: Interaction, ctx: Context, search: Search
) -> AsyncIterator[View]:
    """Yield the visible actions, each narrowed to the searched character's share, if any."""
    async for view in visible_actions(interaction, ctx, search):
        if search.character_id:
            view = replace(view, focus=search.character_id)
            if view.is_focus_hidden:
                continue
        yield view


def _search(ctx: Context, filters: HistoryPage | Download) -> Search:
    return Search(ctx.table.id, filters.character or None, filters.session or None)


@on_press(Download)
@heavy
async def download_log(interaction: Interaction, press: Download) -> None:
    ctx = await load_context(interaction)
    log = Log(ctx.table.name, press.format, _thread_names(interaction))
    async for view in _focused_actions(
        interaction, ctx, replace(_search(ctx, press), oldest_first=True)
    ):
        log.add(view)
    too_large = Refusal("log-too-large", megabytes=interaction.filesize_limit >> 20)
    file = await fit_to_upload(interaction, log.file(), too_large)
    note = say("log-ready-gm" if ctx.is_gm else "log-ready")
    await reply(interaction, Card([note], files=[file]), private=True)


def _thread_names(interaction: Interaction) -> dict[int, str]:
    return {each.id: each.name for each in interaction.guild.threads} if interaction.guild else {}


@on_press(OpenChosen)
async def open_chosen(interaction: Interaction, press: OpenChosen) -> None:
    await show_in_private(interaction, await load_context(interaction, int(press.value)))
