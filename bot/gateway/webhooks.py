"""The bot's one webhook in each channel, through which a post appears under another name."""

import asyncio
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache
from discord.utils import MISSING

from bot.text.line import fold, key
from bot.ui.words import say_plain

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

# What Discord answers once a webhook is deleted, has a new token, or has left a thread's channel.
_OUTDATED_CODES = (10015, 50027, 10003)
# Discord refuses a name that holds one of the first, or is one of the second.
_RESERVED_PARTS = ("discord", "clyde", "```")
_RESERVED_NAMES = ("everyone", "here")
_HAIR_SPACE = "\u200a"


class Webhooks:
    """Finds or creates each channel's webhook. Their tokens are only ever kept in memory."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: LRUCache[int, discord.Webhook] = LRUCache(4096)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def find(self, channel: Channel) -> discord.Webhook:
        """Return a channel's webhook, or that of a thread's channel. Create it if need be."""
        home_id = _home_id(channel)
        async with self._locks.setdefault(home_id, asyncio.Lock()):
            if home_id not in self._known:
                home: Any = await self.channel(home_id)
                own = [w for w in await home.webhooks() if w.token and w.user == self._client.user]
                name = say_plain("webhook-name")
                self._known[home_id] = own[0] if own else await home.create_webhook(name=name)
            return self._known[home_id]

    async def channel(self, channel_id: int) -> Channel:
        """Return a channel or a thread, even an archived one, which is not cached."""
        cached = self._client.get_channel(channel_id)
        return cast(Channel, cached or await self._client.fetch_channel(channel_id))

    async def send(self, channel: Channel, name: str, **parts: Any) -> discord.WebhookMessage:
        """Post under a name. If the webhook was deleted or moved away, get another, once."""
        parts |= {"username": self.allowed_name(name), "thread": _thread(channel)}
        try:
            sent = await (await self.find(channel)).send(wait=True, **parts)
        except discord.HTTPException as error:
            if error.code not in _OUTDATED_CODES:
                raise
        else:
            if sent.channel.id == channel.id:
                return sent
            await sent.delete()

        self._known.pop(_home_id(channel), None)
        for file in parts.get("files", ()):
            file.reset()
        return await (await self.find(channel)).send(wait=True, **parts)

    async def read(self, channel: Channel, message_id: int) -> discord.Message:
        """Return a post. Only one of a deleted webhook takes a permission and Message Content."""
        try:
            webhook = await self.find(channel)
            return await webhook.fetch_message(message_id, thread=_thread(channel))
        except discord.HTTPException:
            return await channel.fetch_message(message_id)

    async def edit(self, channel: Channel, message_id: int, text: str) -> None:
        """Change the text of a post, which notifies nobody."""
        webhook, nobody = await self.find(channel), discord.AllowedMentions.none()
        await webhook.edit_message(
            message_id, content=text, thread=_thread(channel), allowed_mentions=nobody
        )

    async def delete(self, channel: Channel, message_id: int) -> None:
        """Delete a post, unless it is gone. One of a deleted webhook takes Manage Messages."""
        try:
            await (await self.find(channel)).delete_message(message_id, thread=_thread(channel))
        except discord.HTTPException:
            with suppress(discord.NotFound):
                await channel.get_partial_message(message_id).delete()

    def allowed_name(self, name: str) -> str:
        """Return a name that Discord takes and that reads the same, unless it is the bot's own."""
        if self._client.user and key(name) == key(self._client.user.name):
            name = say_plain("webhook-namesake", name=name)
        for part in _RESERVED_PARTS:
            while (at := fold(name).find(part)) >= 0:
                name = name[: at + 1] + _HAIR_SPACE + name[at + 1 :]
        return name[0] + _HAIR_SPACE + name[1:] if fold(name) in _RESERVED_NAMES else name


def _home_id(channel: Channel) -> int:
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


def _thread(channel: Channel) -> Any:
    return channel if isinstance(channel, discord.Thread) else MISSING
