"""Buttons that any card may have."""

import json

import discord

from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context, run_once_per_message
from bot.gateway.fixes import Call, command_named
from bot.gateway.registry import on_press, selected_values
from bot.gateway.sending import Interaction
from bot.gateway.showing import render_or_refuse, set_live_message
from bot.gateway.taps import ignore_double_tap
from bot.ui.actions import Open, Publish, Run
from bot.ui.refusals import Retry, offered_line
from mechanics.refusal import Refusal


@on_press(Open)
async def open_entry(interaction: Interaction, press: Open) -> None:
    ctx = await load_context(interaction, press.entry)
    card = render_or_refuse(View.of(ctx, ctx.actor))
    is_paging = press.page > 0 or sending.is_on_private_message(interaction)
    if not is_paging and card.text == render_or_refuse(View.of(ctx, None)).text:
        raise Refusal("secret")
    await sending.turn_page(interaction, card, press.page)


@on_press(Publish)
async def publish(interaction: Interaction, press: Publish) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context(interaction, press.entry)
    message_id = await sending.reply(
        interaction, render_or_refuse(View.of(ctx, None)), private=False
    )
    await set_live_message(interaction, ctx, message_id)


@on_press(Retry)
async def retry(interaction: Interaction, press: Retry) -> None:
    assert interaction.message is not None
    ignore_double_tap(interaction)
    run_once_per_message(interaction)
    command, options = command_named(interaction, press.command), {}
    for parameter, kept in zip(command.parameters[1:], json.loads(press.options), strict=False):
        if kept is not None:
            is_user = parameter.type is discord.AppCommandOptionType.user
            options[parameter.name] = await _member(interaction, kept) if is_user else kept
    line = offered_line(interaction.message.content, press.number)
    call = interaction.extras["call"] = Call(command, options).fixed(interaction, line)
    await call.run(interaction)


@on_press(Run)
async def run_line(interaction: Interaction, press: Run) -> None:
    ignore_double_tap(interaction)
    call = Call(command_named(interaction, press.command), {})
    if line := press.line or "".join(selected_values(interaction)):
        call = call.fixed(interaction, line)
    interaction.extras["call"] = call
    await call.run(interaction)


async def _member(interaction: Interaction, user_id: int) -> discord.Member:
    assert interaction.guild is not None
    return await interaction.guild.fetch_member(user_id)
