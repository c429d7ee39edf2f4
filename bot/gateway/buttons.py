"""The handlers of the buttons that any card may have."""

import json

import discord

from bot.core.view import View
from bot.gateway.asking import load_context, run_once_per_message
from bot.gateway.calls import Call, command_named
from bot.gateway.registry import on_press
from bot.gateway.sending import (
    Interaction,
    is_on_private_message,
    pressed_message,
    reply,
    turn_page,
)
from bot.gateway.showing import render_or_refuse, set_live_message
from bot.gateway.taps import ignore_double_tap
from bot.ui.actions import Open, Publish, Run
from bot.ui.refusals import Retry, offered_line
from mechanics.refusal import Refusal


@on_press(Open)
async def open_entry(interaction: Interaction, press: Open) -> None:
    ctx = await load_context(interaction, press.entry)
    card = render_or_refuse(View.of(ctx, ctx.actor))

    is_paging = press.page > 0 or is_on_private_message(interaction)
    if not is_paging and card.text == render_or_refuse(View.of(ctx, None)).text:
        raise Refusal("secret")
    await turn_page(interaction, card, press.page)


@on_press(Publish)
async def publish(interaction: Interaction, press: Publish) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context(interaction, press.entry)
    message_id = await reply(interaction, render_or_refuse(View.of(ctx, None)), private=False)
    await set_live_message(interaction, ctx, message_id)


@on_press(Retry)
async def retry(interaction: Interaction, press: Retry) -> None:
    ignore_double_tap(interaction)
    run_once_per_message(interaction)

    command = command_named(interaction, press.command)
    options = {}
    for parameter, value in zip(command.parameters[1:], json.loads(press.options), strict=False):
        if value is None:
            continue
        if parameter.type is discord.AppCommandOptionType.user and interaction.guild:
            value = await interaction.guild.fetch_member(value)
        options[parameter.name] = value

    line = offered_line(pressed_message(interaction).content, press.number)
    call = interaction.extras["call"] = Call(command, options).fixed(interaction, line)
    await call.run(interaction)


@on_press(Run)
async def run_command(interaction: Interaction, press: Run) -> None:
    ignore_double_tap(interaction)
    call = Call(command_named(interaction, press.command), {})
    if line := press.line or press.value:
        call = call.fixed(interaction, line)
    interaction.extras["call"] = call
    await call.run(interaction)
