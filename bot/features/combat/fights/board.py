"""Keeping each fight's one live message current, and at the foot of its channel."""

from dataclasses import replace

from bot.core.journal import Location
from bot.core.table import Table
from bot.features.combat.fights.cards import tracker
from bot.features.combat.fights.lineup import lineup
from bot.gateway import sending
from bot.gateway.asking import load_context, store_of
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS
from bot.store.batch import Outcome
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.initiative import Fight


async def move(
    interaction: Interaction, table: Table, scene: int, pings: bool = True, is_answer: bool = True
) -> None:
    """Posts the board at the foot of the channel, and deletes the one above."""
    card, fight = tracker(lineup(table, scene)), table.fights[scene]
    card = card if pings else replace(card, pings=())
    if is_answer and interaction.message is None:
        message_id = await reply(interaction, card, private=False)
    else:
        # The answer to a button is a reply to its message, which may be about to be deleted.
        await sending.acknowledge(interaction)
        message_id = await sending.post(interaction, card)
        message_id = message_id or await _stay(interaction, card, is_answer)
    old = (await load_context(interaction, fight.id)).story.board
    if message_id and interaction.channel_id:
        here = Location(interaction.channel_id, message_id)
        old = store_of(interaction).locate((fight.id, "board"), here) or old
    if old and old.message != message_id:
        await sending.edit(interaction, old, None)


async def _stay(interaction: Interaction, card: Card, is_answer: bool) -> int | None:
    """Where the bot may not post, the press's token redraws the board, and a line notifies."""
    if not (is_answer and interaction.message) or sending.is_on_private_message(interaction):
        return await reply(interaction, card, private=False)
    await sending.update_message(interaction, card)
    if card.pings:
        await reply(interaction, Card(card.lines[:1], pings=card.pings), private=False)
    return interaction.message.id


async def follow(interaction: Interaction, ctx: Outcome) -> None:
    """Brings the boards up to date after anything that shows on them."""
    if ctx.before.fights or ctx.table.fights:
        before, now = ({f.id: f for f in t.fights.values()} for t in (ctx.before, ctx.table))
        for id_ in {**before, **now} if ctx.entry.changes else ():
            await _follow(interaction, ctx, before.get(id_), now.get(id_))


async def _follow(
    interaction: Interaction, ctx: Outcome, before: Fight | None, now: Fight | None
) -> None:
    if before and not now:
        board = (await load_context(interaction, before.id)).story.board
        is_undone = before.id == ctx.story.root.id
        last = [say("fight-undone")] if is_undone else _board(ctx.before, before).lines
        if board:
            await sending.edit(interaction, board, Card(last))
    elif now and (now is not before or _is_touched(ctx, now)):
        has_moved = not before or _turn(ctx.before, before) != _turn(ctx.table, now)
        # A scene's board stays in its scene, wherever its turn was undone from.
        if has_moved and now.scene in (0, interaction.channel_id):
            await move(interaction, ctx.table, now.scene, is_answer=False)
        elif not before or _board(ctx.before, before) != _board(ctx.table, now):
            await _redraw(interaction, now.id)


def _is_touched(ctx: Outcome, fight: Fight) -> bool:
    had, has = ctx.before.characters, ctx.table.characters
    return ctx.before.rules != ctx.table.rules or any(
        had.get(id_) is not has.get(id_) for id_ in fight.seats
    )


def _turn(table: Table, fight: Fight) -> tuple[int, int, int]:
    current = table.fight_in(fight.scene) or fight
    return current.scene, current.round, current.place


async def _redraw(interaction: Interaction, fight_id: int) -> None:
    """Edits may land out of order, so it goes on until the board is what it last drew."""
    shown = None
    while True:
        latest = await load_context(interaction, fight_id)
        cards = [_board(latest.table, f) for f in latest.table.fights.values() if f.id == fight_id]
        if not (cards and latest.story.board) or cards == shown:
            return
        await sending.edit(interaction, latest.story.board, cards[0])
        shown = cards


def _board(table: Table, fight: Fight) -> Card:
    return tracker(lineup(table, fight.scene))


WATCHERS.append(follow)
