"""The one path from any error, of a command, a button, a menu or a form, to a private reply."""

import json
import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.gateway.asking import is_saved
from bot.gateway.sending import UNDELIVERED, Interaction, describe, reply
from bot.store.faults import Outage, Overloaded, StorageFailure, UnknownOutcome
from bot.ui.card import Card
from bot.ui.refusals import Retry, failure_card, refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]
_ALREADY_ANSWERED = 40060
_NOT_ABOUT_THE_LINE = ("no-table", "gm-only", "too-fast")


@dataclass(frozen=True)
class Call:
    """A command with its options, the first of which is the line that was typed."""

    command: Command
    options: Mapping[str, object]

    @property
    def line(self) -> str | None:
        first = self.command.parameters[0] if self.command.parameters else None
        typed = self.options.get(first.name) if first and not first.choices else None
        if not isinstance(typed, str):
            return None
        written_in = [name for name in self.command.extras["written_in"] if self.options.get(name)]
        return " ".join([typed, *(f"{name}:{self.options[name]}" for name in written_in)])

    @property
    def is_bare(self) -> bool:
        """Whether its first option may be left out, and was."""
        return any(each.name not in self.options for each in self.command.parameters[:1])

    def retry(self) -> Callable[[int], Retry]:
        # An option that was written into the line comes back in the corrected one.
        others = [
            None if name in self.command.extras["written_in"] else self.options.get(name)
            for name in [parameter.name for parameter in self.command.parameters[1:]]
        ]
        options = json.dumps(
            others, default=lambda o: o.id, ensure_ascii=False, separators=(",", ":")
        )
        return lambda number: Retry(number, self.command.qualified_name, options)


async def answer_error(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED:
        return
    try:
        await reply(interaction, _card(interaction, error), private=True)
    except UNDELIVERED as failure:
        log.warning("An error could not be answered: %s", describe(failure))


def note_in_steps(interaction: Interaction) -> None:
    """What follows takes many commits, and if it is cut short, running it again finishes it."""
    interaction.extras["in_steps"] = True


def _card(interaction: Interaction, error: Exception) -> Card:
    if isinstance(error, Refusal):
        try:
            call = _call(interaction)
            if (
                call
                and (call.line is not None or call.is_bare)
                and error.reason not in _NOT_ABOUT_THE_LINE
            ):
                return refusal_card(error, call.line, call.retry())
            return refusal_card(error)
        except Exception as fault:
            error = fault
    reference = secrets.token_hex(4)
    _log(interaction, error, reference)
    if fate := _fate(interaction, error):
        return Card([say(f"failure-{fate}"), say("failure-reference", reference=reference)])
    return failure_card(reference)


def _fate(interaction: Interaction, error: Exception) -> str | None:
    """What became of the action, as far as that is known."""
    if isinstance(error, StorageFailure) and "in_steps" in interaction.extras:
        return "unfinished"
    if isinstance(error, UnknownOutcome) or (
        isinstance(error, Outage) and error.may_have_committed
    ):
        return "unsure"
    if is_saved(interaction):
        return "saved"
    if isinstance(error, StorageFailure):
        return "overloaded" if isinstance(error, Overloaded) else "unchanged"
    return None


def _log(interaction: Interaction, error: Exception, reference: str) -> None:
    """Says where, but not what was typed, which may be a secret. Only a bug gets a traceback."""
    call = _call(interaction)
    is_outage = isinstance(error, (UnknownOutcome, Outage, *UNDELIVERED)) or (
        isinstance(error, StorageFailure) and not error.__cause__
    )
    log.error(
        "Error %s in %s, server %s, %s: %s: %s",
        reference,
        f"/{call.command.qualified_name}" if call else interaction.type.name,
        interaction.guild_id,
        _fate(interaction, error) or "failed",
        type(error).__name__,
        describe(error),
        exc_info=None if is_outage else error,
    )


def _call(interaction: Interaction) -> Call | None:
    call: Call | None = interaction.extras.get("call")
    if call is None and isinstance(interaction.command, app_commands.Command):
        return Call(interaction.command, dict(iter(interaction.namespace)))
    return call
