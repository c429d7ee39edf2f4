"""Let a chat message stand in for an interaction, so that it can run a command unchanged."""

from functools import cached_property
from typing import Any, cast

import discord

from bot.gateway import sending
from bot.gateway.messages import message
from bot.gateway.sending import Interaction
from bot.ui.card import Card
from bot.ui.words import say


class _AlreadyAnswered:
    """The response to a message, which has no deadline and so is never deferred."""

    @staticmethod
    def is_done() -> bool:
        return True


class ChatInteraction:
    """A message, with as much of `discord.Interaction` as a command uses."""

    type = discord.InteractionType.application_command
    message = None
    command = None
    response = _AlreadyAnswered
    permissions = discord.Permissions.none()

    def __init__(self, client: discord.Client, source: discord.Message) -> None:
        self.client = client
        self.id = source.id
        self.user = source.author
        self.created_at = source.created_at
        self.guild = source.guild
        self.guild_id = source.guild and source.guild.id
        self.channel = source.channel
        self.channel_id = source.channel.id
        self.extras: dict[str, Any] = {"answer": self._answer}
        self.source = source

    def is_guild_integration(self) -> bool:
        return True

    @cached_property
    def app_permissions(self) -> discord.Permissions:
        if self.guild is None:
            return discord.Permissions.text()
        return self.channel.permissions_for(self.guild.me)

    async def _answer(self, card: Card, is_private: bool) -> int | None:
        """Reply in the channel and return the reply's id, or send a private card directly."""
        if is_private and self.guild:
            # A button works only in the table's server.
            lines = [*card.lines, say("chat-buttons") if card.buttons else None]
            await sending.send_direct_message(cast(Interaction, self), self.user.id, Card(lines))
            return None

        parts = message(card)
        may_reply = self.guild and self.app_permissions.read_message_history
        if may_reply and "is_source_gone" not in self.extras:
            # Tupperbox deletes the message and posts it again.
            parts["reference"] = self.source.to_reference(fail_if_not_exists=False)
        return (await self.channel.send(**parts)).id
