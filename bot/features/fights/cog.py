"""`/combate` and `/maniobra`, and keeping the fight's card current."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.journal import Location
from bot.core.table import Table
from bot.features.fights import play as fights
from bot.features.fights.cards import OrderPage, Perform, Step, order_card, tracker
from bot.features.fights.play import Moment
from bot.games.d6 import marks
from bot.games.d6.manoeuvres import play as manoeuvres
from bot.games.d6.manoeuvres.play import Manoeuvre
from bot.gateway import sending
from bot.gateway.asking import look, run, store_of
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import WATCHERS, act, drawn
from bot.ui.actions import View
from bot.ui.card import Card

# A change to a combatant that touches none of these cannot show on the card.
_SHOWN = {"pv", "conditions", "name", "is_retired", "scores", "fixed", "feats", "traits"}


@command("combate iniciar")
async def iniciar(interaction: Interaction, a: str | None = None) -> None:
    ctx = await run(interaction, lambda ctx: fights.begin(ctx, a))
    await reply(interaction, drawn(View.of(ctx, None)), private=False)
    await _move(interaction, ctx.table)


@command("combate sumar")
async def sumar(interaction: Interaction, a: str) -> None:
    await act(interaction, lambda ctx: fights.join(ctx, a))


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
    before = (await look(interaction)).table
    ctx = await run(interaction, fights.end)
    await reply(interaction, drawn(View.of(ctx, None)), private=False)
    if before.fight and (location := await _location(interaction, before)):
        await sending.edit(interaction, location, Card(tracker(before).lines))


@on(OrderPage)
async def page(interaction: Interaction, press: OrderPage) -> None:
    await turn_page(interaction, order_card((await look(interaction)).table), press.page)


@command("maniobra", choices={"accion": Manoeuvre})
async def maniobra(interaction: Interaction, accion: str, como: str | None = None) -> None:
    await act(
        interaction, lambda t: manoeuvres.manoeuvre(t, fights.fighter(t, como), Manoeuvre(accion))
    )


@on(Perform)
async def perform(interaction: Interaction, press: Perform) -> None:
    await act(
        interaction, lambda t: manoeuvres.manoeuvre(t, fights.at_the_card(t), press.manoeuvre)
    )


async def _move(interaction: Interaction, table: Table, pings: bool = True) -> None:
    """Posts the fight's card at the foot of the channel, and deletes the one above."""
    card, fight = tracker(table), fights.ongoing(table)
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


async def redraw(interaction: Interaction, ctx: Context) -> None:
    """Brings the fight's card up to date after anything that shows on it."""
    fight = ctx.table.fight
    if fight is None or not any(_shows(change.key, ctx.table) for change in ctx.entry.changes):
        return
    shown = None
    while True:
        latest = await look(interaction, fight.id)
        location = latest.story.location
        if not (latest.table.fight and location) or (card := tracker(latest.table)) == shown:
            return
        await sending.edit(interaction, location, card)
        shown = card


def _shows(key: tuple[str, ...], table: Table) -> bool:
    if key[0] != "characters":
        return key[0] == "fight"
    is_shown = len(key) == 2 or _SHOWN.intersection(key) or key[-1].endswith(marks.SHOWN)
    return bool(is_shown and table.fight and int(key[1]) in table.fight.seats)


WATCHERS.append(redraw)
