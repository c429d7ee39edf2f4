"""Writing as a character in the chat, `/escena voz`, and the menu of a post's message."""

import discord

from bot.core import names
from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.journal import Location
from bot.core.table import Table
from bot.core.view import View
from bot.features.dice.requests.waiting import roll_or_answer
from bot.features.story.notes.cog import write_note
from bot.features.story.telling import play as telling
from bot.features.story.telling import posting, reading, rights
from bot.features.story.telling.play import Spoken
from bot.features.story.voices import play as voices
from bot.features.story.voices.cards import PostRewritten, RewritePost, edit_form
from bot.gateway import drafts, sending
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.chat import HEARERS, Hearer, Listener
from bot.gateway.client import PERMISSIONS
from bot.gateway.declaring import action_command
from bot.gateway.forms import send_form
from bot.gateway.registry import message_menu, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS, redraw_amended_card, show_consequences
from bot.reading.chat import Request
from bot.reading.posts import find_voice
from bot.store import posts
from bot.store.batch import Outcome
from bot.store.listening import INTERESTS, Interest
from bot.text.line import key
from bot.text.words import word_set
from bot.ui.actions import author_name
from bot.ui.card import Card, Form
from bot.ui.markup import Markup, join, mention, moment
from bot.ui.words import say
from mechanics.refusal import Refusal

# The chat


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


# A message's menu


async def _find_post(interaction: Interaction, message: discord.Message) -> Outcome | None:
    """Return the context of the post that a message holds, or whose card it is."""
    store = store_of(interaction)
    entry_id = (await posts.find_posts(store.database, [message.id])).get(message.id)
    if not entry_id and message.author == interaction.client.user:
        table = (await load_context(interaction)).table
        entry_id = await store.find_card(table.id, Location(message.channel.id, message.id))
    if not entry_id:
        return None
    ctx = await load_context(interaction, entry_id)
    return ctx if telling.is_post(ctx.story) else None


async def _require_post(interaction: Interaction, message: discord.Message) -> Outcome:
    if ctx := await _find_post(interaction, message):
        return ctx
    raise Refusal("not-a-post")


async def _amend_post(
    interaction: Interaction, use_case: UseCase, entry_id: int, done: str
) -> None:
    ctx = await run_use_case(interaction, use_case, entry_id=entry_id)
    await reply(interaction, Card([say(done)]), private=True)
    await redraw_amended_card(interaction, ctx)
    await show_consequences(interaction, ctx)


@message_menu("menu-edit")
async def open_edit_form(interaction: Interaction, message: discord.Message) -> None:
    ctx = await _require_post(interaction, message)
    prose = telling.editable_post(ctx).prose
    rights.require_may_write(interaction)
    await send_form(interaction, edit_form(ctx.entry.id, prose))


@on_press(RewritePost)
async def reopen_edit_form(interaction: Interaction, press: RewritePost) -> Form:
    return edit_form(press.entry, drafts.last_draft(interaction))


@on_press(PostRewritten)
async def edit_post(interaction: Interaction, press: PostRewritten) -> None:
    with drafts.keeping_draft(interaction, press.value, RewritePost(press.entry)):
        rights.require_may_write(interaction)
        await _amend_post(
            interaction, lambda ctx: reading.run_edit(ctx, press.value), press.entry, "post-edited"
        )


@message_menu("menu-delete")
async def delete_post(interaction: Interaction, message: discord.Message) -> None:
    ctx = await _require_post(interaction, message)
    await _amend_post(interaction, telling.delete_post, ctx.entry.id, "post-deleted")


@message_menu("menu-author")
async def tell_author(interaction: Interaction, message: discord.Message) -> None:
    ctx = await _require_post(interaction, message)
    view = View.of(ctx, None)
    member = ctx.table.member(view.author_id)
    line = join(
        say("post-author", name=author_name(view)),
        mention(member.user_id) if member else None,
        moment(view.created_at),
    )
    await reply(interaction, Card([line]), private=True)


@message_menu("menu-note")
async def save_as_note(interaction: Interaction, message: discord.Message) -> None:
    text = "\n".join(
        [
            message.content,
            *(each.description or "" for each in message.embeds if each.type == "rich"),
        ]
    )
    if ctx := await _find_post(interaction, message):
        # All of it, even if it was split.
        post = View.of(ctx, None).event
        assert isinstance(post, Spoken)
        text = post.prose
    if not text.strip():
        raise Refusal("message-has-no-text")
    await write_note(interaction, text, None)
