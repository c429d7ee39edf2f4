"""Rolls from the chat. A message runs the very command that it stands for."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import discord
from cachetools import LRUCache, TTLCache

from bot.core.table import Table
from bot.gateway import sending, unsaid
from bot.gateway.asking import is_saved, load_context_or_none
from bot.gateway.errors import error_card
from bot.gateway.fixes import Call, command_named, trial
from bot.gateway.limits import RATES, limits_of
from bot.gateway.messages import message
from bot.gateway.registry import on_press
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.reading.chat import Request, may_ask, may_name_macro, own_words, read_message
from bot.reading.macros import names_any
from bot.reading.secrecy import has_cue, secrecy_option_in
from bot.reading.several import RollFinder
from bot.store.tables import Store
from bot.ui.card import Button, Card
from bot.ui.markup import channel_link, escape
from bot.ui.presses import Press
from bot.ui.refusals import refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

_AN_HOUR = 3600
_NOBODY = discord.Permissions.none()


class Why(Press, code="why"):
    """A line that has no place in an id is kept in memory, for an hour."""

    author: int
    command: str
    line: str = ""


class _Answered:
    """A message has no deadline, so there is never anything to defer."""

    @staticmethod
    def is_done() -> bool:
        return True


class Said:
    """A message, with as much of an interaction as a command uses."""

    type = discord.InteractionType.application_command
    message = command = None
    response = _Answered
    permissions = _NOBODY

    def __init__(self, client: discord.Client, message: discord.Message) -> None:
        self.client, self._source = client, message
        self.id, self.user, self.created_at = message.id, message.author, message.created_at
        self.guild, self.channel = message.guild, message.channel
        self.guild_id, self.channel_id = self.guild and self.guild.id, self.channel.id
        self.extras: dict[str, Any] = {"answer": self._answer}

    def is_guild_integration(self) -> bool:
        return True

    @cached_property
    def app_permissions(self) -> discord.Permissions:
        if self.guild is None:
            return discord.Permissions.text()
        return self.channel.permissions_for(self.guild.me)

    async def _answer(self, card: Card, is_private: bool) -> int | None:
        if is_private and self.guild:
            # A button works only in the table's server.
            lines = [*card.lines, say("chat-buttons") if card.buttons else None]
            await sending.send_direct_message(cast(Interaction, self), self.user.id, Card(lines))
            return None
        parts = message(card)
        if self.guild and self.app_permissions.read_message_history:
            # Tupperbox deletes the message and posts it again.
            parts["reference"] = self._source.to_reference(fail_if_not_exists=False)
        return (await self.channel.send(**parts)).id


class Listener:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self._handled: LRUCache[int, None] = LRUCache(4096)
        self._hurried: TTLCache[int, None] = TTLCache(4096, RATES["action"][1])
        # By the id of the message that refused them.
        self.long_lines: TTLCache[int, str] = TTLCache(4096, _AN_HOUR)

    def may_be_asked(self, message: discord.Message) -> bool:
        """This is all that other people's chat ever costs."""
        if message.author.bot or message.webhook_id or message.is_system():
            return False
        return self._is_addressed(message) or (
            may_ask(message.content) and self._table_id(message) is not None
        )

    def _is_addressed(self, message: discord.Message) -> bool:
        if message.guild is None:
            return bool(message.content)
        # A reply to one of its cards has the bot among its mentions too, but not in its text.
        if (me := self._client.user) and me in message.mentions and f"{me.id}>" in message.content:
            return True
        return any(
            role.is_bot_managed() and role == message.guild.self_role
            for role in message.role_mentions
        )

    def _table_id(self, message: discord.Message) -> int | None:
        listening, channel = self._store.listening, message.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
        return listening.get(channel.id) or listening.get(parent)

    async def hear(self, message: discord.Message) -> None:
        if message.id in self._handled:
            return
        self._handled[message.id] = None
        said = cast(Interaction, Said(self._client, message))
        try:
            await self._hear(said, message)
        except UNDELIVERED as error:
            log.info("A message could not be answered: %s", describe_error(error))
            await _explain_silence(said)
        except Exception as error:
            with suppress(*UNDELIVERED):
                await reply(said, await error_card(said, error), private=False)

    async def _hear(self, said: Interaction, message: discord.Message) -> None:
        role = message.guild.self_role if message.guild and message.role_mentions else None
        if not message.content:
            # Without Message Content, a mention of the bot's role comes with no text.
            if sending.may_post(said, Card([])) and not await self._is_too_fast(said, False):
                await reply(said, Card([say("chat-role")]), private=False)
            return
        me, is_direct = self._client.user.id if self._client.user else 0, message.guild is None
        own = own_words(message.content, [f"<@{me}>", f"<@!{me}>", f"<@&{role.id if role else 0}>"])
        request = read_message(own, RollFinder(), is_direct)
        is_addressed = self._is_addressed(message)
        known = self._store.cached(self._table_id(message) or 0)
        may_be_macro = (not known or _names_macro(known, message)) and may_name_macro(own)
        if not (request or may_be_macro) or await self._is_too_fast(said, is_told=bool(request)):
            return
        if may_be_macro or not is_addressed:
            ctx = await load_context_or_none(said)
            if not (is_addressed or (ctx and ctx.table.reads_chat)):
                return
            request = read_message(own, RollFinder(ctx.actor.macros), is_direct) if ctx else request
        if request and said.guild and not sending.may_post(said, Card([])):
            await _explain_silence(said)
        elif request:
            await self._carry_out(said, request)

    async def _is_too_fast(self, said: Interaction, is_told: bool) -> bool:
        """Whoever floods the chat is told once, or the bot would flood it too."""
        try:
            limits_of(said).count(said, "action")
        except Refusal as refusal:
            if is_told and said.user.id not in self._hurried:
                self._hurried[said.user.id] = None
                await reply(said, refusal_card(refusal), private=False)
            return True
        return False

    async def _carry_out(self, said: Interaction, request: Request) -> None:
        if request.command is None:
            await reply(said, Card([say("chat-how")]), private=False)
            return
        try:
            await _call(said, request.command, request.line).run(said)
        except Refusal as refusal:
            if refusal.reason == "already-done":
                return
            if said.guild is None:
                raise
            press = Why(said.user.id, request.command, request.line)
            # Its author may delete a message that should have been secret.
            is_secret = has_cue(request.line) or secrecy_option_in(request.line)
            is_kept = not press.fits or is_secret or "||" in request.line
            button = Button(say("chat-why"), replace(press, line="") if is_kept else press)
            card = Card([say("chat-refused", name=said.user.display_name)], [button])
            if (sent := await reply(said, card, private=False)) and is_kept:
                self.long_lines[sent] = request.line


