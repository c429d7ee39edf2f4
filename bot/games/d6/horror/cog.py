"""`/horror`."""

from collections.abc import Iterator

from discord.app_commands import Range

from bot.core.adventures import StepKind
from bot.core.context import Attempt, Result
from bot.core.library import Shelf, search
from bot.core.registry import System
from bot.features.reference.odds.cog import render_odds
from bot.features.story.adventures.steps import RUNNERS
from bot.games.d6.horror import play as horror
from bot.games.d6.horror.cards import PerilPage, Retarget, RollOwed, Unleash, describe_horror
from bot.games.d6.horror.reading import horror_question, read_encounter
from bot.games.d6.madness import play as madness
from bot.games.d6.reading.horror import HORROR, horror_names, read_horror
from bot.games.d6.reading.shelves import afflictions_in
from bot.gateway.asking import load_context
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import run_and_show
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.reading.targets import target_names
from bot.text.line import key
from bot.ui.card import Card
from bot.ui.people import character_picker
from bot.ui.words import term
from mechanics.d6.horror import Horror


def horror_syntax(game: System) -> list[Syntax]:
    if game is not System.D6:
        return []
    return [Syntax([HORROR], is_gms=True, names=lambda ctx, _: horror_names(ctx.table.library))]


def suggest_horror(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    library = ctx.table.library if ctx.is_gm else {}
    own = [definition.name for definition in search(library, [Shelf.HORROR], typing.text)]
    levels = [each.value for each in Horror if key(typing.text) in key(term(each))]

    def preview_line(line: str) -> str:
        return describe_horror(read_horror(line, library, target_names(ctx))[1])

    return previews(typing.text, preview_line, found=[*levels, *own])


def horrify(
    ctx: Attempt,
    line: str,
    modifier: Range[int, -99, 99] = 0,
    targets: str | None = None,
    is_secret: bool = False,
) -> Result:
    return horror.horrify(ctx, read_encounter(ctx, line, modifier, targets, is_secret))


action_command(
    "horror",
    horrify,
    "nivel",
    "mod",
    "a",
    "secreto",
    suggest={"nivel": suggest_horror},
    syntax=horror_syntax,
)
RUNNERS[StepKind.HORROR] = lambda ctx, _, line: horrify(ctx, line)
amend_press(Retarget, lambda ctx, press: horror.retarget(ctx, press.revision, press.values))
amend_press(Unleash, lambda ctx, press: horror.publish(ctx, press.revision))


@on_press(RollOwed)
async def roll_owed(interaction: Interaction, press: RollOwed) -> None:
    debtors = horror.debtors(await load_context(interaction, press.entry), press.values)
    if len(debtors) > 1:
        await reply(
            interaction, character_picker(press, [each.who for each in debtors]), private=True
        )
    else:
        await run_and_show(
            interaction,
            lambda ctx: madness.roll_owed(ctx, debtors[0].who, press.entry, afflictions_in),
            press.entry,
        )


@on_press(PerilPage)
async def peril_page(interaction: Interaction, press: PerilPage) -> Card:
    line = f"{press.horror} {press.modifier:+}"
    question = horror_question(await load_context(interaction), line, None)
    return await render_odds(interaction, question)
