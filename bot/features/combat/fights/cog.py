"""`/combate`, and the buttons of a fight's board."""

from collections.abc import Iterator
from contextlib import suppress

from bot.core.context import Attempt, Context, Result
from bot.core.game_parts import require_fights
from bot.core.library import Shelf, search
from bot.core.table import Character
from bot.features.amendments.undo.cog import rewind
from bot.features.combat.attacks import automatic
from bot.features.combat.fights import board, encounters, ordering, passing
from bot.features.combat.fights import play as fights
from bot.features.combat.fights.cards import (
    Arrange,
    Begin,
    Move,
    OrderPage,
    Step,
    arrange_card,
    hidden_npcs_card,
    order_card,
)
from bot.features.combat.fights.lineup import public_lineup
from bot.features.combat.fights.play import Moment
from bot.features.combat.fights.reading import read_entrants
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.declaring import action_command, card_press
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, acknowledge, reply, update_message
from bot.gateway.showing import (
    notify_watchers,
    post_public_card,
    redraw_amended_card,
    run_and_show,
    show_outcome,
)
from bot.gateway.suggestions import Suggestion, Typing, suggest_name_list, with_preview
from bot.gateway.taps import ignore_double_tap
from bot.reading.targets import read_name_list
from bot.ui.card import Card
from bot.ui.words import term
from mechanics.refusal import Refusal


def _named_by_gm(ctx: Context, names: str) -> list[Character]:
    ctx.require_gm()
    return read_name_list(ctx, names)


def join(ctx: Attempt, names: str) -> Result:
    return encounters.enter(ctx, read_entrants(ctx, names, begins=False), begins=False)


def begin_with(ctx: Attempt, names: str) -> Result:
    return encounters.enter(ctx, read_entrants(ctx, names, begins=True), begins=True)


def leave(ctx: Attempt, names: str) -> Result:
    return fights.leave(ctx, _named_by_gm(ctx, names))


def render_order(ctx: Context, press: OrderPage) -> Card:
    return order_card(public_lineup(ctx.table, fights.current_fight(ctx).scene))


def suggest_entrants(typing: Typing) -> Iterator[Suggestion]:
    """Suggest the library's encounters and NPCs to the GM, after those who are in play."""
    ctx = typing.at_table
    yield from suggest_name_list(typing)
    if ctx.is_gm:
        before, comma, last = typing.text.rpartition(",")
        for entry in search(ctx.table.library, [Shelf.ENCOUNTER, Shelf.NPC], last):
            yield with_preview(f"{before}{comma} {entry.name}".strip(), term(entry.shelf))


action_command("combate sumar", join, "a", suggest={"a": suggest_entrants})
action_command("combate quitar", leave, "a")
card_press(OrderPage, render_order)


@command("combate iniciar", suggest={"a": suggest_entrants})
async def begin(interaction: Interaction, a: str | None = None) -> None:
    current = await load_context(interaction)
    require_fights(current.game)
    if a:
        await run_and_show(interaction, lambda ctx: begin_with(ctx, a))
    elif hidden := fights.hidden_npcs(current):
        await reply(interaction, hidden_npcs_card(hidden), private=True)
    else:
        await run_and_show(interaction, lambda ctx: fights.begin(ctx, ()))


@on_press(Begin)
async def begin_with_hidden(interaction: Interaction, press: Begin) -> None:
    run_once_per_message(interaction)
    hidden = fights.hidden_npcs(await load_context(interaction))
    ids = [each.id for each in hidden if press.with_all or str(each.id) in press.values]
    await run_and_show(interaction, lambda ctx: fights.begin(ctx, (), ids))


@command("combate terminar")
async def end(interaction: Interaction) -> None:
    if (await load_context(interaction)).fight:
        await automatic.apply_waiting_hits(interaction, is_everywhere=False)
    await run_and_show(interaction, fights.end)


@command("combate ver")
async def show_board(interaction: Interaction) -> None:
    ctx = await load_context(interaction)
    await board.post_board(interaction, ctx.table, fights.current_fight(ctx).scene, pings=False)


@command("combate siguiente")
async def next_turn(interaction: Interaction) -> None:
    await _advance(interaction, None)


@command("combate anterior")
async def previous_turn(interaction: Interaction) -> None:
    await _go_back(interaction, None)


@on_press(Step)
async def step(interaction: Interaction, press: Step) -> None:
    moment = Moment(press.fight, press.round, press.turn)
    if press.by > 0:
        await _advance(interaction, moment)
    else:
        await _go_back(interaction, moment)


async def _advance(interaction: Interaction, moment: Moment | None) -> None:
    """Pass the turn. `moment` is the turn that the pressed board showed, if one was pressed."""
    fight_id = moment.fight if moment else None

    # Waiting hits are applied first, so that the turn passes over whoever falls.
    here = await load_context(interaction, fight_id)
    if here.table.rules.applies_hits:
        with suppress(Refusal):
            passing.fight_to_advance(here, moment)
            await automatic.end_waiting(interaction, here)

    ctx = await run_use_case(
        interaction, lambda ctx: passing.advance(ctx, moment), entry_id=fight_id
    )
    if not ctx.entry.event.subjects:
        await board.post_board(interaction, ctx.table, fights.current_fight(ctx, moment).scene)
    elif interaction.message is None:
        await show_outcome(interaction, ctx)
    else:
        # An answer would hang from the board, which is about to be deleted.
        await acknowledge(interaction)
        await post_public_card(interaction, ctx)
        await notify_watchers(interaction, ctx)


async def _go_back(interaction: Interaction, moment: Moment | None) -> None:
    here = await load_context(interaction, moment.fight if moment else None)
    fight = fights.current_fight(here, moment)
    moment = moment or Moment(fight.id, fight.round, fight.place)

    entry_id = fight.passed_by or fight.id
    ctx = await rewind(interaction, here, entry_id, lambda ctx: passing.go_back(ctx, moment))
    await board.post_board(interaction, ctx.table, fight.scene)
    if ctx.entry.amends:
        await redraw_amended_card(interaction, ctx)


def _render_arrangement(ctx: Context, fight_id: int, selected: int = 0) -> Card:
    return arrange_card(
        public_lineup(ctx.table, ordering.fight_to_arrange(ctx, fight_id).scene), selected
    )


@on_press(Arrange)
async def arrange(interaction: Interaction, press: Arrange) -> Card:
    ctx = await load_context(interaction, press.fight)
    return _render_arrangement(ctx, press.fight, int(press.value or 0))


@on_press(Move)
async def move_turn(interaction: Interaction, press: Move) -> None:
    def use_case(ctx: Attempt) -> Result:
        if press.removes:
            return ordering.drop_second(ctx, press.fight, -press.place)
        return ordering.move(ctx, press.fight, press.place, int(press.value or 0) or None)

    ignore_double_tap(interaction)
    ctx = await run_use_case(interaction, use_case, entry_id=press.fight)
    await update_message(interaction, _render_arrangement(ctx, press.fight))
    await show_outcome(interaction, ctx)
