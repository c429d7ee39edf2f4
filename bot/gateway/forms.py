"""Opening a form, and reading what was written in it."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.gateway.messages import label
from bot.gateway.sending import Interaction, stop_clock
from bot.ui.card import Form

_LABEL_ROOM = 45


async def ask(interaction: Interaction, form: Form) -> None:
    """A form can only be a first response, so nothing slow may come before this."""
    modal = ui.Modal(title=label(form.title, _LABEL_ROOM), custom_id=form.press.id)
    for number, question in enumerate(form.questions):
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(number),
            placeholder=label(question.example),
            default=question.answer[: question.room] or None,
            max_length=question.room,
            style=discord.TextStyle.long if question.is_long else discord.TextStyle.short,
            required=question.is_required,
        )
        modal.add_item(ui.Label(text=label(question.label, _LABEL_ROOM), component=field))
    # Like a view, a form that is stopped is sent but not kept in memory.
    modal.stop()
    await stop_clock(interaction)
    await interaction.response.send_modal(modal)


def answers(interaction: Interaction) -> list[str]:
    """In the order of the questions."""
    data: Mapping[str, Any] = interaction.data or {}
    return [each["component"].get("value") or "" for each in data["components"]]
