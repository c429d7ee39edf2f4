"""`/mesa`."""

import asyncio
from dataclasses import replace

import discord

from bot.core.context import Attempt, Result
from bot.core.registry import System
from bot.features.table.tables import play as tables
from bot.features.table.tables.cards import Reopen
from bot.features.table.tables.settings import Configure, ShowTotals, settings_card
from bot.gateway.asking import load_context, origin_of, run_use_case, server_origin, store_of
from bot.gateway.declaring import action_command
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.showing import WATCHERS, post_public_card, run_and_show, show_outcome
from bot.gateway.suggestions import suggest_nothing
from bot.gateway.syntax import Syntax
from bot.reading.settings import read_settings, settings_grammar
from bot.store.batch import Outcome, new_id
from bot.ui.card import Button, Card
from bot.ui.refusals import refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal


@command("mesa crear", choices={"sistema": System})
async def create_table(interaction: Interaction, sistema: str, nombre: str) -> None:
    await found_table(interaction, System(sistema), nombre)


async def found_table(interaction: Interaction, system: System, name: str) -> None:
    blank = tables.blank(new_id(), server_origin(interaction).guild_id, system, name)
    await show_outcome(interaction, await run_use_case(interaction, tables.found, founds=blank))


def _change_settings(ctx: Attempt, line: str) -> Result:
    settings = read_settings(line, tables.settings_in_force(ctx))
    if settings.shows_totals and not ctx.table.shows_totals:
        button = Button(say("totals-show"), ShowTotals(ctx.table.id))
        raise Refusal("totals-would-reveal", buttons=[button])
    return tables.configure(ctx, settings)


@command(
    "mesa ajustes",
    suggest={"cambio": suggest_nothing},
    syntax=lambda game: [Syntax([settings_grammar(game)], is_gms=True)],
)
async def configure(interaction: Interaction, cambio: str | None = None) -> None:
    if cambio is None:
        ctx = await load_context(interaction)
        ctx.require_gm()
        await reply(interaction, settings_card(ctx.table), private=True)
        return
    try:
        await run_and_show(interaction, lambda ctx: _change_settings(ctx, cambio))
    except Refusal as refusal:
        if refusal.reason != "totals-would-reveal":
            raise
        # As an answer and not a refusal, it lets a question offer the line that leads here.
        await reply(interaction, refusal_card(refusal), private=True)


@on_press(Configure)
async def configure_by_menu(interaction: Interaction, press: Configure) -> None:
    line = f"{press.setting} {', '.join(press.values) or 'ninguna'}"
    ctx = await run_use_case(
        interaction, lambda ctx: _change_settings(ctx, line), table_id=press.table
    )
    await update_message(interaction, settings_card(ctx.table))
    await post_public_card(interaction, ctx)


@on_press(ShowTotals)
async def show_totals(interaction: Interaction, press: ShowTotals) -> None:
    def show(ctx: Attempt) -> Result:
        return tables.configure(ctx, replace(tables.settings_in_force(ctx), shows_totals=True))

    await show_outcome(interaction, await run_use_case(interaction, show, table_id=press.table))


@command("mesa canal")
async def set_channel(
    interaction: Interaction, mesa: str | None = None, quitar: bool = False
) -> None:
    if quitar:
        await run_and_show(interaction, tables.remove_channel)
        return

    origin = origin_of(interaction)
    table_ids = await store_of(interaction).table_ids(origin.guild_id)
    contexts = await asyncio.gather(*(load_context(interaction, table_id=id_) for id_ in table_ids))
    await add_channel(interaction, Reopen(tables.find_table(contexts, mesa, origin.manages).id))


@on_press(Reopen)
async def add_channel(interaction: Interaction, press: Reopen) -> None:
    outcome = await run_use_case(interaction, tables.add_channel, table_id=press.table)
    await show_outcome(interaction, outcome)


def require_person(user: discord.User) -> tuple[int, str]:
    """Return a user's id and name, or refuse a bot."""
    if user.bot:
        raise Refusal("is-bot")
    return user.id, user.display_name


def set_gm(ctx: Attempt, user: discord.User, is_removed: bool = False) -> Result:
    return tables.set_gm(ctx, *require_person(user), not is_removed)


action_command("mesa director", set_gm, "persona", "quitar")
action_command("mesa cerrar", tables.close)


async def warn_if_chat_is_unreadable(interaction: Interaction, ctx: Outcome) -> None:
    """Tell a GM who turns on rolls from the chat that the operator has yet to allow them."""
    is_turned_on = ctx.table.reads_chat and not ctx.before.reads_chat
    if is_turned_on and not interaction.client.intents.message_content:
        await reply(interaction, Card([say("chat-needs-operator")]), private=True)


WATCHERS.append(warn_if_chat_is_unreadable)
