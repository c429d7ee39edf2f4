"""Asking the store on behalf of an interaction."""

import discord

from bot.core.context import UseCase
from bot.core.events import Secrecy
from bot.core.table import Table
from bot.gateway.sending import Interaction, end_trial
from bot.store.batch import Job, NoTable, Origin, Outcome
from bot.store.faults import StorageFailure, UnknownOutcome
from bot.store.tables import Store
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Refusal


def store_of(interaction: Interaction) -> Store:
    store: Store = interaction.client.store
    return store


def dice_of(interaction: Interaction) -> Dice:
    return FairDice() if "is_trial" in interaction.extras else store_of(interaction).dice


async def load_context(
    interaction: Interaction, entry_id: int | None = None, table_id: int | None = None
) -> Outcome:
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
    """Commits a use case. If it is `keyed` and its interaction comes again, it is not run again."""
    key = interaction.extras.get("key", interaction.id) if keyed else None
    job = Job(origin_of(interaction), use_case, key, entry_id, table_id, founds, rewinds)
    if "is_trial" in interaction.extras:
        job = job._replace(key=None, is_trial=True)
    try:
        outcome = await store_of(interaction).submit(job)
    except StorageFailure as failure:
        if is_saved(interaction):
            raise UnknownOutcome(f"after an earlier commit: {failure}") from failure.__cause__
        raise
    if job.is_trial:
        end_trial(interaction, is_public=outcome.action.secrecy is Secrecy.OPEN)
    # Discord refuses a second answer to an interaction, but not to a message.
    if outcome.was_done_before and (key != interaction.id or is_chat(interaction)):
        raise Refusal("already-done")
    mark_saved(interaction)
    return outcome


def is_chat(interaction: Interaction) -> bool:
    """Whether it stands for a message in a server."""
    return "answer" in interaction.extras and interaction.guild_id is not None


def mark_saved(interaction: Interaction) -> None:
    """Whatever fails from here on, nobody is to be told that nothing happened."""
    interaction.extras["is_saved"] = True


def is_saved(interaction: Interaction) -> bool:
    return "is_saved" in interaction.extras


def run_once_per_message(interaction: Interaction) -> None:
    """Whichever of its buttons is pressed, and however often, this message makes one entry."""
    assert interaction.message is not None
    interaction.extras["key"] = interaction.message.id


def server_origin(interaction: Interaction) -> Origin:
    try:
        return origin_of(interaction)
    except NoTable:
        raise Refusal("needs-server") from None


def origin_of(interaction: Interaction) -> Origin:
    is_member = interaction.is_guild_integration()
    if interaction.guild_id is None or interaction.channel_id is None or not is_member:
        raise NoTable
    channel, user = interaction.channel, interaction.user
    thread = channel if isinstance(channel, discord.Thread) else None
    return Origin(
        interaction.guild_id,
        interaction.channel_id,
        thread.parent_id if thread else None,
        user.id,
        user.display_name,
        int(interaction.created_at.timestamp()),
        interaction.permissions.manage_guild,
        is_chat(interaction),
        thread is not None and thread.is_private(),
    )
