"""Turn any error of a command, a button, a menu or a form into a private reply."""

import logging
import secrets
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.gateway import obstacles, unsaid
from bot.gateway.asking import is_saved
from bot.gateway.calls import Call
from bot.gateway.offers import offers_for
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.store.faults import Outage, Overloaded, StorageFailure, UnknownOutcome
from bot.ui.card import Card
from bot.ui.refusals import failure_card, refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = 40060
_NOT_ABOUT_THE_LINE = ("no-table", "gm-only", "too-fast", "thread-closed")

Asker = Callable[[Interaction, Refusal], Awaitable[Card | None]]
_ASKERS: dict[str, Asker] = {}


def asks_about(reason: str) -> Callable[[Asker], Asker]:
    """Register what renders a refusal that is about something stored, whatever was typed.

    If that returns None, the refusal gets its usual card.
    """

    def register(asker: Asker) -> Asker:
        _ASKERS[reason] = asker
        return asker

    return register


async def answer_error(interaction: Interaction, error: Exception) -> None:
    """Tell the user in private why her action was refused, or that it failed."""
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
    """Note that the action takes many commits: if it is cut short, running it again ends it."""
    interaction.extras["in_steps"] = True


async def error_card(interaction: Interaction, error: Exception) -> Card:
    """Return the card of a refusal or, for any other error, log it and return its reference."""
    if isinstance(error, Refusal):
        try:
            return await _question_card(interaction, error)
        except Exception as fault:
            error = fault

    reference = secrets.token_hex(4)
    _log(interaction, error, reference)
    if fate := _fate(interaction, error):
        return Card([say(f"failure-{fate}"), say("failure-reference", reference=reference)])
    return failure_card(reference)


async def _question_card(interaction: Interaction, refusal: Refusal) -> Card:
    """Return a refusal's card, with the typed line and a button for each fix that works."""
    problem = refusal.facts.get("problem")
    cause = problem if isinstance(problem, Refusal) else refusal
    asker = _ASKERS.get(cause.reason)
    if asker and (card := await asker(interaction, cause)):
        return card

    call = _current_call(interaction)
    has_line = call and (call.line is not None or call.is_bare)
    if call is None or not has_line or refusal.reason in _NOT_ABOUT_THE_LINE:
        return refusal_card(refusal)
    offers = await offers_for(interaction, call, refusal.fixes)
    return refusal_card(refusal, call.line, offers, call.retry())


def _fate(interaction: Interaction, error: Exception) -> str | None:
    """Return what became of a failed action, as a message's key, or None if that is unknown."""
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
    """Log where it failed, but not what was typed, which may be secret. A bug has a traceback."""
    call = _current_call(interaction)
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


def _current_call(interaction: Interaction) -> Call | None:
    call: Call | None = interaction.extras.get("call")
    if call is None and isinstance(interaction.command, app_commands.Command):
        return Call(interaction.command, dict(iter(interaction.namespace)))
    return call
