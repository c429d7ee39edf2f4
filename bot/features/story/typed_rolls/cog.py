"""`/tirar` and `/chequeo`, and «Repetir»."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.core.macros import Kind
from bot.core.registry import System
from bot.features.dice.random_tables import reading as random_tables
from bot.features.dice.requests.waiting import roll_or_answer
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.cards import Repeat, RepeatLine, unstored_roll_card
from bot.features.dice.rolls.cog import preview_roll, roll_syntax, suggest_rolls
from bot.features.story.telling import reading as lines
from bot.features.story.telling.cards import unstored_rolls_card
from bot.gateway.asking import dice_of, is_chat
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.suggestions import Suggestion, Typing
from bot.gateway.taps import ignore_double_tap
from bot.reading.finding_rolls import ATTACKS, RollFinder, split_command
from bot.reading.macros import expand_roll_macro
from bot.reading.posts import prose_of
from bot.reading.table_rolls import TABLE_ROLL
from bot.store.batch import NoTable
from bot.text.options import with_option, written_in
from bot.ui.markup import Markup, escape, join
from bot.ui.words import say
from mechanics.refusal import Fix, Refusal


async def suggest_roll(system: System, typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.ctx

    def preview_line(line: str) -> Markup:
        if spans := lines.roll_finder(ctx).spans(line):
            parts = [preview_one(*split_command(line[start:end])) for start, end in spans]
            return join(*parts, by=" │ ")
        return preview_one(None, _with_luck(line, typing.options.get("sue")))

    def preview_one(word: str | None, line: str) -> Markup:
        line, kind = expand_roll_macro(ctx, line)
        if ctx and (entry := random_tables.find_named_table(ctx, line)):
            return say("table-die", die=str(entry.table.die))
        if word in ATTACKS or kind in (Kind.ATTACK, Kind.USE):
            return escape(line.partition("#")[0].strip())
        return preview_roll(typing, lines.game_of_command(word, system), line)

    return await suggest_rolls(typing, system, preview_line)


@command(
    "tirar",
    anywhere=True,
    suggest={"tirada": partial(suggest_roll, System.D6)},
    takes_several=True,
    syntax=lambda game: roll_syntax(System.D6, game, TABLE_ROLL),
)
async def roll_d6(
    interaction: Interaction, tirada: str, secreta: bool = False, como: str | None = None
) -> None:
    await roll_line(interaction, System.D6, tirada, secreta, como)


@command(
    "chequeo",
    anywhere=True,
    suggest={"tirada": partial(suggest_roll, System.FANTASIA)},
    written_in=("sue",),
    takes_several=True,
    syntax=lambda _: roll_syntax(System.FANTASIA, System.FANTASIA, TABLE_ROLL),
)
async def roll_check(
    interaction: Interaction,
    tirada: str,
    sue: int | None = None,
    secreta: bool = False,
    como: str | None = None,
) -> None:
    await roll_line(interaction, System.FANTASIA, _with_luck(tirada, sue), secreta, como)


def _with_luck(line: str, points: int | None) -> str:
    """Return a line with the option `sue` typed in it. Of several rolls, ask which it is for."""
    if points is None:
        return line

    fixes = []
    for start, end in RollFinder().spans(line) or [(0, len(line))]:
        lucky_roll = written_in(with_option(line[start:end], "sue", str(points)))
        space = " " if line.startswith(" ", start) else ""
        fixes.append(Fix(line[:start] + space + lucky_roll + line[end:], "with", lucky_roll))
    if len(fixes) > 1:
        raise Refusal("luck-on-which", fixes=fixes)
    return fixes[0]


async def roll_line(
    interaction: Interaction, system: System, line: str, secret: bool, acting_as: str | None = None
) -> None:
    """Do what a line says at the channel's table or, if there is none, just roll its dice."""
    try:
        await roll_or_answer(
            interaction, lambda ctx: lines.run_rolls(ctx, line, system, secret, acting_as)
        )
    except NoTable:
        if acting_as is not None:
            raise
        await _roll_without_table(interaction, system, line, secret)


async def _roll_without_table(
    interaction: Interaction, system: System, line: str, secret: bool
) -> None:
    in_chat = is_chat(interaction)
    rolled, secret = lines.roll_without_table(line, system, secret, dice_of(interaction), in_chat)

    # Discord says who typed a command, but not who pressed a button or deleted a message.
    name = interaction.user.display_name if interaction.message or in_chat else None
    if len(rolled) > 1:
        card = unstored_rolls_card(rolled, name, "" if in_chat else prose_of(line))
    else:
        card = unstored_roll_card(rolled[0], system, secret, name)
    for page in card.pages():
        await reply(interaction, replace(card, lines=page), private=secret)


@on_press(Repeat)
async def repeat(interaction: Interaction, press: Repeat) -> None:
    ignore_double_tap(interaction)
    await roll_or_answer(interaction, rolls.repeat, entry_id=press.entry)


@on_press(RepeatLine)
async def repeat_line(interaction: Interaction, press: RepeatLine) -> None:
    ignore_double_tap(interaction)
    await roll_line(interaction, press.command, press.line, press.secret)
