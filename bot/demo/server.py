"""A Discord server in memory, whose people and channels go by name.

Only this, `simulation.py`, `backend.py`, `webhooks.py` and `page.py` know simcord.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.backend.serializers import user_payload
from simcord.enums import ChannelType, OverwriteType

from bot.demo.backend import QuickEnv, SteadyBackend
from bot.demo.posts import File, Picture, Post, embedded_pictures, framed_pictures
from bot.gateway.client import PERMISSIONS
from bot.ui.markup import NO_BREAK

ADMIN = "admin"
DIRECT = "dm"
FORUM = "forum:"
PRIVATE = "private:"
# What only some features need, and a server that invited the bot earlier has not granted.
EXTRA_PERMISSIONS = ("manage_webhooks", "manage_messages")


class Server:
    """The simulated server. A person or a channel is created when it is first named."""

    def __init__(self, bot: discord.Client, start: datetime | None = None) -> None:
        self.env = QuickEnv(bot, settle_timeout=60)
        self.env.backend = self._backend = SteadyBackend()
        self._backend.bot_user.name = "Cubilete"
        if start is not None:
            self._backend.advance_clock((start - self.env.now()).total_seconds())
        self._time = self.env.now()
        self._members: dict[str, simcord.MemberActor] = {}
        self._channels: dict[str, simcord.ChannelHandle] = {}
        # By message id, its latest post and the parts of the message that it was made from.
        self._posts: dict[int, tuple[object, Post]] = {}

    async def open(self) -> None:
        await self.env.start()
        self._guild = self._backend.named("server", self.env.create_guild)
        self._admins = self._guild.create_role(
            ADMIN, permissions=discord.Permissions(manage_guild=True)
        )
        await self.grant()

    async def grant(self, *extras: str) -> None:
        """Give the bot what play needs and, of the extra permissions, only these."""
        permissions = discord.Permissions(PERMISSIONS.value)
        permissions.update(**{name: name in extras for name in EXTRA_PERMISSIONS})
        for role in self._backend.guilds[self._guild.id].roles.values():
            if role.managed:
                self._backend.edit_role(self._guild.id, role.id, {"permissions": permissions.value})
        await self.env.settle()

    async def close(self) -> None:
        await self.env.shutdown()

    async def replace_bot(self, bot: discord.Client, reads_content: bool | None = None) -> None:
        """Restart with another bot. `reads_content` is the portal's switch for Message Content."""
        if reads_content is not None:
            self._backend.reads_content = reads_content
        await self.env.restart_bot(bot)

    async def wait(self, seconds: float) -> None:
        """Set the clock that long after the last wait, since it moves while the bot works too."""
        self._time += timedelta(seconds=seconds)
        await self.env.advance_time(max(0, (self._time - self.env.now()).total_seconds()))

    @property
    def requests(self) -> Sequence[simcord.HttpLogEntry]:
        """Every call that the bot has made to Discord, with its JSON."""
        return self.env.http_requests

    def fail_requests(
        self, method: str, path: str, *, status: int, code: int = 0, times: int = 1
    ) -> None:
        """Answer the bot's next calls that match this glob with an error."""
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def withhold(self, place: str, *permissions: str) -> None:
        """Deny the bot just these permissions in a channel, and so in its threads."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self._backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        self._backend.set_overwrite(self.channel(place).id, overwrite)

    def set_permissions(self, name: str, place: str, **permissions: bool) -> None:
        """Allow or deny someone just these permissions in a channel, and so in its threads."""
        allowed, denied = discord.PermissionOverwrite(**permissions).pair()
        member = self.member(name).id
        overwrite = Overwrite(member, OverwriteType.MEMBER, allow=allowed.value, deny=denied.value)
        self._backend.set_overwrite(self.channel(place).id, overwrite)

    def time_out(self, name: str, minutes: int) -> None:
        until = (self.now() + timedelta(minutes=minutes)).isoformat()
        self._backend.edit_member(self._guild.id, self.member(name).id, {"timed_out_until": until})

    def add_webhooks(self, place: str, count: int) -> None:
        """Take up that many of a channel's webhooks with other people's."""
        for _ in range(count):
            self._backend.create_webhook(self.channel(place).id, "otro", self._guild.owner.id)

    def delete_webhooks(self) -> None:
        """Delete every webhook of the server, as an admin may. Their posts stay."""
        for webhook_id in list(self._backend.webhooks):
            self._backend.delete_webhook(webhook_id)

    def remove_next_chat(self) -> None:
        """Have a moderator delete the next chat message as soon as it is sent."""
        self._backend.removes_next_chat = True

    def take_removed_authors(self) -> list[str]:
        """Return whose chat messages the bot has deleted since the last call."""
        authors = self._backend.removed_authors
        self._backend.removed_authors = []
        return authors

    def limit_files(self, size: int) -> None:
        """Set the most bytes that a file may have, for the bot and for people."""
        self._backend.cdn.file_limit = size

    def download(self, url: str) -> bytes | None:
        """Return the file that the simulation keeps under a link, unless the link is broken."""
        return self._backend.cdn.get(url)

    def archive(self, place: str, *, locked: bool = False) -> None:
        """Freeze a thread's messages until someone acts in it. A locked one takes no answer."""
        thread = self._backend.channels[self.channel(place).id].thread_metadata
        assert thread is not None
        thread.archived, thread.locked = True, locked
        self._backend.announce_channel_update(self.channel(place).id)

    def thread_members(self, place: str) -> set[str]:
        """Return the names of those in a thread: who acted in it, or was mentioned there."""
        members = self._backend.channels[self.channel(place).id].thread_members
        return {self._backend.users[id_].name for id_ in members if id_ != self._guild.owner.id}

    def remove_from_thread(self, place: str, name: str) -> None:
        self._backend.remove_thread_member(self.channel(place).id, self.member(name).id)

    def close_direct_messages(self, name: str) -> None:
        """Refuse every direct message to someone, as Discord does for whoever turns them off."""
        path = f"/channels/{self.member(name).user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def now(self) -> datetime:
        return self.env.now()

    def put_back(self, post: Post) -> None:
        """Restore a message that the bot sent in an earlier run."""
        metadata = {"id": str(post.id), "type": 2, "authorizing_integration_owners": {}}
        reader = self._backend.users[self.member(post.only_for).id] if post.only_for else None
        frame = discord.ComponentType.container.value
        is_framed = any(each["type"] == frame for each in post.components)
        message = self._backend.prepare_message(
            self.channel(post.channel).id,
            self._backend.bot_user.id,
            post.content,
            components=list(post.components),
            flags=discord.MessageFlags(ephemeral=post.ephemeral, components_v2=is_framed).value,
            interaction_metadata={**metadata, "user": user_payload(reader)} if reader else None,
        )
        message.id = post.id
        self._backend.commit_message(message, broadcast=False)

    def posts(self) -> list[Post]:
        """Return the bot's messages in every channel, oldest first."""
        posts = [
            self._post(message)
            for messages in self._backend.messages.values()
            for message in messages.values()
            if self._backend.is_from_bot(message)
        ]
        return sorted(posts, key=lambda post: post.id)

    def seen_by(self, name: str) -> list[Post]:
        """Return the bot's messages that one person can see."""
        viewer = self.member(name).name
        return [post for post in self.posts() if post.only_for in (None, viewer)]

    def history(self, name: str, place: str) -> list[Post]:
        """Return everyone's messages that one person can see in a place, oldest first."""
        member = self.member(name)
        channel = member.user.dm_channel if place == DIRECT else self.channel(place)
        messages = self._backend.messages[channel.id].values()
        return [self._post(message) for message in messages if message.visible_to(member.id)]

    def with_names(self, text: str) -> str:
        """Return the text with mentions as Discord shows them, and message links without ids."""
        text = re.sub(r"https://discord\.com/channels/[\d/]+", "…", text)
        return re.sub(
            r"<[@#]\d+>", lambda found: self.mention_names().get(found[0], found[0]), text
        )

    def mention_names(self) -> dict[str, str]:
        """Return how each mention is shown: `@ana` for `<@1>`, and `#general` for `<#2>`."""
        names = {f"<@{member.id}>": f"@{member.name}" for member in self._members.values()}
        return names | {f"<#{each.id}>": f"#{place}" for place, each in self._channels.items()}

    def places(self, name: str) -> list[str]:
        """Return where someone can write: channels, threads that they see, and direct messages."""
        places = []
        for place in self._channels:
            is_hidden = f"/{PRIVATE}" in place and name not in self.thread_members(place)
            is_forum = place.startswith(FORUM) and "/" not in place
            if not (is_hidden or is_forum):
                places.append(place)
        return [*places, DIRECT]

    def stored_message(self, post: Post) -> simcord.backend.models.Message:
        return next(held[post.id] for held in self._backend.messages.values() if post.id in held)

    def with_mention(self, text: str) -> str:
        """Return the text with `@Cubilete` as a real mention of the bot."""
        return re.sub(r"(?i)@cubilete\b", f"<@{self._backend.bot_user.id}>", text)

    def member(self, name: str) -> simcord.MemberActor:
        key = name.casefold()
        if key not in self._members:
            user = self._backend.named(f"@{key}", partial(self.env.create_user, name))
            roles = [self._admins] if key == ADMIN else []
            self._members[key] = self._guild.add_member(user, roles=roles)
        return self._members[key]

    def channel(self, place: str) -> simcord.ChannelHandle:
        """Return the channel that is named as `general`, `general/hilo` or `forum:tablón/tema`."""
        if place not in self._channels:
            parent, _, thread = place.partition("/")
            if thread:
                create = partial(self._create_thread, self.channel(parent), thread)
            elif place.startswith(FORUM):
                create = partial(self._guild.create_forum_channel, place.removeprefix(FORUM))
            else:
                create = partial(self._guild.create_text_channel, place)
            self._channels[place] = self._backend.named(f"#{place}", create)
        return self._channels[place]

    def _create_thread(self, parent: simcord.ChannelHandle, name: str) -> simcord.ChannelHandle:
        kind = ChannelType.PRIVATE_THREAD if name.startswith(PRIVATE) else ChannelType.PUBLIC_THREAD
        owner = self._guild.owner.id
        thread = self._backend.create_thread(parent.id, name, owner, type=kind, broadcast=False)
        self._backend.announce_thread_create(thread)
        return simcord.ChannelHandle(self.env, self._guild, thread)

    def _post(self, message: simcord.backend.models.Message) -> Post:
        """Return a message as a post, which is built again only if the message has changed."""
        parts = (
            message.content,
            message.components,
            message.embeds,
            message.interaction_metadata,
            [*message.attachments],
            [*message.ping_user_ids],
            self._is_dangling(message),
        )
        if message.id not in self._posts or self._posts[message.id][0] != parts:
            self._posts[message.id] = parts, self._build_post(message)
        return self._posts[message.id][1]

    def _build_post(self, message: simcord.backend.models.Message) -> Post:
        users = self._backend.users
        readers = self._backend.channels[message.channel_id].recipient_ids
        if message.is_ephemeral and message.interaction_metadata:
            readers = [int(message.interaction_metadata["user"]["id"])]
        places = (
            place for place, found in self._channels.items() if found.id == message.channel_id
        )
        pings = [users[user_id].name for user_id in message.ping_user_ids if user_id in users]
        if message.mention_everyone:
            pings.append("everyone")
        author = users[message.author_id]
        pictures = embedded_pictures(message.embeds) + framed_pictures(message.components)
        return Post(
            id=message.id,
            channel=next(places, DIRECT),
            only_for=users[readers[0]].name if readers else None,
            ephemeral=message.is_ephemeral,
            content=message.content.replace(NO_BREAK, " "),
            embeds=message.embeds,
            components=message.components,
            files=[
                File(file["filename"], self._backend.cdn.get(file["url"]) or b"")
                for file in message.attachments
            ],
            is_dangling=self._is_dangling(message),
            pings=pings,
            author=None if author is self._backend.bot_user else message.author_name or author.name,
            portrait=self._picture(message.author_avatar) if message.author_avatar else None,
            pictures=[self._picture(picture["url"]) for picture in pictures],
        )

    def _picture(self, url: str) -> Picture:
        return Picture(url, self._backend.cdn.is_broken(url))

    def _is_dangling(self, message: simcord.backend.models.Message) -> bool:
        """Return whether a public answer hangs from a private one, or from a private button."""
        metadata = message.interaction_metadata
        asked = self._backend.interactions.get(int(metadata["id"])) if metadata else None
        if asked is None or message.is_ephemeral:
            return False
        held = self._backend.messages[message.channel_id]
        source = held.get(asked.source_message_id or asked.message_id or 0)
        return source is not None and source.is_ephemeral
