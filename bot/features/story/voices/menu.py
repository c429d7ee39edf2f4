"""The menu of a message: edit or delete a post, find its author, or save a note."""

import discord

from bot.core.context import UseCase
from bot.core.journal import Location
from bot.core.view import View
from bot.features.story.notes.cog import write_note
from bot.features.story.telling import play as telling
from bot.features.story.telling import reading, rights
from bot.features.story.telling.play import Spoken
from bot.features.story.voices.cards import PostRewritten, RewritePost, edit_form
from bot.gateway import drafts
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.forms import send_form
from bot.gateway.registry import message_menu, on_press
from bot.gateway.sending import Interaction, defer, reply
from bot.gateway.showing import redraw_amended_card, show_consequences
from bot.store import posts
from bot.store.batch import Outcome
from bot.ui.actions import author_name
from bot.ui.card import Card, Form
from bot.ui.markup import join, mention, moment
from bot.ui.words import say
from mechanics.refusal import Refusal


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
    if ctx.story.root.is_undone and message.webhook_id and message.attachments:
        # Only its files are left, and the journal has nothing more to take back.
        telling.require_may_delete(ctx)
        await defer(interaction)
        await interaction.client.webhooks.delete(message.channel, message.id)
        await reply(interaction, Card([say("post-files-deleted")]), private=True)
        return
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
