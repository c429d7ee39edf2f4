"""Carry out one line of `/tirar` or `/chequeo`: a roll, a random table, or a macro's attack."""

from typing import NamedTuple

from bot.core.context import Attempt, Result
from bot.core.macros import Kind
from bot.core.registry import System
from bot.features.combat.attacks import aiming
from bot.features.dice.random_tables import reading as random_tables
from bot.features.dice.rolls import play as rolls
from bot.reading.macros import expand_roll_macro, respelt_calls
from bot.reading.rollers import read_own_roll, stake_fixes
from bot.reading.table_rolls import as_table_roll
from bot.text.options import written_in
from mechanics.refusal import Refusal, rewriting_fixes


class RollOptions(NamedTuple):
    """What a command says besides its line: its game, and its options `secreta` and `como`."""

    game: System
    is_secret: bool = False
    acting_as: str | None = None


def run_roll(ctx: Attempt, text: str, options: RollOptions) -> Result:
    """Make one roll, or do whatever the macro that it calls does."""
    line, kind = expand_roll_macro(ctx, text)
    if kind in (Kind.ATTACK, Kind.USE):
        return run_attack(ctx, line, options, is_use=kind is Kind.USE)
    if result := random_tables.roll_named_table(ctx, line, options.is_secret):
        return result

    try:
        roll = read_own_roll(ctx, line, options.game, options.acting_as, options.is_secret)
    except Refusal as refusal:
        refusal.fixes = (*respelt_calls(ctx, line), *as_table_roll(ctx, line), *refusal.fixes)
        raise
    with stake_fixes(roll.reading):
        return rolls.roll_order(ctx, roll.roller, roll.order)


def run_attack(ctx: Attempt, line: str, options: RollOptions, is_use: bool) -> Result:
    """Make an attack, or use a thing, for a command that has no option for its targets."""
    if options.is_secret:
        raise Refusal("secret-among-public")
    with rewriting_fixes(written_in):
        return aiming.attack_from_line(ctx, line, None, options.acting_as, is_use)