def _names_macro(table: Table, message: discord.Message) -> bool:
    member = table.members.get(message.author.id)
    return member is not None and names_any(member.macros, message.content)


def _call(interaction: Interaction, name: str, line: str) -> Call:
    command = command_named(interaction, name)
    call = interaction.extras["call"] = Call(command, {command.parameters[0].name: line})
    return call


async def _explain_silence(said: Interaction) -> None:
    message = "chat-unanswered" if is_saved(said) else "chat-barred"
    cause = sending.why_not_posted(said) if said.guild else say("lacks-answer")
    told = say(message, channel=channel_link(said.channel_id or 0), cause=cause)
    await unsaid.say_when_possible(said, Card([told]))


@on_press(Why)
async def why(interaction: Interaction, press: Why) -> None:
    """The line is tried again as a command, which may by now have no fault."""
    assert interaction.message is not None
    if press.author != interaction.user.id:
        raise Refusal("chat-not-yours")
    line = press.line or interaction.client.listener.long_lines.get(interaction.message.id)
    if not line:
        raise Refusal("chat-forgotten")
    call = _call(interaction, press.command, line)
    if isinstance(ending := await trial(interaction, call), Refusal):
        raise ending
    button = Button(say("chat-do-it"), call.retry()(1), "primary")
    await reply(
        interaction, Card([say("chat-as-command"), f"1. {escape(line)}"], [button]), private=True
    )
