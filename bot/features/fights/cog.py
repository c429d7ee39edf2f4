"""`/combate`, and keeping the fight's board current."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.journal import Location
from bot.core.table import Table
from bot.features.fights import play as fights
from bot.features.fights.cards import Begin, OrderPage, Step, muster_card, order_card, tracker
from bot.features.fights.play import Moment
from bot.features.undo.cog import rewind
from bot.gateway import sending
from bot.gateway.asking import count_once, look, run, store_of
from bot.gateway.declaring import action
from bot.gateway.registry import chosen, command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import WATCHERS, act, announce, notify_watchers, refresh, show
from bot.store.batch import Outcome
from bot.ui.card import Card
from bot.ui.words import say


@command("combate iniciar")
async def iniciar(interaction: Interaction, a: str | None = None) -> None:
    if not a and (unseen := fights.unseen(await look(interaction))):
        await reply(interaction, muster_card(unseen), private=True)
    else:
        await act(interaction, lambda ctx: fights.begin(ctx, a))


@on(Begin)
async def begin(interaction: Interaction, press: Begin) -> None:
    count_once(interaction)
    unseen, picked = fights.unseen(await look(interaction)), chosen(interaction)
    ids = [each.id for each in unseen if press.with_all or str(each.id) in picked]
    await act(interaction, lambda ctx: fights.begin(ctx, None, ids))


action("combate sumar", fights.join, "a")
action("combate quitar", fights.leave, "a")
action("combate terminar", fights.end)


@command("combate siguiente")
async def siguiente(interaction: Interaction) -> None:
    await _advance(interaction, None)


@command("combate anterior")
async def anterior(interaction: Interaction) -> None:
    await _go_back(interaction, await look(interaction), None)


@on(Step)
async def step(interaction: Interaction, press: Step) -> None:
    seen = Moment(press.fight, press.round, press.turn)
    if press.by > 0:
        await _advance(interaction, seen)
    else:
        await _go_back(interaction, await look(interaction, press.fight), seen)


async def _advance(interaction: Interaction, seen: Moment | None) -> None:
    ctx = await run(interaction, lambda t: fights.advance(t, seen), entry_id=seen and seen.fight)
    if not ctx.entry.event.subjects:
        await _move(interaction, ctx.table)
    elif interaction.message is None:
        await show(interaction, ctx)
    else:
        await sending.acknowledge(interaction)
        await announce(interaction, ctx)
        await notify_watchers(interaction, ctx)


async def _go_back(interaction: Interaction, here: Context, seen: Moment | None) -> None:
    fight = fights.ongoing(here.table)
    seen = seen or Moment(fight.id, fight.round, fight.turn)
    ctx = await rewind(
        interaction, here, fight.passed_by or fight.id, lambda t: fights.go_back(t, seen)
    )
    await _move(interaction, ctx.table)
    if ctx.entry.amends:
        await refresh(interaction, ctx)


@command("combate ver")
async def ver(interaction: Interaction) -> None:
    await _move(interaction, (await look(interaction)).table, pings=False)


@on(OrderPage)
async def page(interaction: Interaction, press: OrderPage) -> None:
    lineup = fights.lineup((await look(interaction)).table)
    await turn_page(interaction, order_card(lineup), press.page)


async def _move(
    interaction: Interaction, table: Table, pings: bool = True, is_answer: bool = True
) -> None:
    """Posts the board at the foot of the channel, and deletes the one above."""
    card, fight = tracker(fights.lineup(table)), fights.ongoing(table)
    card = card if pings else replace(card, pings=())
    if is_answer and interaction.message is None:
        message_id = await reply(interaction, card, private=False)
    else:
        # The answer to a button is a reply to its message, which may be about to be deleted.
        await sending.acknowledge(interaction)
        message_id = await sending.post(interaction, card)
        message_id = message_id or await _stay(interaction, card, is_answer)
    old = (await look(interaction, fight.id)).story.board
    if message_id and interaction.channel_id:
        here = Location(interaction.channel_id, message_id)
        old = store_of(interaction).locate((fight.id, "board"), here) or old
    if old and old.message != message_id:
        await sending.edit(interaction, old, None)


async def _stay(interaction: Interaction, card: Card, is_answer: bool) -> int | None:
    """Where the bot may not post, the press's token redraws the board, and a line notifies."""
    if not (is_answer and interaction.message) or sending.is_on_private_message(interaction):
        return await reply(interaction, card, private=False)
    await sending.update(interaction, card)
    if card.pings:
        await reply(interaction, Card(card.lines[:1], pings=card.pings), private=False)
    return interaction.message.id


async def follow(interaction: Interaction, ctx: Outcome) -> None:
    """Brings the board up to date after anything that shows on it."""
    before, now = ctx.before.fight, ctx.table.fight
    if not ctx.entry.changes or not (before or now):
        return
    if before and not now:
        board = (await look(interaction, before.id)).story.board
        is_undone = before.id == ctx.story.root.id
        last = [say("fight-undone")] if is_undone else tracker(fights.lineup(ctx.before)).lines
        if board:
            await sending.edit(interaction, board, Card(last))
    elif not before or _turn(ctx.before) != _turn(ctx.table):
        await _move(interaction, ctx.table, is_answer=False)
    elif _board(ctx.before) != _board(ctx.table):
        await _redraw(interaction, before.id)


def _turn(table: Table) -> tuple[int, int]:
    fight = fights.ongoing(table)
    return fight.round, fight.turn


async def _redraw(interaction: Interaction, fight_id: int) -> None:
    """Edits may land out of order, so it goes on until the board is what it last drew."""
    shown = None
    while True:
        latest = await look(interaction, fight_id)
        card = _board(latest.table)
        if not (card and latest.story.board) or card == shown:
            return
        await sending.edit(interaction, latest.story.board, card)
        shown = card


def _board(table: Table) -> Card | None:
    return tracker(fights.lineup(table)) if table.fight else None


WATCHERS.append(follow)
