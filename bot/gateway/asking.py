"""Loading a table, and running a use case on it, on behalf of an interaction."""

import discord

from bot.core.context import UseCase
from bot.core.secrets import is_public
from bot.core.table import Table
from bot.gateway.sending import Interaction, end_trial, pressed_message
from bot.store.batch import Job, NoTable, Origin, Outcome
from bot.store.faults import StorageFailure, UnknownOutcome
from bot.store.tables import Store
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Refusal


def store_of(interaction: Interaction) -> Store:
    store: Store = interaction.client.store
    return store


def dice_of(interaction: Interaction) -> Dice:
    """Return the dice for a roll that is not stored. A trial uses up none of the store's."""
    return FairDice() if "is_trial" in interaction.extras else store_of(interaction).dice


async def load_context(
    interaction: Interaction, entry_id: int | None = None, table_id: int | None = None
) -> Outcome:
    """Return the channel's table as the user finds it, or else that of an entry or an id."""
    job = Job(origin_of(interaction), entry_id=entry_id, table_id=table_id)
    return await store_of(interaction).submit(job)


async def load_context_or_none(interaction: Interaction) -> Outcome | None:
    try:
        return await load_context(interaction)
    except NoTable:
        return None


async def run_use_case(
    interaction: Interaction,
    use_case: UseCase,
    *,
    entry_id: int | None = None,
    table_id: int | None = None,
    founds: Table | None = None,
    keyed: bool = True,
    rewinds: bool = False,
) -> Outcome:
    """Run and commit a use case, and return its outcome. `Job` explains the arguments.

    If it is `keyed`, it is not run again when Discord delivers its interaction a second time.
    """
    is_trial = "is_trial" in interaction.extras
    key = interaction.extras.get("key", interaction.id) if keyed and not is_trial else None
    job = Job(origin_of(interaction), use_case, key, entry_id, table_id, founds, rewinds, is_trial)
    try:
        outcome = await store_of(interaction).submit(job)
    except StorageFailure as failure:
        if is_saved(interaction):
            raise UnknownOutcome(f"after an earlier commit: {failure}") from failure.__cause__
        raise

    if is_trial:
        end_trial(interaction, is_public=is_public(outcome.action.secrecy))
    # Discord refuses a second answer to an interaction, but not to a message.
    if outcome.was_done_before and (key != interaction.id or is_chat(interaction)):
        raise Refusal("already-done")
    mark_saved(interaction)
    return outcome


def run_once_per_message(interaction: Interaction) -> None:
    """Let the pressed message make one entry, whichever of its buttons is pressed and how often."""
    interaction.extras["key"] = pressed_message(interaction).id


def mark_saved(interaction: Interaction) -> None:
    """Record that something was stored, so that no later error says that nothing happened."""
    interaction.extras["is_saved"] = True


def is_saved(interaction: Interaction) -> bool:
    return "is_saved" in interaction.extras


def is_chat(interaction: Interaction) -> bool:
    """Return whether the interaction stands in for a message of a server's chat."""
    return "answer" in interaction.extras and interaction.guild_id is not None


def server_origin(interaction: Interaction) -> Origin:
    """Return the origin of something that needs the bot to be in the server, but no table."""
    try:
        return origin_of(interaction)
    except NoTable:
        raise Refusal("needs-server") from None


def origin_of(interaction: Interaction) -> Origin:
    """Return who asks, and where. Raise `NoTable` outside of the bot's servers."""
    if not (interaction.guild_id and interaction.channel_id and interaction.is_guild_integration()):
        raise NoTable

    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Origin(
        interaction.guild_id,
        interaction.channel_id,
        thread.parent_id if thread else None,
        interaction.user.id,
        interaction.user.display_name,
        int(interaction.created_at.timestamp()),
        interaction.permissions.manage_guild,
        is_chat(interaction),
        thread is not None and thread.is_private(),
    )
