"""Writing as a character in the chat, and `/escena voz`."""

import discord

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Table
from bot.features.dice.requests.waiting import roll_or_answer
from bot.features.story.telling import posting, reading, rights
from bot.features.story.voices import play as voices
from bot.gateway import sending
from bot.gateway.chat import HEARERS, Hearer, Listener
from bot.gateway.client import PERMISSIONS
from bot.gateway.declaring import action_command
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS
from bot.reading.chat import Request
from bot.reading.posts import find_voice
from bot.store.batch import Outcome
from bot.store.listening import INTERESTS, Interest
from bot.text.line import key
from bot.text.words import word_set
from bot.ui.card import Card
from bot.ui.markup import Markup
from bot.ui.words import say
from mechanics.refusal import Refusal


def is_voiced(table: Table, message: discord.Message) -> bool:
    """Return whether a message is written in the voice of one of its author's characters."""
    member = table.members.get(message.author.id)
    if not (table.has_voices and member):
        return False
    ctx = Context(table=table, actor=member, place=message.channel.id)
    return find_voice(ctx, message.content, has_files=bool(message.attachments)) is not None


async def voice_message(interaction: Interaction, message: discord.Message) -> bool:
    """Post a message as its character, and return whether its rolls were dealt with."""
    listener: Listener = interaction.client.listener
    has_brackets = "[[" in message.content
    # What is said to the bot, such as `@Cubilete agi gd9`, is no post.
    if not has_brackets and (listener.is_addressed(message) or message.content.startswith("/")):
        return False
    obstacle = rights.chat_obstacle(interaction, message)
    if obstacle and not (has_brackets and sending.may_post(interaction, Card([]))):
        await posting.explain_unvoiced(interaction, obstacle)
        return False
    if await listener.is_too_fast(interaction, deserves_answer=True):
        return True

    def speak(ctx: Attempt) -> Result:
        return reading.run_voiced_message(ctx, message.content, bool(message.attachments))

    try:
        await roll_or_answer(interaction, speak, show=posting.show_voiced_message)
    except Refusal as refusal:
        if refusal.reason in ("not-voiced", "no-table"):
            return False
        await listener.answer_refusal(interaction, Request("decir", message.content), refusal)
    return True


INTERESTS.append(
    Interest('"has_voices":true', lambda table: table.channels if table.has_voices else ())
)
# First, so that whatever else is said about a post comes after it.
HEARERS.insert(0, Hearer(is_voiced, voice_message))


def set_voice(ctx: Attempt, name: str) -> Result:
    if key(name) in word_set("post.nobody"):
        return voices.drop_voice(ctx)
    return voices.set_voice(ctx, names.find_own(ctx, name))


action_command("escena voz", set_voice, "personaje")


async def warn_of_what_voices_lack(interaction: Interaction, ctx: Outcome) -> None:
    """Tell whoever turns on voices, or chooses one, what the bot still needs for them."""
    is_turned_on = ctx.table.has_voices and not ctx.before.has_voices
    if not (is_turned_on or len(ctx.table.voices) > len(ctx.before.voices)):
        return
    client, allowed = interaction.client, interaction.app_permissions
    lines = []
    if not client.intents.message_content:
        lines.append(say("voices-need-operator"))
    if not allowed.manage_webhooks:
        lines.append(say("voices-need", cause=say("lacks-webhooks")))
    if not allowed.manage_messages:
        lines.append(say("voices-need", cause=say("lacks-manage-messages")))
    if not (allowed.manage_webhooks and allowed.manage_messages):
        link = discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
        lines.append(say("voices-grant", link=Markup(link)))
    if lines:
        await reply(interaction, Card(lines), private=True)


WATCHERS.append(warn_of_what_voices_lack)
