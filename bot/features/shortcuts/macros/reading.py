"""Read the line that `/macro guardar` saves: a roll, an attack, a use or a table."""

from dataclasses import replace
from functools import partial

from bot.core.context import Attempt, Context, Result
from bot.core.macros import Kind, Macro
from bot.core.table import sheet_of
from bot.features.combat.attacks.reading import read_attack
from bot.features.shortcuts.macros import play as macros
from bot.reading.macros import called, checked_name, macro_of, read_to_save, saving
from bot.reading.rolls import Setting
from bot.reading.several import split_command
from bot.reading.table_rolls import read_table_roll
from bot.text.line import tidy
from mechanics.refusal import mending

_KINDS = {"atacar": Kind.ATTACK, "usar": Kind.USE, "tirar": Kind.ROLL, "chequeo": Kind.ROLL}


def save(ctx: Attempt, text: str, line: str) -> Result:
    """Save a line under the name that `text` gives."""
    name = checked_name(text, Setting.at(ctx.table.rules, sheet_of(ctx.active_character)))
    with mending(partial(saving, name)):
        macro = read_macro(ctx, name, line)
    return macros.save(ctx, name, macro)


def read_macro(ctx: Context, name: str, text: str) -> Macro:
    """Return the macro that a line makes. Another macro that it calls is written out for good."""
    word, rest = split_command(text)
    line, kind = called(ctx, rest)
    if table := read_table_roll(ctx, line):
        return macro_of(name, Kind.TABLE, table)
    lead = tidy(text).removesuffix(tidy(rest))
    with mending(lambda fix: lead + fix):
        kind, reading = read_to_save(ctx, line, kind or _KINDS.get(word or ""))
        if kind is not Kind.ROLL:
            # It may be saved with no target, but not with what no attack can do.
            read_attack(ctx, line, is_use=kind is Kind.USE)
    return replace(macro_of(name, kind, reading), line=lead + reading.line.typed)
