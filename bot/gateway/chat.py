"""Hear the chat: a message goes to the features that want it, or runs the command it stands for."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

import discord
from cachetools import LRUCache, TTLCache

from bot.core.table import Table
from bot.gateway import sending, unsaid
from bot.gateway.asking import is_saved, load_context_or_none
from bot.gateway.calls import Call, command_named, trial
from bot.gateway.chat_interaction import ChatInteraction
from bot.gateway.errors import error_card
from bot.gateway.limits import RATES, limits_of
from bot.gateway.memory import memory_of
from bot.gateway.redrawing import presses_in
from bot.gateway.registry import on_press
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.reading.chat import HELP, Request, missing_step, own_words, read_message
from bot.reading.finding_rolls import RollFinder
from bot.reading.secrecy import has_secrecy_cue, secrecy_option_in
from bot.store.tables import Store
from bot.ui.card import Button, Card
from bot.ui.markup import channel_link, escape
from bot.ui.presses import Press
from bot.ui.refusals import refusal_card
from bot.ui.steps import first_step_buttons
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

_AN_HOUR = 3600
_REMEMBERED = 4096


class Why(Press, code="why"):
    """Explains in private why a message was refused. With no `line`, the listener has kept it."""

    author: int
    command: str
    line: str = ""


class Refused(NamedTuple):
    """A chat message that was refused, and the bot's reply that says so."""

    original: discord.Message
    notice: discord.Message


class Hearer(NamedTuple):
    """A feature that hears messages, in the channels of a `store.listening.Interest`."""

    # Whether a message is worth hearing, by the table as it was last seen. It makes no query.
    wants: Callable[[Table, discord.Message], bool]
    # Returns whether it has dealt with the message's rolls, so that they are not made again.
    hear: Callable[[Interaction, discord.Message], Awaitable[bool]]


# Each hears the messages of one channel one at a time, in the order in which they were written.
HEARERS: list[Hearer] = []


class Listener:
    """Hears the messages of the chat, and answers those that ask for a roll."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._heard: LRUCache[int, None] = LRUCache(_REMEMBERED)
        self._told_to_slow_down: TTLCache[int, None] = TTLCache(_REMEMBERED, RATES["action"][1])
        # The refused lines that have no place in a button, by the id of the message that has it.
        self.kept_lines: TTLCache[int, str] = TTLCache(_REMEMBERED, _AN_HOUR)

    def may_be_asked(self, message: discord.Message) -> bool:
        """Return whether a message is worth reading. This is all that other people's chat costs."""
        if message.author.bot or message.webhook_id or message.is_system():
            return False
        return self._may_ask_for_roll(message) or self._may_be_wanted(message)

    def _may_ask_for_roll(self, message: discord.Message) -> bool:
        may_have_roll = "[[" in message.content or message.content.startswith("/")
        return self.is_addressed(message) or (may_have_roll and self._table_id(message) > 0)

    def _may_be_wanted(self, message: discord.Message) -> bool:
        """Return whether a hearer wants a message, or its table must be loaded to find out."""
        table_id = self._table_id(message)
        if not table_id:
            return False
        table = self._store.cached(table_id)
        return table is None or any(each.wants(table, message) for each in HEARERS)

    async def hear(self, message: discord.Message) -> None:
        """Answer a message, once however often Discord delivers it."""
        if message.id in self._heard:
            return
        self._heard[message.id] = None
        interaction = cast(Interaction, ChatInteraction(self._client, message))
        try:
            is_taken = self._may_be_wanted(message) and await self._pass_on(interaction, message)
            if not is_taken and self._may_ask_for_roll(message):
                await self._answer(interaction, message)
        except UNDELIVERED as error:
            log.info("A message could not be answered: %s", describe_error(error))
            await _explain_silence(interaction)
        except Exception as error:
            with suppress(*UNDELIVERED):
                await reply(interaction, await error_card(interaction, error), private=False)

    async def _pass_on(self, interaction: Interaction, message: discord.Message) -> bool:
        """Give a message to each hearer that wants it. Return whether any took its rolls."""
        is_taken = False
        async with memory_of(interaction).channel_lock(message.channel.id):
            table = self._store.cached(self._table_id(message))
            if table is None and (ctx := await load_context_or_none(interaction)):
                table = ctx.table
            for hearer in HEARERS:
                if table and hearer.wants(table, message):
                    with suppress(Refusal):
                        is_taken |= await hearer.hear(interaction, message)
        return is_taken

    def is_addressed(self, message: discord.Message) -> bool:
        """Return whether a message is a direct one, or mentions the bot."""
        if message.guild is None:
            return bool(message.content)
        # A reply to one of its cards has the bot among its mentions too, but not in its text.
        if (me := self._client.user) and me in message.mentions and f"{me.id}>" in message.content:
            return True
        return bool(message.role_mentions) and message.guild.self_role in message.role_mentions

    def _table_id(self, message: discord.Message) -> int:
        """Return the table that listens to a message's channel without a mention, or 0."""
        listening, channel = self._store.listening, message.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
        return listening.get(channel.id) or listening.get(parent, 0)

    async def _answer(self, interaction: Interaction, message: discord.Message) -> None:
        request = await self._read(interaction, message)
        if request is None:
            return
        if interaction.guild and not sending.may_post(interaction, Card([])):
            await _explain_silence(interaction)
        elif request is HELP:
            await reply(interaction, await _help_card(interaction, message), private=False)
        else:
            await self._run(interaction, request)

    async def _read(self, interaction: Interaction, message: discord.Message) -> Request | None:
        """Return what a message asks for. Mere conversation costs no query."""
        me = self._client.user.id if self._client.user else 0
        role = message.guild.self_role if message.guild and message.role_mentions else None
        words = own_words(message.content, [f"<@{me}>", f"<@!{me}>", f"<@&{role and role.id}>"])
        is_direct, is_addressed = message.guild is None, self.is_addressed(message)

        table = self._store.cached(self._table_id(message))
        member = table.members.get(message.author.id) if table else None
        finder = RollFinder(member.macros if member else (), table.rules if table else None)
        request = read_message(words, finder, is_direct)
        if not message.content:
            request = HELP
        may_name_macro = table is None and (request is HELP or "[[" in words)
        if not (request or may_name_macro) or await self.is_too_fast(interaction, bool(request)):
            return None
        if is_addressed and not may_name_macro:
            return request

        ctx = await load_context_or_none(interaction)
        if not (is_addressed or (ctx and ctx.table.reads_chat)):
            return None
        if ctx and may_name_macro:
            finder = RollFinder(ctx.actor.macros, ctx.table.rules)
            return read_message(words, finder, is_direct) or request
        return request

    async def is_too_fast(self, interaction: Interaction, deserves_answer: bool) -> bool:
        """Say whether the author is flooding the chat. She is told once, or the bot would too."""
        try:
            limits_of(interaction).count(interaction, "action")
        except Refusal as refusal:
            if deserves_answer and interaction.user.id not in self._told_to_slow_down:
                self._told_to_slow_down[interaction.user.id] = None
                await reply(interaction, refusal_card(refusal), private=False)
            return True
        return False

    async def _run(self, interaction: Interaction, request: Request) -> None:
        try:
            await _call_for(interaction, *request).run(interaction)
        except Refusal as refusal:
            await self.answer_refusal(interaction, request, refusal)

    async def answer_refusal(
        self, interaction: Interaction, request: Request, refusal: Refusal
    ) -> None:
        """Say that a message was refused. In a server, the cause is told only to whoever asks."""
        if refusal.reason == "already-done":
            return
        if interaction.guild is None:
            raise refusal

        # Its author may delete a message that should have been secret, but not a button.
        line, press = request.line, Why(interaction.user.id, *request)
        if not press.fits or has_secrecy_cue(line) or secrecy_option_in(line) or "||" in line:
            press = replace(press, line="")
        text = say("chat-refused", name=interaction.user.display_name)
        card = Card([text], [Button(say("chat-why"), press)])
        if (message_id := await reply(interaction, card, private=False)) and not press.line:
            self.kept_lines[message_id] = line


