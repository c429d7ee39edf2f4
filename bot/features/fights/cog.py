"""`/combate`, and keeping the fight's card current."""

from dataclasses import replace

from bot.core.journal import Location
from bot.core.table import Table
from bot.core.view import View
from bot.features.fights import play as fights
from bot.features.fights.cards import OrderPage, Step, order_card, tracker
from bot.features.fights.play import Moment
from bot.gateway import sending
from bot.gateway.asking import look, run, store_of
from bot.gateway.declaring import action
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import WATCHERS, drawn
from bot.store.batch import Outcome
from bot.ui.card import Card


@command("combate iniciar")
async def iniciar(interaction: Interaction, a: str | None = None) -> None:
    ctx = await run(interaction, lambda ctx: fights.begin(ctx, a))
    await reply(interaction, drawn(View.of(ctx, None)), private=False)
    await _move(interaction, ctx.table)


@command("combate quitar")
async def quitar(interaction: Interaction, a: str) -> None:
    ctx = await run(interaction, lambda ctx: fights.leave(ctx, a))
    await reply(interaction, drawn(View.of(ctx, None)), private=False)
    has_passed = any(change.key == ("fight", "turn") for change in ctx.entry.changes)
    await (_move(interaction, ctx.table) if has_passed else redraw(interaction, ctx))


@command("combate siguiente")
async def siguiente(interaction: Interaction) -> None:
    await _move(interaction, (await run(interaction, lambda ctx: fights.step(ctx, 1))).table)


@command("combate anterior")
async def anterior(interaction: Interaction) -> None:
    await _move(interaction, (await run(interaction, lambda ctx: fights.step(ctx, -1))).table)


@on(Step)
async def step(interaction: Interaction, press: Step) -> None:
    seen = Moment(press.fight, press.round, press.turn)
    ctx = await run(interaction, lambda t: fights.step(t, press.by, seen), entry_id=press.fight)
    await _move(interaction, ctx.table)


@command("combate ver")
async def ver(interaction: Interaction) -> None:
    await _move(interaction, (await look(interaction)).table, pings=False)


@command("combate terminar")
async def terminar(interaction: Interaction) -> None:
    ctx = await run(interaction, fights.end)
    await reply(interaction, drawn(View.of(ctx, None)), private=False)
    if (card := _card(ctx.before)) and (location := await _location(interaction, ctx.before)):
        await sending.edit(interaction, location, Card(card.lines))


@on(OrderPage)
async def page(interaction: Interaction, press: OrderPage) -> None:
    await turn_page(
        interaction, order_card(fights.lineup((await look(interaction)).table)), press.page
    )


async def _move(interaction: Interaction, table: Table, pings: bool = True) -> None:
    """Posts the fight's card at the foot of the channel, and deletes the one above."""
    card, fight = tracker(fights.lineup(table)), fights.ongoing(table)
    card = card if pings else replace(card, pings=())
    if interaction.message is None:
        message_id = await reply(interaction, card, private=False)
    else:
        # The answer to a button is a reply to its message, which here is about to be deleted.
        await sending.acknowledge(interaction)
        message_id = await sending.post(interaction, card) or await _stay(interaction, card)
    old = await _location(interaction, table)
    if message_id and interaction.channel_id:
        store_of(interaction).locate(fight.id, Location(interaction.channel_id, message_id))
    if old and old.message != message_id:
        await sending.edit(interaction, old, None)


async def _stay(interaction: Interaction, card: Card) -> int | None:
    """Where the bot may not post, the press's token redraws the card, and a line notifies."""
    assert interaction.message is not None
    if sending.is_on_private_message(interaction):
        return await reply(interaction, card, private=False)
    await sending.update(interaction, card)
    if card.pings:
        await reply(interaction, Card(card.lines[:1], pings=card.pings), private=False)
    return interaction.message.id


async def _location(interaction: Interaction, table: Table) -> Location | None:
    return (await look(interaction, fights.ongoing(table).id)).story.location


async def redraw(interaction: Interaction, ctx: Outcome) -> None:
    """Brings the fight's card up to date after anything that shows on it."""
    fight = ctx.table.fight
    if fight is None or not ctx.entry.changes or _card(ctx.before) == _card(ctx.table):
        return
    shown = None
    while True:
        latest = await look(interaction, fight.id)
        location = latest.story.location
        card = _card(latest.table)
        if not (card and location) or card == shown:
            return
        await sending.edit(interaction, location, card)
        shown = card


def _card(table: Table) -> Card | None:
    return tracker(fights.lineup(table)) if table.fight else None


WATCHERS.append(redraw)


action("combate sumar", fights.join, "a")
