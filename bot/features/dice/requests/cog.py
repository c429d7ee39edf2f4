"""`/pedir`, and answering a card that waits for a roll."""

from collections.abc import Iterator

from bot.core.events import Secrecy
from bot.core.table import Who
from bot.core.view import View
from bot.features.dice.requests import answers, reading
from bot.features.dice.requests import play as requests
from bot.features.dice.requests.cards import Answer, CloseRequest, Mine, title
from bot.features.dice.rolls import boosts
from bot.features.dice.rolls.play import Rolled
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.declaring import action, amendment
from bot.gateway.registry import on_press, selected_values
from bot.gateway.sending import Interaction, is_on_private_message, reply, turn_page
from bot.gateway.showing import (
    notify_watchers,
    redraw_amended_card,
    render_or_refuse,
    run_and_redraw,
    show_in_private,
)
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.reading.macros import called
from bot.ui import throws
from bot.ui.markup import join
from bot.ui.people import character_picker
from bot.ui.words import quoted


def suggest_request(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table

    def read(line: str) -> str:
        roll = reading.read_request(ctx, called(ctx, line).line, None)
        planned = roll.planned(ctx)
        return join(title(planned), throws.target(planned), quoted(roll.order.comment))

    return previews(typing.text, read, examples(f"examples-request-{ctx.table.rules.kind}"))


@on_press(Answer)
async def answer(interaction: Interaction, press: Answer) -> None:
    ctx, picked = await load_context(interaction, press.entry), selected_values(interaction)
    due = answers.due(ctx, picked)
    if not due:
        await mine(interaction, Mine(press.entry))
    elif not picked and (len(due) > 1 or due[0].owner not in (None, ctx.actor.id)):
        await reply(interaction, character_picker(press, due, takes_many=True), private=True)
    else:
        await _roll_for(interaction, press, due)


async def _roll_for(interaction: Interaction, press: Answer, due: list[Who]) -> None:
    *others, last = due
    for who in others:
        # Each is an entry of its own, and none can be made twice.
        await run_use_case(
            interaction, answers.by(who, press.mode), entry_id=press.entry, keyed=False
        )
    if is_on_private_message(interaction):
        ctx = await run_use_case(interaction, answers.by(last, press.mode), entry_id=press.entry)
        await show_in_private(
            interaction, await load_context(interaction, press.entry) if others else ctx
        )
        await redraw_amended_card(interaction, ctx)
        await notify_watchers(interaction, ctx)
        return
    ctx = await run_and_redraw(interaction, answers.by(last, press.mode), press.entry)
    # A request's card is everyone's, so each player's luck and verdict come apart.
    has_more = boosts.offers(View.of(ctx, ctx.actor))
    is_shared = not isinstance(ctx.story.root.event, Rolled)
    if is_shared and (has_more or ctx.action.secrecy is not Secrecy.OPEN):
        await show_in_private(interaction, ctx)


@on_press(Mine)
async def mine(interaction: Interaction, press: Mine) -> None:
    ctx = await load_context(interaction, press.entry)
    ctx = await load_context(interaction, answers.given(ctx))
    await turn_page(interaction, render_or_refuse(View.of(ctx, ctx.actor)), 0)


action("pedir", reading.request, "tirada", "a", "oculta", suggest={"tirada": suggest_request})
amendment(CloseRequest, requests.close)
