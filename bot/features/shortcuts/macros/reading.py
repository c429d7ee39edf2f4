"""Read the name and the line that `/macro guardar` saves: a roll, an attack, a use or a table."""

from dataclasses import replace
from functools import partial

from bot.core.context import Attempt, Context, Result
from bot.core.macros import Kind, Macro
from bot.core.registry import System
from bot.core.table import sheet_of
from bot.features.combat.attacks.reading import read_attack
from bot.features.shortcuts.macros import play
from bot.grammar.reader import best_match
from bot.grammar.tokens import has_dice
from bot.reading.finding_rolls import split_command
from bot.reading.macros import expand_roll_macro
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.saved_macros import build_macro, fix_for_saving, read_to_save
from bot.reading.table_rolls import read_table_roll
from bot.text.line import key, tidy
from bot.text.words import word_set
from mechanics.refusal import Refusal, rewriting_fixes

MAX_NAME = 32
_KINDS = {"atacar": Kind.ATTACK, "usar": Kind.USE, "tirar": Kind.ROLL, "chequeo": Kind.ROLL}


def save(ctx: Attempt, name: str, line: str) -> Result:
    """Save a line as one of the actor's macros."""
    name = read_macro_name(name, Setting.at(ctx.table.rules, sheet_of(ctx.active_character)))
    with rewriting_fixes(partial(fix_for_saving, name)):
        macro = read_macro(ctx, name, line)
    return play.save(ctx, name, macro)


def read_macro_name(text: str, setting: Setting) -> str:
    """Return a macro's name, or refuse one that a roll could be taken for, such as `agilidad`."""
    name = tidy(text)
    if not name.replace(" ", "").isalpha() or len(name) > MAX_NAME:
        raise Refusal("macro-name", limit=MAX_NAME)
    if key(name) in word_set("macro.reserved") or has_dice(name):
        raise Refusal("macro-name-reserved", name=name)

    for grammar in roll_grammars(Setting(System.FANTASIA)) + roll_grammars(setting):
        match = best_match(name, grammar, names=setting.names)
        if not match.unread and any(grammar.by_name[t.slot].is_offered for t in match.terms):
            raise Refusal("macro-name-reserved", name=name)
    return name


def read_macro(ctx: Context, name: str, text: str) -> Macro:
    """Return the macro that a line makes. Another macro that it calls is written out for good."""
    command, rest = split_command(text)
    line, kind = expand_roll_macro(ctx, rest)
    if table := read_table_roll(ctx, line):
        return build_macro(name, Kind.TABLE, table)

    command_word = tidy(text).removesuffix(tidy(rest))
    with rewriting_fixes(lambda fix: command_word + fix):
        kind, reading = read_to_save(ctx, line, kind or _KINDS.get(command or ""))
        if kind is not Kind.ROLL:
            # It may be saved with no target, but not with what no attack can do.
            read_attack(ctx, line, is_use=kind is Kind.USE)
    return replace(build_macro(name, kind, reading), line=command_word + reading.line.typed)
