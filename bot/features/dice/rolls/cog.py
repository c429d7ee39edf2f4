"""The buttons that add to a roll, and the syntax and autocomplete of a roll's line."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from bot.core.context import Attempt, Result
from bot.core.library import Shelf
from bot.core.registry import System
from bot.core.stored import Roll
from bot.features.dice.rolls import boosts
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.cards import PutIn, Stand, preview
from bot.features.dice.rolls.recent import recent_rolls
from bot.gateway.declaring import amend_press
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.gateway.syntax import Syntax
from bot.grammar.grammar import Grammar
from bot.reading.rollers import read_own_roll
from bot.reading.rolls import Setting, roll_grammars
from bot.ui.markup import Markup
from mechanics.odds import quick_chance
from mechanics.rolls import Stake


def put_in(ctx: Attempt, press: PutIn) -> Result:
    return boosts.boost(ctx, Stake(press.reserve, press.points), press.revision)


amend_press(PutIn, put_in)
amend_press(Stand, lambda ctx, _: boosts.stand(ctx))


def roll_syntax(command: System, game: System, *more: Grammar, option: str = "") -> list[Syntax]:
    """Return the line of a roll that is typed in one game's command, at a table of a game."""
    every = roll_grammars(Setting(command, game))
    tests = [grammar for grammar in every if grammar.name.startswith(f"{game}.")]
    shelves = {"table": Shelf.TABLE, "table.rolled": Shelf.TABLE}
    return [Syntax([*tests, *more], shelves=shelves, option=option)]


async def suggest_rolls(
    typing: Typing, system: System, preview_line: Callable[[str], str]
) -> Iterator[Suggestion]:
    """Suggest the line so far, recent rolls, macros and examples, each with its preview."""
    ctx = typing.ctx
    if ctx is None:
        return previews(typing.text, preview_line, examples(f"examples-{system}"))

    character = rolls.find_roller(ctx, typing.given("como"))
    recent = await recent_rolls(typing.interaction, ctx, character)
    macros = ctx.actor.macros
    typed = [each.rolled.line for each in recent if each.rolled.comment not in macros]
    offered = [*typed, *macros, *examples(f"examples-{ctx.table.rules.kind}")]
    return previews(typing.text, preview_line, offered, typing.completions)


def preview_roll(typing: Typing, system: System, line: str) -> Markup:
    """Return how one roll's line will be read, with its chance of success."""
    roll = read_own_roll(typing.ctx, line, system, typing.given("como"))
    planned = roll.planned(typing.ctx)
    return preview(roll.order, planned, _chance(planned, roll.order.stake))


def _chance(planned: Roll, stake: Stake | None) -> Fraction | None:
    """Return a roll's chance of success, or None if it will refuse its stake."""
    is_allowed = not stake or Stake(stake.reserve, 1) in planned.stakes()
    return quick_chance(planned, stake) if is_allowed else None
