"""What people do on the simulated server: type, press, choose and send."""

from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import discord
import simcord
from simcord.actors import _autocomplete_result
from simcord.builders import WebhookHandle

from bot.demo.posts import File, Payload, Post
from bot.demo.server import DIRECT, PRIVATE, Server
from bot.ops.terminal import Problem
from bot.ui.markup import width

_MESSAGE_ROOM = 2000


@dataclass(frozen=True)
class Person:
    """The value of an option or a menu that takes a user."""

    name: str


@dataclass(frozen=True)
class Answer:
    """What an interaction got besides messages."""

    acknowledged: bool
    form: Payload | None
    suggestions: list[Payload] | None
    result: simcord.InteractionResult = field(repr=False)


class Simulation(Server):
    """A server on which people act, each by name and in a place, which is a channel's name."""

    _last_said: tuple[str, str, discord.Message] | None = None

    def commands(self, name: str, place: str) -> list[Payload]:
        """Return the commands that someone is offered in a place."""
        channel_id = self._channel(name, place).id
        return self._backend.visible_commands(user_id=self.member(name).id, channel_id=channel_id)

    async def command(self, name: str, place: str, path: str, values: Mapping[str, Any]) -> Answer:
        member, channel = self.member(name), self._channel(name, place)
        options = self._handles(values)
        if place == DIRECT:
            return await self._answer(member.user.slash(path, **options))
        return await self._answer(member.slash(channel, path, **options))

    def message_menu(self, name: str, place: str) -> list[str]:
        """Return the names in the menu that someone gets on a message."""
        entries = self._backend.visible_commands(
            user_id=self.member(name).id,
            channel_id=self._channel(name, place).id,
            type=discord.AppCommandType.message.value,
        )
        # simcord has no such menu in a direct message.
        return [] if place == DIRECT else [entry["name"] for entry in entries]

    async def use_message_menu(self, name: str, post: Post, entry: str) -> Answer:
        channel, message = self._channel(name, post.channel), self._message(name, post)
        return await self._answer(self.member(name).context_menu(channel, entry, message))

    async def chat(
        self,
        name: str,
        place: str,
        text: str,
        files: Sequence[File] = (),
        reply_to: Post | None = None,
    ) -> None:
        """Send a message, in which `@Cubilete` mentions the bot."""
        text = self.with_mention(text)
        if width(text) > _MESSAGE_ROOM:
            raise Problem("demo-message-too-long", limit=str(_MESSAGE_ROOM))
        member, channel = self.member(name), self._channel(name, place)
        uploads = self._handle(list(files))
        with _refusals_as_problems():
            if place == DIRECT:
                stored = self._backend.store_attachments(channel.id, uploads)
                reference = {"message_id": reply_to.id} if reply_to else None
                sent = await member.send_dm(text, attachments=stored, reference=reference)
            else:
                if files:
                    member._check(channel, "attach_files")
                answered = self._message(name, reply_to) if reply_to else None
                sent = await member.send(channel, text, attachments=uploads, reply_to=answered)
        self._last_said = name, place, sent

    async def repost(self, character: str) -> None:
        """Delete the last chat message and post it again from a webhook, as Tupperbox does."""
        if self._last_said is None or self._last_said[1] == DIRECT:
            raise Problem("terminal-nothing-said")
        name, _, sent = self._last_said
        self._last_said = None
        with _refusals_as_problems():
            text = self._backend.get_message(sent.channel.id, sent.id).content
            await self.member(name).delete(sent)
        webhook = self._backend.create_webhook(sent.channel.id, "Tupperbox", self._guild.owner.id)
        await WebhookHandle(self.env, webhook).send(text, username=character)
        self._backend.delete_webhook(webhook.id)

    async def suggest(
        self, name: str, place: str, path: str, values: Mapping[str, Any], focused: str
    ) -> Answer:
        """Ask for the autocomplete of the `focused` option."""
        filled = self._handles(values)
        typed = filled.pop(focused)
        # The public method gives an empty list for no answer too.
        return await self._answer(
            _autocomplete_result(
                self._actor(name, place), self._channel(name, place), path, focused, typed, filled
            )
        )

    async def press(self, name: str, post: Post, button: Payload) -> Answer:
        actor = self._actor(name, post.channel)
        message = self._message(name, post)
        return await self._answer(actor.click(message, custom_id=button["custom_id"]))

    async def choose(self, name: str, post: Post, menu: Payload, values: list[Any]) -> Answer:
        actor = self._actor(name, post.channel)
        message, chosen = self._message(name, post), self._handle(values)
        return await self._answer(actor.select(message, chosen, custom_id=menu["custom_id"]))

    async def submit(self, name: str, place: str, form: Answer, values: Payload) -> Answer:
        actor = self._actor(name, place)
        return await self._answer(actor.submit_modal(form.result, self._handles(values)))

    def _actor(self, name: str, place: str) -> simcord.MemberActor | simcord.UserHandle:
        return self.member(name).user if place == DIRECT else self.member(name)

    def _channel(self, name: str, place: str) -> simcord.ChannelHandle:
        """Return a place's channel for someone who is about to act in it."""
        if place == DIRECT:
            return self.member(name).user.dm_channel
        if f"/{PRIVATE}" in place:
            # Whoever acts in a private thread was invited to it. The bot needs a mention.
            self._backend.add_thread_member(self.channel(place).id, self.member(name).id)
        return self.channel(place)

    def _message(self, name: str, post: Post) -> simcord.ResponseMessage:
        message = self._backend.get_message(self._channel(name, post.channel).id, post.id)
        return simcord.ResponseMessage(self.env, message)

    def _handles(self, values: Mapping[str, Any]) -> Payload:
        return {key: self._handle(value) for key, value in values.items()}

    def _handle(self, value: Any) -> Any:
        """Return an option's value as simcord takes it."""
        match value:
            case Person(name):
                return self.member(name)
            case File(name, data):
                return name, data
            case list():
                return [self._handle(item) for item in value]
        return value

    async def _answer(self, interaction: Awaitable[simcord.InteractionResult]) -> Answer:
        """Wait for an interaction, and return what it got."""
        with _refusals_as_problems():
            result = await interaction
        left_thinking = result.response is not None and result.response.flags.loading
        answered = result.acknowledged and not left_thinking
        return Answer(answered, result.modal, result.autocomplete_choices, result)


@contextmanager
def _refusals_as_problems() -> Iterator[None]:
    """Turn simcord's refusal of what someone does into a problem."""
    try:
        yield
    except simcord.OptionError as error:
        raise Problem("terminal-option-limits", option=error.option) from None
    except (simcord.SetupError, simcord.BackendError) as error:
        raise Problem("terminal-refused", reason=error) from None
