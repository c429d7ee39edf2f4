"""Opening a form, and reading what was written in it."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.gateway.messages import label
from bot.gateway.sending import Interaction, stop_clock
from bot.ui.card import Form, Question

_LABEL_ROOM = 45


async def send_form(interaction: Interaction, form: Form) -> None:
    """Open a form. It can only be a first response, so nothing slow may come before this."""
    modal = ui.Modal(title=label(form.title, _LABEL_ROOM), custom_id=form.press.id)
    for number, question in enumerate(form.questions):
        field = _field(question, str(number))
        modal.add_item(ui.Label(text=label(question.label, _LABEL_ROOM), component=field))
    # Like a view, a form that is stopped is sent but not kept in memory.
    modal.stop()
    await stop_clock(interaction)
    await interaction.response.send_modal(modal)


def _field(question: Question, custom_id: str) -> ui.Item[ui.Modal]:
    if question.is_file:
        return ui.FileUpload(
            custom_id=custom_id, required=question.is_required, min_values=int(question.is_required)
        )
    return _menu(question, custom_id) if question.options else _text_field(question, custom_id)


def _text_field(question: Question, custom_id: str) -> ui.Item[ui.Modal]:
    return ui.TextInput(
        custom_id=custom_id,
        placeholder=label(question.example) or None,
        default=question.answer[: question.room] or None,
        max_length=question.room,
        style=discord.TextStyle.long if question.is_long else discord.TextStyle.short,
        required=question.is_required,
    )


def _menu(question: Question, custom_id: str) -> ui.Item[ui.Modal]:
    options = [
        discord.SelectOption(label=label(each.label), value=each.value, default=each.is_chosen)
        for each in question.options
    ]
    return ui.Select(
        custom_id=custom_id,
        placeholder=label(question.example) or None,
        options=options,
        required=question.is_required,
        min_values=int(question.is_required),
        max_values=len(options) if question.takes_many else 1,
    )


def form_answers(interaction: Interaction) -> list[str]:
    """Return what was typed or chosen, in the order of the questions."""
    data: Mapping[str, Any] = interaction.data or {}
    fields = [each["component"] for each in data["components"]]
    return [each.get("value") or ", ".join(each.get("values") or ()) for each in fields]


def form_file(interaction: Interaction) -> discord.Attachment | None:
    """Return the file that was attached to a form, if any."""
    data: Mapping[str, Any] = interaction.data or {}
    for file in data.get("resolved", {}).get("attachments", {}).values():
        # discord.py makes attachments only for the forms that it keeps in memory.
        return discord.Attachment(data=file, state=interaction.client._connection)
    return None
