"""The buttons by which a GM steps through an adventure."""

import asyncio

from bot.core.adventures import StepKind
from bot.core.context import Attempt, Context, Result
from bot.core.library import Shelf
from bot.features.combat.attacks.automatic import apply_waiting_hits
from bot.features.combat.fights.play import FightEnded
from bot.features.inventory.library.cog import bundled_entries
from bot.features.story.adventures import cards, play
from bot.features.story.adventures.cards import ClearMarks, ScenePage, TakeStep
from bot.features.story.adventures.steps import run_step
from bot.features.story.notes.cog import check_room_for_note
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.declaring import card_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.showing import WATCHERS, show_outcome
from bot.store.batch import Outcome
from bot.ui.card import Card
from bot.ui.steps import HouseAdventure, OpenBookmark, OpenScene
from mechanics.refusal import Refusal

_NOTES = (StepKind.CLUE, StepKind.PRIVATE_CLUE, StepKind.QUEST)


def render_bookmark(ctx: Context, _: object = None) -> Card:
    """Return the scene at which the GM left off or, with none, the adventures to choose from."""
    scene = play.bookmarked_scene(ctx)
    return cards.scene_card(ctx, scene) if scene else cards.choice_card(ctx)


def render_page(ctx: Context, press: ScenePage) -> Card:
    return cards.scene_card(ctx, play.find_scene(ctx, press.slot), press.is_whole)


card_press(OpenBookmark, render_bookmark)
card_press(ScenePage, render_page)


@on_press(HouseAdventure)
async def begin_house_adventure(interaction: Interaction, press: HouseAdventure) -> Card:
    ctx = await load_context(interaction)
    ctx.require_gm()
    if press.system != ctx.table.rules.kind:
        raise Refusal("not-in-this-game", game=ctx.table.rules.kind)
    # The first reading takes a tenth of a second: too long for the loop, too short for a process.
    entries = await asyncio.to_thread(bundled_entries, "aventura", press.system)
    cover = next(entry for entry in entries if entry.shelf is Shelf.ADVENTURE)
    is_begun = ctx.table.bookmark and ctx.table.bookmark.cover == cover.slot
    if not (is_begun and cover.slot in ctx.table.library):
        ctx = await run_use_case(interaction, lambda ctx: play.begin(ctx, entries))
    return render_bookmark(ctx)


@on_press(OpenScene)
async def open_scene(interaction: Interaction, press: OpenScene) -> Card:
    slot = press.slot or press.value
    ctx = await load_context(interaction)
    if play.find_scene(ctx, slot) != play.bookmarked_scene(ctx):
        ctx = await run_use_case(
            interaction, lambda ctx: play.open_scene(ctx, play.find_scene(ctx, slot))
        )
    return render_bookmark(ctx)


@on_press(ClearMarks)
async def clear_marks(interaction: Interaction, press: ClearMarks) -> Card:
    play.find_scene(await load_context(interaction), press.slot)
    ctx = await run_use_case(interaction, play.clear_marks)
    return cards.scene_card(ctx, play.find_scene(ctx, press.slot))


@on_press(TakeStep)
async def take_step(interaction: Interaction, press: TakeStep) -> None:
    here = await load_context(interaction)
    scene = play.find_scene(here, press.slot)
    step = play.find_step(scene, press.mark)
    is_way = step.kind is StepKind.WAY
    may_repeat = is_way or press.is_repeat
    if press.mark in here.table.steps_done and not may_repeat:
        await reply(interaction, cards.repeat_card(scene, step), private=True)
        return

    if press.is_repeat:
        run_once_per_message(interaction)
    if step.kind in _NOTES:
        await check_room_for_note(interaction)
    if step.kind is StepKind.REST and not here.fight:
        await apply_waiting_hits(interaction, is_everywhere=False)

    def take(ctx: Attempt) -> Result:
        # The second of two quick taps gets here before the first is stored.
        if press.mark in ctx.table.steps_done and not may_repeat:
            raise Refusal("double-tap")
        return play.with_mark(run_step(ctx, step), press.mark)

    ctx = await run_use_case(interaction, take)
    if is_way:
        await update_message(interaction, render_bookmark(ctx))
    else:
        await update_message(interaction, cards.scene_card(ctx, scene))
        await show_outcome(interaction, ctx)


async def _offer_way_back(interaction: Interaction, ctx: Outcome) -> None:
    """Give the GM a button to her scene, whose card a fight has scrolled away."""
    if isinstance(ctx.entry.event, FightEnded) and ctx.is_gm and play.bookmarked_scene(ctx):
        await reply(interaction, cards.way_back_card(), private=True)


WATCHERS.append(_offer_way_back)
