"""Turn a line into the terms that a macro stores, whether it is typed now or was by a release."""

from contextlib import suppress
from functools import cache

from bot.core import names
from bot.core.context import Context
from bot.core.macros import MAX_LINE, Kind, Macro
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.grammar.grammar import Grammar
from bot.grammar.questions import respellings
from bot.grammar.reader import Match, best_match
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.writing import spell
from bot.reading import attacks
from bot.reading.released_lines import check_read_as_released
from bot.reading.roll_orders import read_roll
from bot.reading.rollers import named_roller, read_in_either_game
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.saved import restored, saved
from bot.reading.table_rolls import TABLE_ROLL
from bot.text.options import for_command, with_option, written_in
from mechanics.refusal import Fix, Refusal


@cache
def macro_grammars() -> dict[str, Grammar]:
    """Return, by name, every grammar whose terms a macro may store."""
    grammars = [TABLE_ROLL, attacks.USE]
    for game in System:
        grammars += roll_grammars(Setting(game))
        # A game may have no attacks.
        with suppress(Refusal):
            grammars.append(attacks.dialect(game).grammar)
    return {grammar.name: grammar for grammar in grammars}


def build_macro(name: str, kind: Kind, reading: Reading) -> Macro:
    """Return the macro of a reading. Its name is its comment, unless it has one after a `#`."""
    comment = reading.comment
    if not reading.line.comment:
        comment = f"{comment} · {name}" if comment else name
    terms, line = saved(reading.terms), reading.line.typed
    return Macro(kind=kind, grammar=reading.grammar, terms=terms, comment=comment, line=line)


def match_attack(ctx: Context, attacker: Character | None, text: str) -> Match:
    """Return how much of a line reads as an attack, or as the use of a thing."""
    grammar = attacks.dialect(ctx.table.rules.kind).grammar
    return best_match(text, grammar, attacks.USE, names=attacks.attack_names(ctx, attacker))


def read_to_save(ctx: Context, text: str, kind: Kind | None) -> tuple[Kind, Reading]:
    """Return a line as a roll, an attack or a use. `kind` is what its command expects, if any.

    A line such as `espada 2d` is an attack, and not a roll with a comment, unless one is expected.
    """
    roller = named_roller(ctx, text)
    attacker = names.find_own(ctx, roller) if roller else ctx.active_character
    if kind in (None, Kind.ROLL):
        attack = match_attack(ctx, attacker, text)
        means = Reading(attack.terms).all("thing", *attacks.dialect(ctx.table.rules.kind).means)
        try:
            reading = read_in_either_game(ctx, text).reading
            if kind or attack.unread or not (means and reading.unread):
                return Kind.ROLL, reading
        except Refusal as refusal:
            if not (means or _is_misspelt_attack(attack, refusal)):
                raise

    reading = attacks.attack_reading(ctx, attacker, Line.of(text), kind is Kind.USE)
    return Kind.USE if "thing" in reading else Kind.ATTACK, reading


def _is_misspelt_attack(attack: Match, as_roll: Refusal) -> bool:
    """Say whether a near spelling makes an attack of a line, as of `escopta`, and none a roll."""
    is_misspelt_roll = any(isinstance(fix, Fix) and fix.kind == "spelling" for fix in as_roll.fixes)
    return not is_misspelt_roll and any(respellings(attack, attack.unread))


def load_macro(ctx: Context, name: str, kind: Kind | None) -> Macro:
    """Return one of the actor's macros. One that was kept as typed is read now, or asked about."""
    line = ctx.actor.macros[name]
    if isinstance(line, Macro):
        return line
    try:
        kind, reading = read_to_save(ctx, line, kind)
        check_read_as_released(reading, ctx.table.rules.kind)
    except Refusal as problem:
        fixes = [for_command(fix_for_saving(name, fix), "macro guardar") for fix in problem.fixes]
        raise Refusal("macro-unread", name=name, line=line, problem=problem, fixes=fixes) from None
    return build_macro(name, kind, reading)


def fix_for_saving(name: str, fix: str) -> str:
    """Return a corrected line as the options that `/macro guardar` takes to save it."""
    line = written_in(fix)
    return with_option(Fix(name, line.kind or "line", line.word or line), "tirada", line)


def upgrade_macro(name: str, line: str, rules: Rules) -> Macro | str:
    """Return a release's macro as its terms if it is plainly a roll, or else as it was typed."""
    with suppress(Refusal):
        reading, _ = read_roll(line, Setting.of(System.D6, rules, None))
        check_read_as_released(reading, rules.kind)
        # Whether `magia 2d` is a roll or an attack depends on the command that calls it.
        attack = attacks.dialect(rules.kind)
        may_attack = Reading(best_match(line, attack.grammar).terms).all(*attack.means)
        if not (reading.unread or may_attack):
            return build_macro(name, Kind.ROLL, reading)
    return line


def is_sound_macro(macro: Macro | str) -> bool:
    """Return whether a macro that comes from a file can be written out as a line."""
    if isinstance(macro, str):
        return len(macro) <= MAX_LINE
    try:
        grammar = macro_grammars()[macro.grammar]
        text = spell(grammar, restored(macro.terms, grammar).terms, {}, quoted=True)
    except (LookupError, TypeError, ValueError, AssertionError):
        return False
    return len(macro.line) <= MAX_LINE and max(len(text), len(macro.comment)) <= 2 * MAX_LINE
