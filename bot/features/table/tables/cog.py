"""`/mesa`."""

import asyncio

import discord

from bot.core.context import Attempt, Result
from bot.core.registry import System
from bot.features.table.tables import play as tables
from bot.features.table.tables.cards import Reopen
from bot.features.table.tables.settings import Configure, settings_card
from bot.gateway.asking import load_context, origin_of, run_use_case, server_origin, store_of
from bot.gateway.declaring import action
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.showing import WATCHERS, post_public_card, run_and_show, show_outcome
from bot.reading.settings import changed_settings
from bot.store.batch import Outcome, new_id
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.refusal import Refusal


@command("mesa crear", choices={"sistema": System})
async def crear(interaction: Interaction, sistema: str, nombre: str) -> None:
    await found(interaction, System(sistema), nombre)


async def found(interaction: Interaction, system: System, name: str) -> None:
    here = server_origin(interaction)
    blank = tables.blank(new_id(), here.guild_id, system, name)
    founded = await run_use_case(
        interaction, lambda ctx: tables.found(ctx, here.channel_id), founds=blank
    )
    await show_outcome(interaction, founded)


def change_settings(ctx: Attempt, text: str) -> Result:
    return tables.configure(ctx, changed_settings(text, tables.settings_in_force(ctx)))


@command("mesa ajustes")
async def ajustes(interaction: Interaction, cambio: str | None = None) -> None:
    if cambio is not None:
        await run_and_show(interaction, lambda ctx: change_settings(ctx, cambio))
        return
    ctx = await load_context(interaction)
    ctx.require_gm()
    await reply(interaction, settings_card(ctx.table), private=True)


@on_press(Configure)
async def configure(interaction: Interaction, press: Configure) -> None:
    line = f"{press.setting} {', '.join(selected_values(interaction)) or 'ninguna'}"
    ctx = await run_use_case(
        interaction, lambda ctx: change_settings(ctx, line), table_id=press.table
    )
    await update_message(interaction, settings_card(ctx.table))
    await post_public_card(interaction, ctx)


@command("mesa canal")
async def canal(interaction: Interaction, mesa: str | None = None, quitar: bool = False) -> None:
    here = origin_of(interaction)
    if quitar:
        await run_and_show(interaction, lambda ctx: tables.remove_channel(ctx, here.channel_id))
        return
    table_ids = await store_of(interaction).table_ids(here.guild_id)
    contexts = await asyncio.gather(
        *(load_context(interaction, table_id=each) for each in table_ids)
    )
    await _add_channel(interaction, tables.choose(contexts, mesa, here.manages).id)


@on_press(Reopen)
async def reopen(interaction: Interaction, press: Reopen) -> None:
    await _add_channel(interaction, press.table)


async def _add_channel(interaction: Interaction, table_id: int) -> None:
    channel = origin_of(interaction).channel_id
    added = await run_use_case(
        interaction, lambda t: tables.add_channel(t, channel), table_id=table_id
    )
    await show_outcome(interaction, added)


@command("mesa director")
async def director(interaction: Interaction, persona: discord.User, quitar: bool = False) -> None:
    user_id, name = person(persona)
    await run_and_show(interaction, lambda ctx: tables.set_gm(ctx, user_id, name, not quitar))


def person(user: discord.User) -> tuple[int, str]:
    if user.bot:
        raise Refusal("is-bot")
    return user.id, user.display_name


action("mesa cerrar", tables.close)


async def warn_of_no_content(interaction: Interaction, ctx: Outcome) -> None:
    is_turned_on = ctx.table.reads_chat and not ctx.before.reads_chat
    if is_turned_on and not interaction.client.intents.message_content:
        await reply(interaction, Card([say("chat-needs-operator")]), private=True)


WATCHERS.append(warn_of_no_content)
