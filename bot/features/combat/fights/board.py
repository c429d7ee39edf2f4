"""Keep each fight's one live message current, and at the foot of its channel."""

from dataclasses import replace

from bot.core.journal import Location
from bot.core.table import Table
from bot.features.combat.fights.cards import board_card, final_card
from bot.features.combat.fights.lineup import public_lineup
from bot.features.combat.fights.play import TurnPassed, fight_by_id
from bot.gateway import sending
from bot.gateway.asking import load_context, store_of
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS, show_in_private
from bot.store.batch import Outcome
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.initiative import Fight


async def post_board(
    interaction: Interaction, table: Table, scene: int, pings: bool = True, is_answer: bool = True
) -> None:
    """Post a fight's board at the foot of the channel, and delete the one above."""
    fight = table.fights[scene]
    card = _board(table, fight)
    if not pings:
        card = replace(card, pings=())
    if is_answer and interaction.message is None:
        message_id = await reply(interaction, card, private=False)
    else:
        # The answer to a button is a reply to its message, which may be about to be deleted.
        await sending.acknowledge(interaction)
        message_id = await sending.post(interaction, card)
        message_id = message_id or await _edit_in_place(interaction, card, is_answer)

    old = (await load_context(interaction, fight.id)).story.board
    if message_id and interaction.channel_id:
        here = Location(interaction.channel_id, message_id)
        old = store_of(interaction).locate((fight.id, "board"), here) or old
    if old and old.message != message_id:
        await sending.edit(interaction, old, None)


async def _edit_in_place(interaction: Interaction, card: Card, is_answer: bool) -> int | None:
    """Redraw the board through a tap's token, where the bot may not post. Return its message."""
    if not (is_answer and interaction.message) or sending.is_on_private_message(interaction):
        return await reply(interaction, card, private=False)
    await sending.update_message(interaction, card)
    if card.pings:
        # An edit notifies nobody.
        await reply(interaction, Card(card.lines[:1], pings=card.pings), private=False)
    return interaction.message.id


async def _update_boards(interaction: Interaction, ctx: Outcome) -> None:
    """Bring the boards up to date after anything that shows on them."""
    if not ctx.entry.changes:
        return
    for old in ctx.before.fights.values():
        if not fight_by_id(ctx.table, old.id):
            await _close(interaction, ctx, old)

    for scene, stored in ctx.table.fights.items():
        old_fight = fight_by_id(ctx.before, stored.id)
        fight = ctx.table.fight_in(scene) or stored
        has_moved = not old_fight or _position(old_fight) != _position(fight)
        # A scene's board stays in its scene, wherever its turn was undone from.
        if has_moved and scene in (0, interaction.channel_id):
            await post_board(interaction, ctx.table, scene, is_answer=False)
        elif not old_fight or _has_changed(ctx, old_fight, fight):
            await _redraw(interaction, fight.id)


def _position(fight: Fight) -> tuple[int, int, int]:
    return fight.scene, fight.round, fight.place


def _has_changed(ctx: Outcome, old: Fight, new: Fight) -> bool:
    """Return whether a board reads otherwise after an entry. Most touch none of its combatants."""
    had = ctx.before.characters
    has = ctx.table.characters
    is_touched = any(had.get(id_) is not has.get(id_) for id_ in new.seats)
    if old == new and ctx.before.rules == ctx.table.rules and not is_touched:
        return False
    return _board(ctx.before, old) != _board(ctx.table, new)


async def _close(interaction: Interaction, ctx: Outcome, fight: Fight) -> None:
    """Take the buttons off the board of a fight that has ended, or was undone."""
    if fight.id == ctx.story.root.id:
        card = Card([say("fight-undone")])
    else:
        card = final_card(public_lineup(ctx.table.with_fight(fight), fight.scene))
    if board := (await load_context(interaction, fight.id)).story.board:
        await sending.edit(interaction, board, card)


async def _redraw(interaction: Interaction, fight_id: int) -> None:
    """Edit a board where it is. Edits may land out of order, so go on until it is up to date."""
    shown = None
    while True:
        latest = await load_context(interaction, fight_id)
        fight = fight_by_id(latest.table, fight_id)
        card = fight and _board(latest.table, fight)
        if not (card and latest.story.board) or card == shown:
            return
        await sending.edit(interaction, latest.story.board, card)
        shown = card


def _board(table: Table, fight: Fight) -> Card:
    return board_card(public_lineup(table, fight.scene))


async def _tell_amounts(interaction: Interaction, ctx: Outcome) -> None:
    """Show a GM who passes the turn what its states did to NPCs. Otherwise she has a button."""
    event = ctx.entry.event
    if isinstance(event, TurnPassed) and event.has_npc_amounts and ctx.is_gm:
        await show_in_private(interaction, ctx)


WATCHERS.extend([_tell_amounts, _update_boards])
