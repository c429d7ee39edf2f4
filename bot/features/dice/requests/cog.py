"""`/pedir`, and answering a card that waits for a roll."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.registry import System
from bot.core.secrets import is_public
from bot.core.table import Who
from bot.core.view import View
from bot.features.dice.requests import answers, reading
from bot.features.dice.requests import play as requests
from bot.features.dice.requests.cards import Answer, CloseRequest, Mine, request_title
from bot.features.dice.rolls import boosts
from bot.features.dice.rolls.play import Rolled
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, is_on_private_message, reply, turn_page
from bot.gateway.showing import (
    notify_watchers,
    own_card,
    redraw_amended_card,
    run_and_redraw,
    show_in_private,
)
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.grammar.vocabulary import Vocabulary
from bot.reading.macros import expand_roll_macro
from bot.reading.rolls import Setting, roll_grammars
from bot.ui import throws
from bot.ui.markup import join
from bot.ui.people import character_picker
from bot.ui.words import quoted


def request_syntax(game: System) -> list[Syntax]:
    """Return a request's line: a roll with no luck, which each player adds, and no `como:`."""
    grammars = [
        replace(grammar, slots=[slot for slot in grammar.slots if slot.name != "luck"])
        for grammar in roll_grammars(Setting(game, game), reading.SLOTS)
    ]
    return [Syntax(grammars, is_gms=True, names=lambda *_: {"own": Vocabulary.of(())})]


def suggest_request(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table

    def preview_line(line: str) -> str:
        roll = reading.read_request(ctx, expand_roll_macro(ctx, line).line, None)
        planned = roll.planned(ctx)
        return join(request_title(planned), throws.target(planned), quoted(roll.order.comment))

    return previews(typing.text, preview_line, typing.game_examples("examples-request"))


action_command(
    "pedir",
    reading.request,
    "tirada",
    "a",
    "oculta",
    suggest={"tirada": suggest_request},
    syntax=request_syntax,
)
amend_press(CloseRequest, lambda ctx, _: requests.close(ctx))


@on_press(Answer)
async def answer(interaction: Interaction, press: Answer) -> None:
    ctx = await load_context(interaction, press.entry)
    awaited = answers.characters_due(ctx, press.values)
    if not awaited:
        await show_own_answer(interaction, Mine(press.entry))
        return

    is_obvious = len(awaited) == 1 and awaited[0].owner in (None, ctx.actor.id)
    if press.values or is_obvious:
        await _roll_for(interaction, press, awaited)
    else:
        await reply(interaction, character_picker(press, awaited, takes_many=True), private=True)


async def _roll_for(interaction: Interaction, press: Answer, characters: list[Who]) -> None:
    *others, last = characters
    for who in others:
        # Each is an entry of its own. They need no key, since nobody can answer twice.
        await run_use_case(
            interaction, answers.answer_for(who, press.mode), entry_id=press.entry, keyed=False
        )

    last_answer = answers.answer_for(last, press.mode)
    if is_on_private_message(interaction):
        ctx = await run_use_case(interaction, last_answer, entry_id=press.entry)
        shown = await load_context(interaction, press.entry) if others else ctx
        await show_in_private(interaction, shown)
        await redraw_amended_card(interaction, ctx)
        await notify_watchers(interaction, ctx)
        return

    ctx = await run_and_redraw(interaction, last_answer, press.entry)
    # A request's card is everyone's, so each player's luck and verdict come in private.
    is_shared = not isinstance(ctx.story.root.event, Rolled)
    has_more = boosts.available_stakes(View.of(ctx, ctx.actor)) or not is_public(ctx.action.secrecy)
    if is_shared and has_more:
        await show_in_private(interaction, ctx)


@on_press(Mine)
async def show_own_answer(interaction: Interaction, press: Mine) -> None:
    request = await load_context(interaction, press.entry)
    ctx = await load_context(interaction, answers.find_own_answer(request))
    await turn_page(interaction, own_card(ctx))
