"""Patches to simcord, where it differs from Discord in what the bot relies on, or is slow."""

import asyncio
import hashlib
import logging
import secrets
import time
from base64 import b64decode
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

import discord
import simcord
from simcord import _dpy_internals
from simcord._runtime import _selected_env
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CDN_BASE, CdnStore
from simcord.backend.models import Channel, Message, Webhook
from simcord.enums import ChannelType
from simcord.http import router
from simcord.http.routes.application import application_info, create_application_emoji
from simcord.http.routes.messages import delete_message

from bot.demo import webhooks
from bot.demo.posts import embedded_pictures

log = logging.getLogger(__name__)

T = TypeVar("T")


class SignedCdn(CdnStore):
    """Keeps attachments under links like Discord's, which break when their message goes."""

    file_limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES

    def __init__(self) -> None:
        super().__init__()
        self._broken: set[str] = set()

    def store_attachment(
        self, attachment_id: int, channel_id: int, filename: str, data: bytes, description: Any
    ) -> dict[str, Any]:
        if len(data) > self.file_limit:
            raise simcord.BackendError(413, 40005, "Request entity too large")
        stored = super().store_attachment(attachment_id, channel_id, filename, data, description)
        link = f"https://cdn.discordapp.com/attachments/{channel_id}/{attachment_id}/"
        link += quote(filename)
        self._blobs[link] = self._blobs.pop(stored["url"])
        signed = f"{link}?ex=6957094f&is=6955b7cf&hm={hashlib.sha256(link.encode()).hexdigest()}&"
        return stored | {"url": signed, "proxy_url": signed}

    def get(self, url: str) -> bytes | None:
        return None if self.is_broken(url) else super().get(url.partition("?")[0])

    def break_link(self, url: str) -> None:
        self._broken.add(url.partition("?")[0])

    def is_broken(self, url: str) -> bool:
        return url.partition("?")[0] in self._broken


class SteadyBackend(Backend):
    """A backend whose named things have the same id in every run, and no other id repeats.

    simcord's own ids start over on each run, which a database that is kept would mistake.
    """

    _name: str | None = None
    cdn: SignedCdn
    reads_content = False
    # Whether a moderator takes the next chat message, before the bot can act on it.
    removes_next_chat = False

    def __init__(self) -> None:
        self._serial = secrets.randbits(21)
        super().__init__()
        self.cdn = SignedCdn()
        self._own_webhooks: set[int] = set()
        # The authors of the chat messages that the bot has deleted, until someone reports them.
        self.removed_authors: list[str] = []

    def snowflake(self) -> int:
        if self._name is not None:
            digest = hashlib.sha256(self._name.encode()).digest()
            self._name = None
            return 1 << 57 | int.from_bytes(digest[:7])
        self._serial += 1
        return discord.utils.time_snowflake(self.clock.now()) + self._serial

    def named(self, name: str, create: Callable[[], T]) -> T:
        """Return what `create` makes, with an id that depends only on the name."""
        self._name = name
        return create()

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            # simcord does not say, as Discord does, that the bot was installed in the server.
            owners = {"0": payload.get("guild_id", "0")}
            payload = dict(payload, authorizing_integration_owners=owners)
            payload["attachment_size_limit"] = self.cdn.file_limit
            if "guild_id" not in payload:
                # Nor that in a direct message a bot may embed and attach.
                allowed = discord.Permissions(embed_links=True, attach_files=True)
                payload["app_permissions"] = str(allowed.value)
            # Acting in an archived thread opens it again, unless it is locked.
            thread = self.channels[int(payload["channel_id"])].thread_metadata
            if thread and not thread.locked:
                thread.archived = False
        super().emit(event, payload)

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        thread = self.channels[message.channel_id].thread_metadata
        if thread and thread.locked:
            self._require_open(message.channel_id)
        self._add_mentioned(message)
        self._note_pressed_message(message)
        _link_embedded_files(message)
        committed = super().commit_message(message, broadcast=broadcast)
        if self.removes_next_chat and not self.users[message.author_id].bot:
            self.removes_next_chat = False
            self.delete_message(message.channel_id, message.id)
        return committed

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        self._require_open(channel_id)
        before = _file_links(self.get_message(channel_id, message_id))
        message = super().edit_message(channel_id, message_id, fields)
        self._add_mentioned(message)
        _link_embedded_files(message)
        for link in before - _file_links(message):
            self.cdn.break_link(link)
        return message

    def is_from_bot(self, message: Message) -> bool:
        """Return whether the bot posted a message, as itself or through a webhook of its own."""
        return message.author_id == self.bot_user.id or message.author_id in self._own_webhooks

    def create_webhook(self, channel_id: int, name: str, creator_id: int) -> Webhook:
        webhook = super().create_webhook(channel_id, name, creator_id)
        if creator_id == self.bot_user.id:
            self._own_webhooks.add(webhook.id)
        return webhook

    def _mention_state(self, channel: Channel, author_id: int, *arguments: Any, **_: Any) -> Any:
        if author_id in self.webhooks and channel.guild_id:
            # No permission holds a webhook back: it may ping whoever the owner may.
            author_id = self.guilds[channel.guild_id].owner_id
        return super()._mention_state(channel, author_id, *arguments)

    def _note_pressed_message(self, message: Message) -> None:
        """Have the answer to a press say which message was pressed, as Discord does."""
        if metadata := message.interaction_metadata:
            asked = self.interactions.get(int(metadata["id"]))
            if asked and asked.type == discord.InteractionType.component.value:
                metadata["interacted_message_id"] = str(asked.source_message_id)

    def _add_mentioned(self, message: Message) -> None:
        """Add to a private thread whoever a message in it mentions, as Discord does."""
        if self.channels[message.channel_id].type == ChannelType.PRIVATE_THREAD:
            for user_id in message.mention_user_ids:
                self.add_thread_member(message.channel_id, user_id)

    def delete_message(self, channel_id: int, message_id: int) -> None:
        self._require_open(channel_id)
        for link in _file_links(self.get_message(channel_id, message_id)):
            self.cdn.break_link(link)
        super().delete_message(channel_id, message_id)

    def _require_open(self, channel_id: int) -> None:
        if (thread := self.channels[channel_id].thread_metadata) and thread.archived:
            raise simcord.BackendError(400, 50083, "Thread is archived")


