"""`/tirar` and `/chequeo`, and the buttons of a roll."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.core.games import read_roll
from bot.core.registry import System
from bot.core.table import sheet_of
from bot.features.random_tables import reading as random_tables
from bot.features.random_tables.cards import die_name
from bot.features.requests.waiting import roll_or_answer
from bot.features.rolls import boosts
from bot.features.rolls import play as rolls
from bot.features.rolls.cards import PutIn, Repeat, RepeatLine, Stand, preview, unstored
from bot.features.rolls.recent import recent_rolls
from bot.features.telling import play as telling
from bot.features.telling.cards import unstored_card
from bot.gateway.asking import dice_of, is_chat
from bot.gateway.declaring import amendment
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import amend, show
from bot.gateway.suggestions import Suggestion, Typing, examples, from_library, previews
from bot.gateway.taps import ignore_double_tap
from bot.store.batch import NoTable
from bot.text.line import Line
from bot.text.rolls import Order
from bot.text.several import split_command
from bot.ui.markup import Markup, join
from bot.ui.words import say
from mechanics.odds import quick_chance
from mechanics.refusal import Refusal
from mechanics.rolls import Stake


async def suggest_roll(own: System | None, typing: Typing) -> Iterator[Suggestion]:
    """`own` is the game of the command, or None for one that follows the table's."""
    ctx = typing.ctx
    system = own or System(typing.at_table.table.rules.kind)
    character = rolls.roller(ctx, typing.options.get("como") or None) if ctx else None
    rules, sheet = ctx.table.rules if ctx else None, sheet_of(character)

    def read(line: str) -> Markup:
        if spans := telling.reader(ctx).spans(line):
            return join(
                *(read(split_command(line[start:end])[1]) for start, end in spans), by=" │ "
            )
        if ctx and (entry := random_tables.asked_for(ctx, line)):
            return say("table-die", die=die_name(entry.table.die))
        line = _with_luck(line, typing.options.get("sue"))
        order = read_roll(ctx.expanded(line) if ctx else line, system, rules, sheet)
        return preview(order, _chance(order))

    offered = examples(f"examples-{rules.kind if rules else system}")
    if ctx:
        recent = await recent_rolls(typing.interaction, ctx, character)
        macros = ctx.actor.macros
        lines = [each.rolled.line for each in recent if each.rolled.comment not in macros]
        offered = [*lines, *macros, *offered]
    return previews(typing.text, read, offered, from_library(typing) if ctx else ())


def _chance(order: Order) -> Fraction | None:
    """None for a stake that the roll will refuse."""
    is_allowed = not order.stake or Stake(order.stake.reserve, 1) in order.roll.stakes()
    return quick_chance(order.roll, order.stake) if is_allowed else None


@command(
    "tirar", anywhere=True, suggest={"tirada": partial(suggest_roll, System.D6)}, takes_several=True
)
async def tirar(
    interaction: Interaction, tirada: str, secreta: bool = False, como: str | None = None
) -> None:
    await roll(interaction, System.D6, tirada, secreta, como)


@command(
    "chequeo",
    anywhere=True,
    suggest={"tirada": partial(suggest_roll, System.FANTASIA)},
    written_in=("sue",),
    takes_several=True,
)
async def chequeo(
    interaction: Interaction,
    tirada: str,
    sue: int | None = None,
    secreta: bool = False,
    como: str | None = None,
) -> None:
    await roll(interaction, System.FANTASIA, _with_luck(tirada, sue), secreta, como)


def _with_luck(line: str, points: int | None) -> str:
    if points is None:
        return line
    if spans := telling.reader(None).spans(line):
        each = [Line.read(line[start:end]).plus(f"sue:{points}") for start, end in spans]
        fixes = [
            f"{line[:a]} {own}{line[b:]}".strip() for own, (a, b) in zip(each, spans, strict=True)
        ]
        raise Refusal("luck-on-which", fixes=fixes)
    return Line.read(line).plus(f"sue:{points}")


async def roll(
    interaction: Interaction, system: System, line: str, secret: bool, acting_as: str | None = None
) -> None:
    try:
        await roll_or_answer(
            interaction, lambda ctx: telling.typed(ctx, line, system, secret, acting_as)
        )
    except NoTable:
        if acting_as is not None:
            raise
        if secret and is_chat(interaction):
            raise Refusal("secret-in-chat") from None
        first, *rest = rolled = telling.alone(line, system, secret, dice_of(interaction))
        # Discord says who typed a command, but not who pressed a button or deleted a message.
        name = (
            interaction.user.display_name if interaction.message or is_chat(interaction) else None
        )
        if rest:
            card = unstored_card(rolled, name, telling.comment_of(line))
        else:
            card = unstored(first, system, secret, name)
        for lines in card.pages():
            await reply(interaction, replace(card, lines=lines), private=secret)


@on(PutIn)
async def put_in(interaction: Interaction, press: PutIn) -> None:
    stake = Stake(press.reserve, press.points)
    ctx = await amend(interaction, lambda t: boosts.boost(t, stake, press.revision), press.entry)
    # Luck on an initiative may begin a turn.
    for other in ctx.others:
        await show(interaction, other)


@on(Repeat)
async def repeat(interaction: Interaction, press: Repeat) -> None:
    ignore_double_tap(interaction)
    await roll_or_answer(interaction, rolls.repeat, entry_id=press.entry)


@on(RepeatLine)
async def repeat_line(interaction: Interaction, press: RepeatLine) -> None:
    ignore_double_tap(interaction)
    await roll(interaction, press.command, press.line, press.secret)


amendment(Stand, boosts.stand)
