"""Bringing up to date the private copies of a card, and any outdated copy that is tapped."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from bot.core.context import Context
from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context
from bot.gateway.private_copies import copies_of
from bot.gateway.sending import Interaction
from bot.ui.actions import render_action, render_private_copy
from bot.ui.card import Card, Source
from bot.ui.presses import Press, read_press
from bot.ui.words import say
from mechanics.refusal import Refusal

# A tap this soon after a change raced with it, and the change's own edit is on its way.
_EDIT_SECONDS = 3


async def redraw_private_copies(interaction: Interaction, card_id: int) -> None:
    """Edit each private copy of a card that would now read otherwise, while its token lasts."""
    copies = copies_of(interaction.client)
    # Edits may land out of order, so it looks again until every copy is current.
    while editable := copies.editable(card_id, interaction.created_at):
        ctx = await load_context(interaction, card_id)
        were_current = True
        for copy, editor in editable:
            card = _current(ctx, copy.source)
            # Its reader may have turned the message into something else meanwhile.
            if card != copy.card and copies.in_message(copy.message_id) is copy:
                await sending.edit_private(interaction, copy, editor, card)
                were_current = False
        if were_current:
            return


async def redraw_tapped_copy(interaction: Interaction, press: Press) -> bool:
    """Redraw the tapped message if it is an outdated private copy, and return whether it was."""
    if interaction.message is None or not sending.is_on_private_message(interaction):
        return False
    copies = copies_of(interaction.client)
    # If the card is gone, the tap's own handler says so.
    with suppress(Refusal):
        copy = copies.in_message(interaction.message.id)
        if copy and copy.source.reader.user_id == interaction.user.id:
            current = _current(await load_context(interaction, copy.source.card_id), copy.source)
            if current != copy.card:
                await sending.update_message(interaction, current, copy.page)
                return True
        elif copies.is_from_earlier_run(interaction.message.id) and (entry_id := _entry(press)):
            # Only its buttons are left to tell what it shows. A panel's are about other things too.
            ctx = await load_context(interaction, entry_id)
            card = render_private_copy(View.of(ctx, ctx.actor))
            presses = _presses_in(interaction.message.components)
            if card and all(ctx.story.has(_entry(each)) for each in presses):
                await sending.update_message(interaction, card)
                return True
    return False


async def redraw_tapped_public_card(interaction: Interaction, press: Press) -> None:
    """Redraw the table's copy after a tap on an outdated button: its edit may have failed."""
    message, entry_id = interaction.message, _entry(press)
    if message is None or not entry_id or interaction.response.is_done():
        return
    ctx = await load_context(interaction, entry_id)
    if ctx.story.location != (interaction.channel_id, message.id):
        return
    if interaction.created_at.timestamp() - ctx.story.entries[-1].at < _EDIT_SECONDS:
        return
    card = render_action(View.of(ctx, None))
    if card is None:
        return
    offered = [button.press for button in card.buttons] + [menu.press for menu in card.menus]
    if press not in offered:
        await sending.update_message(interaction, card)


def _current(ctx: Context, source: Source) -> Card:
    """Return what the reader of a copy may see of its action now."""
    reader = ctx.table.members.get(source.reader.user_id, source.reader)
    card = None
    if ctx.story.has(source.action_id):
        card = render_private_copy(View.at(ctx.table, ctx.story, source.action_id, reader))
    return card or Card([say("copy-withdrawn")], source=source)


def _presses_in(components: Iterable[object]) -> Iterator[Press]:
    """Yield the press of every button and menu of a message, however deep."""
    for component in components:
        if custom_id := getattr(component, "custom_id", None):
            yield read_press(custom_id)
        yield from _presses_in(getattr(component, "children", ()))


def _entry(press: Press) -> int:
    """Return the id of the entry that a button is about, or 0."""
    entry_id: int = getattr(press, "entry", 0)
    return entry_id