async def _help_card(interaction: Interaction, message: discord.Message) -> Card:
    """Return one line of help, with the button of the first step if the message asks for one."""
    if not message.content:
        # Without Message Content, a mention of the bot's role comes with no text.
        return Card([say("chat-role")])
    if message.guild and (step := missing_step(message.content)):
        return Card([say(f"chat-{step}")], first_step_buttons(step))
    ctx = await load_context_or_none(interaction)
    return Card([say("chat-how", game=ctx.table.rules.kind if ctx else "")])


def _call_for(interaction: Interaction, name: str, line: str) -> Call:
    """Return the call of a command with a line, and note it for the fixes of any refusal."""
    command = command_named(interaction, name)
    call = interaction.extras["call"] = Call(command, {command.parameters[0].name: line})
    return call


async def _explain_silence(interaction: Interaction) -> None:
    """Tell the author, wherever that can be done, why the bot did not answer in the channel."""
    message = "chat-unanswered" if is_saved(interaction) else "chat-barred"
    cause = sending.why_not_posted(interaction) if interaction.guild else say("lacks-answer")
    text = say(message, channel=channel_link(interaction.channel_id or 0), cause=cause)
    await unsaid.say_when_possible(interaction, Card([text]))


async def find_refused_message(interaction: Interaction, command: str) -> Refused | None:
    """Return the user's chat message whose fix was pressed, if it was refused as `command`.

    The fix is on the answer to «¿Por qué?», whose own message is a reply to the original. One that
    has been edited since is not what the fix says, and so is not returned.
    """
    metadata = interaction.message.interaction_metadata if interaction.message else None
    if not (metadata and metadata.interacted_message_id):
        return None
    channel = cast(discord.abc.Messageable, interaction.channel)
    try:
        notice = await channel.fetch_message(metadata.interacted_message_id)
        presses = presses_in(notice.components)
        is_notice = any(isinstance(each, Why) and each.command == command for each in presses)
        if not (is_notice and notice.reference and notice.reference.message_id):
            return None
        original = await channel.fetch_message(notice.reference.message_id)
    except UNDELIVERED:
        return None
    if original.author.id != interaction.user.id or original.edited_at:
        return None
    return Refused(original, notice)


@on_press(Why)
async def explain_refusal(interaction: Interaction, press: Why) -> None:
    """Try a refused line again as a command. Raise its refusal, or offer it if it now works."""
    assert interaction.message is not None
    if press.author != interaction.user.id:
        raise Refusal("chat-not-yours")
    line = press.line or interaction.client.listener.kept_lines.get(interaction.message.id)
    if not line:
        raise Refusal("chat-forgotten")

    call = _call_for(interaction, press.command, line)
    if isinstance(ending := await trial(interaction, call), Refusal):
        raise ending
    button = Button(say("chat-do-it"), call.retry()(1), "primary")
    card = Card([say("chat-as-command"), f"1. {escape(line)}"], [button])
    await reply(interaction, card, private=True)
