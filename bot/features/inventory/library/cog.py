"""`/biblioteca`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

import discord

from bot.core.context import Context
from bot.core.games import own_game
from bot.core.library import Definition, Shelf, shelved
from bot.core.view import View
from bot.features.inventory.library import cards, doubts, reading, spreadsheet
from bot.features.inventory.library import play as library
from bot.features.inventory.library.cards import Accept, Browse
from bot.gateway.asking import load_context, run_once_per_message, run_use_case, store_of
from bot.gateway.attachments import download
from bot.gateway.errors import asks_about
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, turn_page, update_message
from bot.gateway.showing import render_or_refuse, run_and_show
from bot.gateway.suggestions import Suggestion, Typing, examples, explained, previews
from bot.text.line import key
from bot.ui.card import Card
from bot.ui.steps import AddExample
from bot.ui.words import say
from bot.workers import IMPORTER
from mechanics.refusal import Refusal

# Leaves room in the id of a page's button.
_SEARCH_ROOM = 42


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    ctx.require_gm()

    def read(line: str) -> str:
        entry = reading.typed(ctx, line)
        message = "library-replace" if entry.slot in ctx.table.library else "library-add"
        return say(message, name=entry.name)

    return previews(typing.text, read, examples(f"examples-library-{ctx.table.rules.kind}"))


def suggest_entry(typing: Typing) -> Iterator[Suggestion]:
    for each in reading.search(typing.at_table, typing.text):
        yield explained(reading.called(each), cards.gist(each, typing.at_table.game))


@command("biblioteca guardar", suggest={"entrada": suggest_new})
async def guardar(interaction: Interaction, entrada: str) -> None:
    ctx = await run_use_case(
        interaction, lambda ctx: library.save(ctx, reading.typed(ctx, entrada))
    )
    event = ctx.action.event_as(library.Defined)
    card = cards.entry_card(ctx, event.definition, event)
    await reply(interaction, card, private=True)


@command("biblioteca ver", suggest={"buscar": suggest_entry})
async def ver(interaction: Interaction, buscar: str = "") -> None:
    await reply(
        interaction, _found(await load_context(interaction), Browse(0, buscar)), private=True
    )


@on_press(Browse)
async def browse(interaction: Interaction, press: Browse) -> None:
    asked = Browse(0, picked[0]) if (picked := selected_values(interaction)) else press
    await turn_page(interaction, _found(await load_context(interaction), asked), 0)


def _found(ctx: Context, asked: Browse) -> Card:
    if not asked.search.strip():
        return cards.shelves_card(ctx)
    found = reading.named(ctx, asked.search) or reading.search(ctx, asked.search)
    if not found:
        raise reading.not_found(ctx, asked.search)
    if found[1:]:
        return cards.list_card(
            ctx.game, found, replace(asked, search=key(asked.search)[:_SEARCH_ROOM])
        )
    return cards.entry_card(ctx, found[0])


@asks_about("definition-kept")
async def ask_about_entry(interaction: Interaction, refusal: Refusal) -> Card:
    return doubts.question_card(await load_context(interaction), refusal)


@on_press(doubts.Settle)
async def settle(interaction: Interaction, press: doubts.Settle) -> None:
    ctx = await run_use_case(
        interaction, lambda ctx: library.settle(ctx, *doubts.chosen(ctx, press))
    )
    event = ctx.action.event_as(library.Defined)
    card = cards.entry_card(ctx, event.definition, event)
    await update_message(interaction, replace(card, lines=[*card.lines, say("library-settled")]))


@command("biblioteca quitar", suggest={"entrada": suggest_entry})
async def quitar(interaction: Interaction, entrada: str) -> None:
    await run_and_show(
        interaction, lambda ctx: library.remove(ctx, reading.to_remove(ctx, entrada))
    )


@command("biblioteca exportar")
async def exportar(interaction: Interaction) -> None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    entries = [each for shelf in Shelf for each in shelved(ctx.table.library, shelf)]
    lines = spreadsheet.lines(ctx.game, entries or _example(ctx.table.rules.kind))
    content = b"".join([line async for line in store_of(interaction).database.pacer.paced(lines)])
    await reply(interaction, cards.export_card(ctx.table, content, not entries), private=True)


@command("biblioteca importar")
async def importar(interaction: Interaction, archivo: discord.Attachment) -> None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    data = await download(archivo, spreadsheet.MAX_MEGABYTES)
    reader = partial(spreadsheet.read, ctx.game, data)
    # Two thousand lines would hold up every server.
    entries = await IMPORTER.run(interaction.user.id, reader)
    await run_and_show(interaction, lambda ctx: library.propose(ctx, entries))


@on_press(Accept)
async def accept(interaction: Interaction, press: Accept) -> None:
    run_once_per_message(interaction)
    proposed = library.proposal(await load_context(interaction, press.entry))
    ctx = await run_use_case(
        interaction, lambda ctx: library.accept(ctx, proposed), entry_id=press.entry
    )
    await update_message(interaction, render_or_refuse(View.of(ctx, ctx.actor)))


@on_press(AddExample)
async def add_example(interaction: Interaction, press: AddExample) -> None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    entries = _example(ctx.table.rules.kind)
    await run_and_show(interaction, lambda ctx: library.add_example(ctx, entries))


@cache
def _example(system: str) -> list[Definition]:
    data = (files("bot") / "locales" / "es" / f"biblioteca-{system}.csv").read_bytes()
    return spreadsheet.read(own_game(system), data)
