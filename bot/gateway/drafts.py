"""Keep a long text that was refused in memory, so that its author need not write it again."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import discord
from cachetools import TTLCache

from bot.gateway.sending import Interaction
from bot.ui.card import Button
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.refusal import Refusal

_AN_HOUR = 3600


@lru_cache(maxsize=1)
def _drafts(client: discord.Client) -> TTLCache[tuple[int, int | None], str]:
    """Return a client's drafts, by their author and channel."""
    return TTLCache(maxsize=1024, ttl=_AN_HOUR)


def last_draft(interaction: Interaction) -> str:
    """Return the text that was last refused to this user in this channel, or an empty one."""
    return _drafts(interaction.client).get((interaction.user.id, interaction.channel_id), "")


@contextmanager
def keeping_draft(interaction: Interaction, text: str, reopen: Press) -> Iterator[None]:
    """Keep a text unless the block succeeds, and give its refusal a button to `reopen` it."""
    drafts = _drafts(interaction.client)
    key = interaction.user.id, interaction.channel_id
    if "is_trial" not in interaction.extras:
        drafts[key] = text
    try:
        yield
    except Refusal as refusal:
        refusal.facts["buttons"] = [Button(say("draft-reopen"), reopen)]
        raise
    drafts.pop(key, None)
