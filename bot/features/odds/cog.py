"""`/probabilidad`."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.features.odds.cards import PerilPage, horror_odds_card, odds_chart, roll_odds_card
from bot.features.odds.play import HorrorQuestion, RollQuestion, ask, ask_horror
from bot.features.rolls.cards import planned_stake
from bot.gateway.asking import in_time, look, look_if_any
from bot.gateway.charts import with_chart
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.ui.card import Card
from bot.ui.markup import join, signed
from bot.ui.throws import planned
from bot.ui.words import term
from bot.workers import CALCULATOR
from mechanics.odds import QUICK_STEPS

T = TypeVar("T")


def suggest_question(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.ctx

    def read(line: str) -> str:
        asked = ask(ctx, line, typing.options.get("como") or None)
        if isinstance(asked, HorrorQuestion):
            return join(term(asked.level), signed(asked.modifier) if asked.modifier else None)
        return join(planned(asked.roll), planned_stake(asked.stake))

    samples = examples(f"examples-odds-{ctx.table.rules.kind}" if ctx else "examples-odds")
    return previews(typing.text, read, [*(ctx.actor.macros if ctx else ()), *samples])


@command("probabilidad", anywhere=True, suggest={"tirada": suggest_question})
async def probabilidad(interaction: Interaction, tirada: str, como: str | None = None) -> None:
    ctx = await (look(interaction) if como else look_if_any(interaction))
    await reply(interaction, await _answer(interaction, ask(ctx, tirada, como)), private=True)


@on(PerilPage)
async def peril_page(interaction: Interaction, press: PerilPage) -> None:
    question = ask_horror(await look(interaction), press.level, press.modifier, None)
    await turn_page(interaction, await _answer(interaction, question), press.page)


async def _answer(interaction: Interaction, question: RollQuestion | HorrorQuestion) -> Card:
    if isinstance(question, HorrorQuestion):
        odds, perils = await _worked_out(interaction, question.answer, question.steps)
        card = horror_odds_card(question, odds, perils)
    else:
        answer = await _worked_out(interaction, question.answer, question.steps)
        odds, card = answer[question.asked], roll_odds_card(question, answer)
    return await with_chart(interaction, card, odds_chart(odds), "probabilidad")


async def _worked_out(interaction: Interaction, work: Callable[[], T], steps: float) -> T:
    # A game's own roll, in all its ways, never waits behind somebody's heavy odds.
    if steps <= 5 * QUICK_STEPS:
        return work()
    return await in_time(interaction, CALCULATOR.run(interaction.user.id, work))
