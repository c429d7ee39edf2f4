"""Patches to simcord, where it differs from Discord in what the bot relies on, or is slow."""

import asyncio
import hashlib
import logging
import secrets
import time
from base64 import b64decode
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import discord
import simcord
from simcord import _dpy_internals
from simcord._runtime import _selected_env
from simcord.backend import Backend
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Message
from simcord.enums import ChannelType
from simcord.http import router
from simcord.http.routes.application import application_info, create_application_emoji

log = logging.getLogger(__name__)

T = TypeVar("T")


class SteadyBackend(Backend):
    """A backend whose named things have the same id in every run, and no other id repeats.

    simcord's own ids start over on each run, which a database that is kept would mistake.
    """

    _name: str | None = None
    reads_content = False

    def __init__(self) -> None:
        self._serial = secrets.randbits(21)
        super().__init__()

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
        return super().commit_message(message, broadcast=broadcast)

    def edit_message(self, channel_id: int, *arguments: Any, **options: Any) -> Message:
        self._require_open(channel_id)
        message = super().edit_message(channel_id, *arguments, **options)
        self._add_mentioned(message)
        return message

    def _add_mentioned(self, message: Message) -> None:
        """Add to a private thread whoever a message in it mentions, as Discord does."""
        if self.channels[message.channel_id].type == ChannelType.PRIVATE_THREAD:
            for user_id in message.mention_user_ids:
                self.add_thread_member(message.channel_id, user_id)

    def delete_message(self, channel_id: int, *arguments: Any, **options: Any) -> Any:
        self._require_open(channel_id)
        return super().delete_message(channel_id, *arguments, **options)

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
_HANDLERS: dict[Any, Any] = {
    create_application_emoji: _emoji_with_picture,
    application_info: _application_with_flags,
}
for _routes in router._ROUTES.values():
    _routes[:] = [(path, _HANDLERS.get(handler, handler)) for path, handler in _routes]
