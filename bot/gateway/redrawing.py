"""Bringing up to date the private copies of a card, and any outdated card that is tapped."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.core.context import Context
from bot.core.view import View
from bot.gateway.asking import load_context
from bot.gateway.kept_pictures import as_shown, with_attached_picture
from bot.gateway.memory import memory_of
from bot.gateway.messages import replacement
from bot.gateway.private_copies import Editor, PrivateCopy
from bot.gateway.sending import (
    UNDELIVERED,
    Interaction,
    describe_error,
    is_on_private_message,
    pressed_message,
    update_message,
)
from bot.ui.actions import render_action, render_private_copy
from bot.ui.card import Card, Source
from bot.ui.presses import Press, read_press
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

# A tap this soon after a change raced with it, and the change's own edit is on its way.
_EDIT_SECONDS = 3


async def redraw_private_copies(interaction: Interaction, card_id: int) -> None:
    """Edit each private copy of a card that would now read otherwise, while its token lasts."""
    copies = memory_of(interaction).private_copies
    # Edits may land out of order, so this looks again until every copy is current.
    while editable := copies.editable(card_id, interaction.created_at):
        ctx = await load_context(interaction, card_id)
        were_current = True
        for copy, editor in editable:
            card = _render_copy(ctx, copy.source)
            # Its reader may have turned the message into something else meanwhile.
            if card != copy.card and copies.by_message.get(copy.message_id) is copy:
                await _edit_copy(interaction, copy, editor, card)
                were_current = False
        if were_current:
            return


async def _edit_copy(
    interaction: Interaction, copy: PrivateCopy, editor: Editor, card: Card
) -> None:
    """Make a private copy show a card. One that cannot be edited is left until its next tap."""
    copy.is_framed |= card.is_framed
    if card.picture:
        card = await with_attached_picture(interaction, card)
    shown = as_shown(interaction, replace(card, is_framed=copy.is_framed))
    try:
        await editor(**replacement(shown, copy.page))
    except UNDELIVERED as error:
        log.debug("A private copy stays as it was: %s", describe_error(error))
        memory_of(interaction).private_copies.editors.pop(copy.message_id, None)
    else:
        copy.card = replace(card, pictured=None)


def _render_copy(ctx: Context, source: Source) -> Card:
    """Return what the reader of a copy may see of its action now."""
    reader = ctx.table.members.get(source.reader.user_id, source.reader)
    card = None
    if ctx.story.has(source.action_id):
        card = render_private_copy(View.at(ctx.table, ctx.story, source.action_id, reader))
    return card or Card([say("copy-withdrawn")], source=source)


async def redraw_tapped_copy(interaction: Interaction, press: Press) -> bool:
    """Redraw the tapped message if it is an outdated private copy, and return whether it was."""
    if not is_on_private_message(interaction):
        return False
    message = pressed_message(interaction)
    copies = memory_of(interaction).private_copies
    copy = copies.by_message.get(message.id)

    # If the card is gone, the tap's own handler says so.
    with suppress(Refusal):
        if copy and copy.source.reader.user_id == interaction.user.id:
            card = _render_copy(await load_context(interaction, copy.source.card_id), copy.source)
            if card != copy.card:
                await update_message(interaction, card, copy.page)
                return True
        elif press.entry_id and copies.is_from_earlier_run(message.id):
            # Only its buttons are left to tell what it shows. A panel's are about other things too.
            ctx = await load_context(interaction, press.entry_id)
            own = render_private_copy(View.of(ctx, ctx.actor))
            presses = presses_in(message.components)
            if own and all(ctx.story.has(each.entry_id or 0) for each in presses):
                await update_message(interaction, own)
                return True
    return False


def presses_in(components: Iterable[object]) -> Iterator[Press]:
    """Yield the press of every button and menu of a message, however deep."""
    for component in components:
        if custom_id := getattr(component, "custom_id", None):
            yield read_press(custom_id)
        yield from presses_in(getattr(component, "children", ()))


async def redraw_tapped_public_card(interaction: Interaction, press: Press) -> None:
    """Redraw the table's copy after a tap on an outdated button, since its edit may have failed."""
    message = interaction.message
    if not (message and press.entry_id) or interaction.response.is_done():
        return

    ctx = await load_context(interaction, press.entry_id)
    is_live = ctx.story.location == (interaction.channel_id, message.id)
    seconds_since_change = interaction.created_at.timestamp() - ctx.story.entries[-1].at
    if not is_live or seconds_since_change < _EDIT_SECONDS:
        return

    card = render_action(View.of(ctx, None))
    if card and press not in card.presses:
        await update_message(interaction, card)
