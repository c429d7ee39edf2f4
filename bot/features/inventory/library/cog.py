"""`/biblioteca`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

import discord

from bot.core.context import Attempt, Context, Result
from bot.core.games import default_game
from bot.core.library import Definition, Shelf, shelved
from bot.features.dice.random_tables.cards import table_odds
from bot.features.inventory.library import cards, doubts, reading, spreadsheet
from bot.features.inventory.library import play as library
from bot.features.inventory.library.cards import Accept, Browse, Reveal
from bot.features.inventory.library.previews import preview_material, preview_source
from bot.features.inventory.library.published import Material, Source
from bot.features.inventory.library.summaries import gist
from bot.features.inventory.library.syntax import entry_syntax
from bot.gateway.asking import load_context, run_once_per_message, run_use_case, store_of
from bot.gateway.attachments import download
from bot.gateway.declaring import action_command, action_press, card_command, card_press
from bot.gateway.errors import asks_about
from bot.gateway.limits import heavy
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, update_message
from bot.gateway.showing import own_card, run_and_show
from bot.gateway.suggestions import Suggestion, Typing, previews, with_preview
from bot.reading.finding_grids import is_markdown
from bot.text.line import key
from bot.ui.card import Card
from bot.ui.markup import join
from bot.ui.steps import AddExample
from bot.ui.words import say
from bot.workers import IMPORTER
from mechanics.refusal import Refusal

# Leaves room in the id of a page's button.
_SEARCH_ROOM = 42


def suggest_definition(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    ctx.require_gm()

    def preview_line(line: str) -> str:
        entry = reading.typed(ctx, line)
        message = "library-replace" if entry.slot in ctx.table.library else "library-add"
        odds = table_odds(entry.table) if entry.shelf is Shelf.TABLE and entry.content else None
        return join(say(message, name=entry.name), odds)

    return previews(typing.text, preview_line, typing.game_examples("examples-library"))


def suggest_entry(typing: Typing) -> Iterator[Suggestion]:
    for definition in reading.search(typing.at_table, typing.text):
        yield with_preview(reading.called(definition), gist(definition, typing.at_table.game))


def render_search(ctx: Context, text: str = "", page: int = 0) -> Card:
    """Return the entry that a text names, the list of those that it finds, or the shelves."""
    if not text.strip():
        return cards.shelves_card(ctx)
    found = reading.named(ctx, text) or reading.search(ctx, text)
    if not found:
        raise reading.not_found(ctx, text)
    if len(found) == 1:
        return cards.entry_card(ctx, found[0])
    return cards.list_card(ctx.game, found, Browse(page, key(text)[:_SEARCH_ROOM]))


def browse(ctx: Context, press: Browse) -> Card:
    if press.value:
        return render_search(ctx, press.value)
    return render_search(ctx, press.search, press.page)


def remove(ctx: Attempt, text: str) -> Result:
    return library.remove(ctx, reading.to_remove(ctx, text))


def add_example(ctx: Attempt, press: AddExample) -> Result:
    ctx.require_gm()
    return library.add_example(ctx, bundled_entries("biblioteca", ctx.table.rules.kind))


@cache
def bundled_entries(kind: str, system: str) -> list[Definition]:
    """Return the entries of one of a game's own files: its example library or its adventure."""
    data = (files("bot") / "locales" / "es" / f"{kind}-{system}.csv").read_bytes()
    return spreadsheet.read(default_game(system), data)


@command("biblioteca guardar", suggest={"entrada": suggest_definition}, syntax=entry_syntax)
async def save(interaction: Interaction, entrada: str) -> Card:
    if pasted := reading.pasted_table(entrada):
        return await _preview_pasted(interaction, entrada, pasted)
    ctx = await run_use_case(
        interaction, lambda ctx: library.save(ctx, reading.typed(ctx, entrada))
    )
    return _render_saved(ctx)


async def _preview_pasted(interaction: Interaction, line: str, pasted: Source) -> Card:
    """Return the preview of the rows that were pasted in a table's form."""
    ctx = await load_context(interaction)
    ctx.require_gm()
    if is_markdown(pasted.text):
        return await preview_source(interaction, ctx, pasted)
    return preview_material(interaction, ctx, pasted, Material([reading.typed(ctx, line)]))


card_command("biblioteca ver", render_search, "buscar", suggest={"buscar": suggest_entry})
action_command("biblioteca quitar", remove, "entrada", suggest={"entrada": suggest_entry})
card_press(Browse, browse)
action_press(AddExample, add_example)


def _render_saved(ctx: Context) -> Card:
    event = ctx.action.event_as(library.Defined)
    return cards.entry_card(ctx, event.definition, event)


@on_press(Reveal)
async def reveal_entry(interaction: Interaction, press: Reveal) -> Card:
    ctx = await run_use_case(interaction, lambda ctx: library.reveal(ctx, press.slot))
    return cards.entry_card(ctx, ctx.table.library[press.slot])


@asks_about("definition-kept")
async def ask_about_entry(interaction: Interaction, refusal: Refusal) -> Card:
    return doubts.question_card(await load_context(interaction), refusal)


@on_press(doubts.Settle)
async def settle(interaction: Interaction, press: doubts.Settle) -> Card:
    ctx = await run_use_case(
        interaction, lambda ctx: library.settle(ctx, *doubts.chosen(ctx, press))
    )
    card = _render_saved(ctx)
    return replace(card, lines=[*card.lines, say("library-settled")])


@command("biblioteca exportar")
async def export_library(interaction: Interaction) -> Card:
    ctx = await load_context(interaction)
    ctx.require_gm()
    entries = [definition for shelf in Shelf for definition in shelved(ctx.table.library, shelf)]
    lines = spreadsheet.lines(
        ctx.game, entries or bundled_entries("biblioteca", ctx.table.rules.kind)
    )
    content = b"".join([line async for line in store_of(interaction).database.pacer.paced(lines)])
    return cards.export_card(ctx.table, content, not entries)


@command("biblioteca importar")
@heavy
async def import_library(interaction: Interaction, archivo: discord.Attachment) -> Card | None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    data = await download(archivo, spreadsheet.MAX_MEGABYTES)
    # Reading two thousand lines on the event loop would hold up every server.
    read = partial(spreadsheet.read_any, ctx.game, data, archivo.filename)
    found = await IMPORTER.run(interaction.user.id, read)
    if isinstance(found, Source):
        return await preview_source(interaction, ctx, found)
    await run_and_show(interaction, lambda ctx: library.propose(ctx, found))
    return None


@on_press(Accept)
async def accept_import(interaction: Interaction, press: Accept) -> None:
    run_once_per_message(interaction)
    offer = await load_context(interaction, press.entry)
    proposed = library.proposal(offer)
    if not offer.table.channels:
        raise Refusal("table-closed", name=offer.table.name)
    # By the table's id, or the whole proposal would be read again while other servers wait.
    ctx = await run_use_case(
        interaction, lambda ctx: library.accept(ctx, proposed), table_id=offer.table.id
    )
    await update_message(interaction, own_card(ctx))
