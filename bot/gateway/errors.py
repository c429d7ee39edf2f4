"""The one path from any error, of a command, a button, a menu or a form, to a private reply."""

import logging
import secrets
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.gateway import obstacles, unsaid
from bot.gateway.asking import is_saved
from bot.gateway.fixes import Call, offers_for
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.store.faults import Outage, Overloaded, StorageFailure, UnknownOutcome
from bot.ui.card import Card
from bot.ui.refusals import failure_card, refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = 40060
_NOT_ABOUT_THE_LINE = ("no-table", "gm-only", "too-fast", "thread-closed")

Asker = Callable[[Interaction, Refusal], Awaitable[Card]]
_ASKERS: dict[str, Asker] = {}


def asks_about(reason: str) -> Callable[[Asker], Asker]:
    """Declare what draws a refusal that is about something stored, whatever was typed."""

    def register(asker: Asker) -> Asker:
        _ASKERS[reason] = asker
        return asker

    return register


async def answer_error(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED:
        return
    card = await error_card(interaction, error)
    try:
        await reply(interaction, card, private=True)
    except UNDELIVERED as failure:
        log.warning("An error could not be answered: %s", describe_error(failure))
        if obstacles.is_barred(failure):
            await unsaid.say_elsewhere(interaction, card, failure)


def note_in_steps(interaction: Interaction) -> None:
    """What follows takes many commits, and if it is cut short, running it again finishes it."""
    interaction.extras["in_steps"] = True


async def error_card(interaction: Interaction, error: Exception) -> Card:
    if isinstance(error, Refusal):
        try:
            inner = error.facts.get("problem")
            cause = inner if isinstance(inner, Refusal) else error
            if asker := _ASKERS.get(cause.reason):
                return await asker(interaction, cause)
            call = _call(interaction)
            if (
                call
                and (call.line is not None or call.is_bare)
                and error.reason not in _NOT_ABOUT_THE_LINE
            ):
                offers = await offers_for(interaction, call, error.fixes)
                return refusal_card(error, call.line, offers, call.retry())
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
        describe_error(error),
        exc_info=None if is_outage else error,
    )


def _call(interaction: Interaction) -> Call | None:
    call: Call | None = interaction.extras.get("call")
    if call is None and isinstance(interaction.command, app_commands.Command):
        return Call(interaction.command, dict(iter(interaction.namespace)))
    return call
