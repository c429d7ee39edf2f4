"""`/tirar` and `/chequeo`, and the buttons of a roll."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bot.core.games import read_roll
from bot.core.registry import System
from bot.core.table import sheet_of
from bot.features.random_tables import play as random_tables
from bot.features.random_tables.cards import die_name
from bot.features.rolls import play as rolls
from bot.features.rolls.cards import PutIn, Repeat, RepeatLine, Stand, preview, unstored
from bot.features.rolls.recent import recent_rolls
from bot.gateway.asking import dice_of
from bot.gateway.declaring import amendment
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import act, amend
from bot.gateway.suggestions import Suggestion, Typing, examples, from_library, previews
from bot.gateway.taps import ignore_double_tap
from bot.store.batch import NoTable
from bot.text.line import Line
from bot.text.rolls import Order
from bot.ui.words import say
from mechanics.odds import quick_chance
from mechanics.rolls import Stake


async def suggest_roll(own: System | None, typing: Typing) -> Iterator[Suggestion]:
    """`own` is the game of the command, or None for one that follows the table's."""
    ctx = typing.ctx
    system = own or System(typing.at_table.table.rules.kind)
    character = rolls.roller(ctx, typing.options.get("como") or None) if ctx else None
    rules, sheet = ctx.table.rules if ctx else None, sheet_of(character)

    def read(line: str) -> str:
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


@command("tirar", anywhere=True, suggest={"tirada": partial(suggest_roll, System.D6)})
async def tirar(
    interaction: Interaction, tirada: str, secreta: bool = False, como: str | None = None
) -> None:
    await roll(interaction, System.D6, tirada, secreta, como)


@command(
    "chequeo",
    anywhere=True,
    suggest={"tirada": partial(suggest_roll, System.FANTASIA)},
    written_in=("sue",),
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
    return line if points is None else Line.read(line).plus(f"sue:{points}")


async def roll(
    interaction: Interaction, system: System, line: str, secret: bool, acting_as: str | None = None
) -> None:
    try:
        await act(
            interaction, lambda ctx: random_tables.typed(ctx, line, system, secret, acting_as)
        )
    except NoTable:
        if acting_as is not None:
            raise
        rolled = rolls.roll_alone(line, system, secret, dice_of(interaction))
        # Discord says who typed a command, but not who pressed a button.
        name = interaction.user.display_name if interaction.message else None
        await reply(interaction, unstored(rolled, system, secret, name), private=secret)


@on(PutIn)
async def put_in(interaction: Interaction, press: PutIn) -> None:
    stake = Stake(press.reserve, press.points)
    await amend(interaction, lambda ctx: rolls.boost(ctx, stake, press.revision), press.entry)


@on(Repeat)
async def repeat(interaction: Interaction, press: Repeat) -> None:
    ignore_double_tap(interaction)
    await act(interaction, rolls.repeat, press.entry)


@on(RepeatLine)
async def repeat_line(interaction: Interaction, press: RepeatLine) -> None:
    ignore_double_tap(interaction)
    await roll(interaction, press.command, press.line, press.secret)


amendment(Stand, rolls.stand)
