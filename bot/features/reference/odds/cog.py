"""`/probabilidad`."""

from collections.abc import Iterator

from bot.features.dice.rolls.cog import roll_syntax
from bot.features.reference.odds.cards import odds_chart, preview_question, render_answer
from bot.features.reference.odds.reading import read_odds_question
from bot.gateway.asking import load_context, load_context_or_none
from bot.gateway.charts import with_chart
from bot.gateway.registry import command
from bot.gateway.sending import Interaction, end_trial
from bot.gateway.suggestions import Suggestion, Typing, examples, previews, suggest_anyone
from bot.ui.card import Card
from bot.workers import CALCULATOR
from mechanics.odds import QUICK_STEPS, Question


def suggest_question(typing: Typing) -> Iterator[Suggestion]:
    """Suggest the line being typed, macros and examples, each with how it is read."""
    ctx = typing.ctx

    def preview_line(line: str) -> str:
        question = read_odds_question(ctx, line, typing.given("como"), typing.given("objetivo"))
        return preview_question(question)

    samples = examples(f"examples-odds-{ctx.table.rules.kind}" if ctx else "examples-odds")
    return previews(typing.text, preview_line, [*(ctx.actor.macros if ctx else ()), *samples])


@command(
    "probabilidad",
    anywhere=True,
    suggest={"tirada": suggest_question, "objetivo": suggest_anyone},
    syntax=lambda game: roll_syntax(game, game),
)
async def show_odds(
    interaction: Interaction, tirada: str, como: str | None = None, objetivo: str | None = None
) -> Card:
    # Only a line that names a character needs a table.
    load = load_context if como or objetivo else load_context_or_none
    ctx = await load(interaction)
    question = read_odds_question(ctx, tirada, como, objetivo)
    return await render_odds(interaction, question)


async def render_odds(interaction: Interaction, question: Question) -> Card:
    """Work out a question, and return its card with a chart."""
    end_trial(interaction)
    # A game's own roll, in all its ways, never waits behind somebody's heavy odds.
    if question.steps <= 5 * QUICK_STEPS:
        answer = question.answer()
    else:
        answer = await CALCULATOR.run(interaction.user.id, question.answer)
    card, odds = render_answer(question, answer)
    return await with_chart(interaction, card, odds_chart(odds), "probabilidad")
