"""The Discord client."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord.app_commands import AppInstallationType

from bot.gateway import emojis
from bot.gateway.chat import Listener
from bot.gateway.kept_pictures import PortraitLinks
from bot.gateway.limits import Limits
from bot.gateway.memory import Memory
from bot.gateway.registry import AT_DELETION, AT_READY, route
from bot.gateway.sending import UNDELIVERED, describe_error
from bot.gateway.tree import build_tree
from bot.gateway.webhooks import Webhooks
from bot.store.pictures import load_links
from bot.store.tables import Store
from bot.ui.pictures import Pictures
from bot.ui.words import say_plain

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    # Only posts under a character's name need these two.
    manage_webhooks=True,
    manage_messages=True,
)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no voice, so the libraries for it are not missing.
logging.getLogger("discord.client").addFilter(
    lambda record: "voice will NOT" not in str(record.msg)
)


class Cubilete(discord.Client):
    def __init__(self, store: Store, shard_id: int = 0, shard_count: int = 1) -> None:
        # Unless Message Content is on, only what is meant for the bot comes with its text.
        self._intents = discord.Intents(guilds=True, messages=True)
        super().__init__(
            intents=self._intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_id=shard_id,
            shard_count=shard_count,
        )
        self.store = store
        self.limits = Limits()
        self.memory = Memory()
        self.webhooks = Webhooks(self)
        self.listener = Listener(self, store)
        self.tree = build_tree(self)
        self.pictures: Pictures = {}
        self.portraits = PortraitLinks()

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        # Asking for Message Content when it is off would close the gateway, which opens after this.
        if self.application and reads_content(self.application):
            self._intents.message_content = True
        await self.store.start_listening()
        for guild_and_key, posted in (await load_links(self.store.database)).items():
            self.portraits.remember(guild_and_key, posted)
        if self.shard_id == 0:
            await self._sync_changed_commands(self.application_id)
        link = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info(say_plain("terminal-invite", link=link))

    async def on_ready(self) -> None:
        log.info(say_plain("terminal-ready", name=self.user))
        for job in AT_READY:
            await job(self)

    async def load_pictures(self) -> None:
        """Get the dice's pictures, and keep trying until they are all there.

        Only shard 0 uploads them, so another shard may find some missing for a while.
        """
        await self.wait_until_ready()
        for seconds in emojis.retry_pauses():
            try:
                self.pictures = await emojis.load(self, may_upload=self.shard_id == 0)
            except UNDELIVERED as error:
                log.info("Dice stay as digits for now: %s", describe_error(error))
            if self.pictures:
                return
            await asyncio.sleep(seconds)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # Undocumented, but the handlers alone would cost a task for every command and all chat.
        if event == "message" and not self.listener.may_be_asked(args[0]):
            return
        if event != "interaction" or args[0].type in _PRESSES:
            super().dispatch(event, *args, **kwargs)

    async def on_message(self, message: discord.Message) -> None:
        await self.listener.hear(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._follow_deletion(event.guild_id, event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._follow_deletion(event.guild_id, event.channel_id, event.message_ids)

    async def _follow_deletion(self, guild_id: int | None, place: int, ids: set[int]) -> None:
        for message_id in ids:
            self.portraits.forget_message(message_id)
        for job in AT_DELETION:
            await job(self, guild_id or 0, place, ids)

    async def on_interaction(self, interaction: discord.Interaction["Cubilete"]) -> None:
        await route(interaction)

    async def _sync_changed_commands(self, application_id: int) -> None:
        """Publish the commands, unless Discord already has them as they are."""
        commands, app = self.tree.get_commands(), self.application
        if app and app.guild_integration_config and not app.user_integration_config:
            # Discord takes only the ways of installing that the Developer Portal has turned on.
            for command in commands:
                command.allowed_installs = AppInstallationType(guild=True, user=False)
                if command.allowed_contexts:
                    command.allowed_contexts.private_channel = False
        # Only Discord knows what it holds: the database may have served another application.
        # `http` and `to_dict` are undocumented, but `tree.fetch_commands` misreads the contexts.
        published = await self.http.get_global_commands(application_id)
        ours = {command.name: _outline(command.to_dict(self.tree)) for command in commands}
        if {command["name"]: _outline(command) for command in published} != ours:
            await self.tree.sync()
            log.info(say_plain("terminal-synced"))


def reads_content(application: discord.AppInfo) -> bool:
    """Return whether the operator has turned on Message Content in the Developer Portal."""
    flags = application.flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def _outline(command: Mapping[str, Any]) -> object:
    """Return what a command declares, without the ids and defaults that Discord adds to it."""
    declared = ("type", "description", "options", "nsfw", "contexts", "integration_types")
    permissions = command.get("default_member_permissions")  # sent as a number, returned as text
    return _without_blanks({key: command.get(key) for key in declared}), str(permissions)


def _without_blanks(value: object) -> object:
    """Return a JSON value without the keys whose values are false, null or empty."""
    if isinstance(value, list):
        return [_without_blanks(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _without_blanks(item)
            for key, item in value.items()
            if item is not False and item not in (None, "", [], {})
        }
    return value
