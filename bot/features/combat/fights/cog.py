"""`/combate`."""

from contextlib import suppress

from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.amendments.undo.cog import rewind
from bot.features.combat.attacks import automatic
from bot.features.combat.fights import ordering
from bot.features.combat.fights import play as fights
from bot.features.combat.fights.board import move
from bot.features.combat.fights.cards import (
    Arrange,
    Begin,
    Move,
    OrderPage,
    Step,
    arrange_card,
    muster_card,
    order_card,
)
from bot.features.combat.fights.lineup import lineup
from bot.features.combat.fights.play import Moment
from bot.gateway import sending
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, turn_page, update_message
from bot.gateway.showing import (
    notify_watchers,
    post_public_card,
    redraw_amended_card,
    run_and_show,
    show_outcome,
)
from bot.gateway.taps import ignore_double_tap
from bot.reading.targets import listed
from mechanics.refusal import Refusal


@command("combate iniciar")
async def iniciar(interaction: Interaction, a: str | None = None) -> None:
    if not a and (unseen := fights.unseen(await load_context(interaction))):
        await reply(interaction, muster_card(unseen), private=True)
    else:
        await run_and_show(interaction, lambda ctx: fights.begin(ctx, _listed(ctx, a) if a else ()))


@on_press(Begin)
async def begin(interaction: Interaction, press: Begin) -> None:
    run_once_per_message(interaction)
    unseen, picked = fights.unseen(await load_context(interaction)), selected_values(interaction)
    ids = [each.id for each in unseen if press.with_all or str(each.id) in picked]
    await run_and_show(interaction, lambda ctx: fights.begin(ctx, (), ids))


def _listed(ctx: Context, option: str) -> list[Character]:
    ctx.require_gm()
    return listed(ctx, option)


@command("combate sumar")
async def sumar(interaction: Interaction, a: str) -> None:
    await run_and_show(interaction, lambda ctx: fights.join(ctx, _listed(ctx, a)))


@command("combate quitar")
async def quitar(interaction: Interaction, a: str) -> None:
    await run_and_show(interaction, lambda ctx: fights.leave(ctx, _listed(ctx, a)))


@command("combate terminar")
async def terminar(interaction: Interaction) -> None:
    here = await load_context(interaction)
    here.require_gm()
    if here.fight:
        await automatic.land_waiting(interaction, is_everywhere=False)
    await run_and_show(interaction, fights.end)


@command("combate siguiente")
async def siguiente(interaction: Interaction) -> None:
    await _advance(interaction, None)


@command("combate anterior")
async def anterior(interaction: Interaction) -> None:
    await _go_back(interaction, await load_context(interaction), None)


@on_press(Step)
async def step(interaction: Interaction, press: Step) -> None:
    seen = Moment(press.fight, press.round, press.turn)
    if press.by > 0:
        await _advance(interaction, seen)
    else:
        await _go_back(interaction, await load_context(interaction, press.fight), seen)


async def _advance(interaction: Interaction, seen: Moment | None) -> None:
    await _land_hit(interaction, await load_context(interaction, seen and seen.fight), seen)
    ctx = await run_use_case(
        interaction, lambda t: fights.advance(t, seen), entry_id=seen and seen.fight
    )
    if not ctx.entry.event.subjects:
        await move(interaction, ctx.table, fights.ongoing(ctx, seen).scene)
    elif interaction.message is None:
        await show_outcome(interaction, ctx)
    else:
        await sending.acknowledge(interaction)
        await post_public_card(interaction, ctx)
        await notify_watchers(interaction, ctx)


async def _land_hit(interaction: Interaction, here: Context, seen: Moment | None) -> None:
    """Before the turn passes, so that it passes over whoever falls."""
    if here.table.rules.applies_hits:
        with suppress(Refusal):
            for entry in here.table.open_rolls(fights.ending(here, seen).turn):
                await automatic.land(interaction, entry, is_over=True)


async def _go_back(interaction: Interaction, here: Context, seen: Moment | None) -> None:
    fight = fights.ongoing(here, seen)
    seen = seen or Moment(fight.id, fight.round, fight.place)
    ctx = await rewind(
        interaction, here, fight.passed_by or fight.id, lambda t: fights.go_back(t, seen)
    )
    await move(interaction, ctx.table, fight.scene)
    if ctx.entry.amends:
        await redraw_amended_card(interaction, ctx)


@command("combate ver")
async def ver(interaction: Interaction) -> None:
    ctx = await load_context(interaction)
    await move(interaction, ctx.table, fights.ongoing(ctx).scene, pings=False)


@on_press(OrderPage)
async def page(interaction: Interaction, press: OrderPage) -> None:
    ctx = await load_context(interaction)
    card = order_card(lineup(ctx.table, fights.ongoing(ctx).scene))
    await turn_page(interaction, card, press.page)


@on_press(Arrange)
async def arrange(interaction: Interaction, press: Arrange) -> None:
    ctx = await load_context(interaction, press.fight)
    scene, picked = (
        ordering.arranged(ctx, press.fight).scene,
        next(iter(selected_values(interaction)), 0),
    )
    await turn_page(interaction, arrange_card(lineup(ctx.table, scene), int(picked)), 0)


@on_press(Move)
async def move_turn(interaction: Interaction, press: Move) -> None:
    ignore_double_tap(interaction)
    before = int(next(iter(selected_values(interaction)), 0)) or None

    def use_case(ctx: Attempt) -> Result:
        if press.removes:
            return ordering.drop_second(ctx, press.fight, -press.place)
        return ordering.move(ctx, press.fight, press.place, before)

    ctx = await run_use_case(interaction, use_case, entry_id=press.fight)
    scene = ordering.arranged(ctx, press.fight).scene
    await update_message(interaction, arrange_card(lineup(ctx.table, scene)))
    await show_outcome(interaction, ctx)