class QuickEnv(simcord.Env):
    """An environment that notices sooner that the bot is done, and logs the errors it keeps."""

    async def _settle_internal(self, **options: Any) -> None:
        # simcord's looks at whether the bot is done are costly, so its tasks get to end first.
        until = time.perf_counter() + 1
        while busy := [task for task in self._work.tasks if not task.done()]:
            if self._advancing or time.perf_counter() > until:
                break  # They may be asleep or stuck, which only simcord can tell.
            await asyncio.wait(busy, timeout=1)
        # With no task left to wait for, it would sleep for 50 ms between looks.
        options["idle"] = 0.01 if busy else 0.001
        await super()._settle_internal(**options)

    def _record_error(self, error: BaseException) -> None:
        # simcord keeps what a stray task raises. A command's errors have the bot's own handler.
        if not isinstance(error, discord.app_commands.AppCommandError):
            log.error("Unhandled error in the bot", exc_info=error)
            super()._record_error(error)


def _file_links(message: Message) -> set[str]:
    return {file["url"] for file in message.attachments}


def _link_embedded_files(message: Message) -> None:
    """Replace each `attachment://name` among a message's embeds with that file's link."""
    links = {f"attachment://{file['filename']}": file["url"] for file in message.attachments}
    for picture in embedded_pictures(message.embeds):
        picture["url"] = links.get(picture["url"], picture["url"])


def _message_as_in_discord(backend: SteadyBackend, message: Message, **options: Any) -> Any:
    """Return a message's JSON, with its webhook's owner and without the files that it embeds."""
    payload = dict(_plain_message(backend, message, **options))
    if message.webhook_id and backend.is_from_bot(message):
        payload["application_id"] = str(backend.application_id)
    embedded = {picture["url"] for picture in embedded_pictures(message.embeds)}
    payload["attachments"] = [file for file in message.attachments if file["url"] not in embedded]
    return payload


def _delete_and_note(request: router.RequestContext) -> None:
    """Delete a message, and note whose it was if a person wrote it."""
    backend = request.backend
    assert isinstance(backend, SteadyBackend)
    message = request.require_message(request.int_arg("channel_id"), request.int_arg("message_id"))
    delete_message(request)
    if not backend.is_from_bot(message):
        backend.removed_authors.append(backend.users[message.author_id].name)


def _monotonic() -> float:
    """Return simcord's clock. Its own function runs an import on each of the loop's many calls."""
    env = _selected_env(driver=False)
    return float(env._virtual_time) if env else _dpy_internals.real_monotonic()


def _application_with_flags(request: router.RequestContext) -> Any:
    """Answer with the application, and with its switch for Message Content."""
    is_on = isinstance(request.backend, SteadyBackend) and request.backend.reads_content
    flags = discord.ApplicationFlags(gateway_message_content_limited=is_on)
    return application_info(request) | {"flags": flags.value}


def _emoji_with_picture(request: router.RequestContext) -> Any:
    """Create an emoji, and keep its picture for the page to show."""
    emoji = create_application_emoji(request)
    picture = b64decode(request.fields("image", ignore=("name",))["image"].partition(",")[2])
    request.backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji['id']}.png"] = picture
    return emoji


_dpy_internals._clock_monotonic = _monotonic
_plain_message = serializers.message_payload
vars(serializers).update(message_payload=_message_as_in_discord)
_HANDLERS: dict[Any, Any] = {
    **webhooks.HANDLERS,
    delete_message: _delete_and_note,
    create_application_emoji: _emoji_with_picture,
    application_info: _application_with_flags,
}
for _routes in router._ROUTES.values():
    _routes[:] = [(path, _HANDLERS.get(handler, handler)) for path, handler in _routes]
