"""Save a line as a macro's terms, and write those out in the line that calls it.

With `trepar` saved as `fis atl dif 7`, `trepar +1 dif 9` becomes `fis atl +1 dif 9 # trepar`.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.core import names
from bot.core.context import Context
from bot.core.macros import MAX_LINE, Kind, Macro
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.grammar.comments import unclear_edge, unread_runs
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known
from bot.grammar.reader import Match, best_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD, Line, Span
from bot.grammar.vocabulary import Vocabulary
from bot.grammar.writing import spell, spell_term
from bot.reading import attacks
from bot.reading.released_lines import doubtful_span
from bot.reading.rollers import named_roller, read_in_either_game
from bot.reading.rolls import Setting, is_spelt_out, read_roll, roll_grammars
from bot.reading.saved import restored, saved
from bot.reading.table_rolls import TABLE_ROLL
from bot.reading.targets import target_names
from bot.text.line import fold, key, tidy
from bot.text.options import for_command, with_option, written_in
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

MAX_NAME = 32

# The slots that say what is rolled. A line that fills one itself is calling no macro.
_SUBJECTS = ("dice", "attribute", "save")
_WEAPONS = ("arm", "weapon", "explosive", "school", "hold", "thing")
_NAMES_NO_ROLL = ("no-dice", "which-check")
# The parts of a sum, which are scaled together.
_ADDENDS = ("leading-score", "dice", "added-score", "short-score", "more-dice", "bonus")


class Called(NamedTuple):
    """A line with its macro written out. `kind` is None if it calls none."""

    line: str
    kind: Kind | None = None


def checked_name(text: str, setting: Setting) -> str:
    """Return a macro's name, or refuse one that a roll could be taken for."""
    name = tidy(text)
    if not name.replace(" ", "").isalpha() or len(name) > MAX_NAME:
        raise Refusal("macro-name", limit=MAX_NAME)
    line = Line.of(name)
    is_read = key(name) in word_set("macro.reserved") or line.tokens[0].kind != WORD
    for grammar in roll_grammars(Setting(System.FANTASIA)) + roll_grammars(setting):
        match = best_match(line, grammar, names=setting.names)
        is_own = any(grammar.by_name[term.slot].is_offered for term in match.terms)
        is_read = is_read or (is_own and not unread_runs(match.scan, match.stretch))
    if is_read:
        raise Refusal("macro-name-reserved", name=name)
    return name


def macro_of(name: str, kind: Kind, reading: Reading) -> Macro:
    """Return the macro that a reading makes."""
    comment = " · ".join(filter(None, [reading.comment, "" if reading.line.comment else name]))
    terms, line = saved(reading.terms), reading.line.typed
    return Macro(kind=kind, grammar=reading.grammar, terms=terms, comment=comment, line=line)


def read_to_save(ctx: Context, text: str, kind: Kind | None = None) -> tuple[Kind, Reading]:
    """Return a line as `kind`. With none, as a roll unless an attack leaves fewer words unread."""
    if kind in (Kind.ATTACK, Kind.USE):
        return _as_attack(ctx, text, kind is Kind.USE)
    try:
        reading = read_in_either_game(ctx, text).reading
    except Refusal as refusal:
        if not _means_in(ctx, _attacker(ctx, text), Line.of(text)):
            if refusal.reason in _NAMES_NO_ROLL:
                _check_slip_of_attack(ctx, text)
            raise
        return _as_attack(ctx, text, False)
    if reading.unread and kind is None:
        with suppress(Refusal):
            found = _as_attack(ctx, text, False)
            if not found[1].unread:
                return found
    return Kind.ROLL, reading


def _check_slip_of_attack(ctx: Context, text: str) -> None:
    """Ask about a line that is no roll, and is one slip away from an attack."""
    try:
        _as_attack(ctx, text, False)
    except Refusal as refusal:
        if refusal.reason == "near-word":
            raise


def _attacker(ctx: Context, text: str) -> Character | None:
    name = named_roller(ctx, text)
    return ctx.active_character if name is None else names.own(ctx, name)


def _as_attack(ctx: Context, text: str, is_use: bool) -> tuple[Kind, Reading]:
    reading = attacks.attack_reading(ctx, _attacker(ctx, text), Line.of(text), is_use)
    return Kind.USE if reading.grammar == attacks.USE.name else Kind.ATTACK, reading


def _means_in(ctx: Context, attacker: Character | None, line: Line) -> list[Term]:
    """Return the terms of a line that say what it attacks with, or uses."""
    dialect = attacks.dialect(ctx.table.rules.kind)
    known = attacks.attack_names(ctx, attacker)
    terms = best_match(line, dialect.grammar, attacks.USE, names=known).terms
    return [term for term in terms if term.slot in (*dialect.means, "thing")]


def _is_outside(term: Term, span: Span) -> bool:
    return term.end <= span[0] or term.start >= span[1]


def upgraded_macro(name: str, line: str, rules: Rules) -> Macro | str:
    """Return an earlier version's macro as its terms, or as it is unless it is plainly a roll."""
    with suppress(Refusal):
        reading = read_roll(line, Setting.of(System.D6, rules, None))[0]
        _check_read_as_before(reading, rules)
        dialect = attacks.dialect(rules.kind)
        # What `magia 2d` is depends on the command that calls it.
        may_attack = any(t.slot in dialect.means for t in best_match(line, dialect.grammar).terms)
        if not (reading.unread or may_attack):
            return macro_of(name, Kind.ROLL, reading)
    return line


def is_sound_macro(macro: Macro | str) -> bool:
    """Say whether a macro that comes from a file can be written out as a line."""
    if isinstance(macro, str):
        return len(macro) <= MAX_LINE
    try:
        grammar = grammar_of(macro)
        text = spell(grammar, restored(macro.terms, grammar).terms, {}, quoted=True)
    except (LookupError, TypeError, ValueError, AssertionError):
        return False
    return len(macro.line) <= MAX_LINE and max(len(text), len(macro.comment)) <= 2 * MAX_LINE


def _usable(ctx: Context, name: str, kind: Kind | None) -> Macro:
    """Return one of the actor's macros. One that is kept as typed is read now, as `kind` first."""
    line = ctx.actor.macros[name]
    if isinstance(line, Macro):
        return line
    try:
        kind, reading = read_to_save(ctx, line, kind)
        _check_read_as_before(reading, ctx.table.rules)
    except Refusal as problem:
        fixes = [for_command(saving(name, fix), "macro guardar") for fix in problem.fixes]
        raise Refusal("macro-unread", name=name, line=line, problem=problem, fixes=fixes) from None
    return macro_of(name, kind, reading)


def _check_read_as_before(reading: Reading, rules: Rules) -> None:
    """Ask about a line that an earlier version may have read in another way."""
    if not (span := doubtful_span(reading, rules.kind)):
        return
    line, (start, end), text = reading.line, span, reading.line.text(*span)
    fixes = [Fix(line.typed, "with", text)]
    if reading.unread and start in range(*reading.unread):
        fixes, (start, end) = [], reading.unread
    elif reading.unread and reading.unread[0] == end:
        end = reading.unread[1]
    fixes.append(Fix(line.commenting(start, end), "comment"))
    raise Refusal("term-or-comment", text=text, fixes=fixes)


def saving(name: str, fix: str) -> str:
    """Return a corrected line as what `/macro guardar` takes to save it under a name."""
    line = written_in(fix)
    return with_option(Fix(name, line.kind or "line", line.word or line), "tirada", line)


def called(ctx: Context | None, text: str) -> Called:
    """Return a roll's line with the macro that it calls written out."""
    named = _named(ctx, text)
    if ctx is None or named is None:
        return Called(text)
    line, name, span = named
    is_other = _is_other_roll(ctx, line, span)
    try:
        macro = _usable(ctx, name, Kind.ROLL)
    except Refusal:
        if is_other:
            return Called(text)
        raise
    return _call(ctx, macro, named, may_be_comment=is_other) or Called(text)


def called_in_attack(
    ctx: Context, text: str, attacker: Character | None, usual: Sequence[str]
) -> Called:
    """Return an attack's line in the same way. No macro hides one of the `usual` attacks."""
    named = _named(ctx, text)
    if named is None:
        return Called(text)
    line, name, span = named
    is_hidden = any(f"{key(each)} ".startswith(f"{key(name)} ") for each in usual)
    own = [t for t in _means_in(ctx, attacker, line) if t.slot in _WEAPONS and _is_outside(t, span)]
    if is_hidden or own:
        return Called(text)
    return _call(ctx, _usable(ctx, name, Kind.ATTACK), named, False) or Called(text)


def _named(ctx: Context | None, text: str) -> tuple[Line, str, Span] | None:
    """Return a line with the first of the actor's macros that it names, and where."""
    if ctx is None or not names_any(ctx.actor.macros, text):
        return None
    line = Line.of(text)
    found = macro_names(ctx.actor.macros).search(line.tokens)
    return (line, str(found[0]), found[1]) if found else None


def _call(
    ctx: Context, macro: Macro, named: tuple[Line, str, Span], may_be_comment: bool
) -> Called | None:
    """Return the line that a call stands for, or None if the name is only in its comment."""
    line, name, span = named
    grammar, known = grammar_of(macro), {**target_names(ctx), "macro": macro_names([name])}
    match = best_match(line, _calling(grammar), names=known)
    if span[0] and line.tokens[span[0] - 1].text in word_set("macro.operators"):
        raise Refusal("macro-goes-first", name=name)
    if not match.whole or (may_be_comment and unread_runs(match.scan, match.stretch)):
        return None
    _check_outside_sentence(match)
    return Called(_written_out(macro, grammar, match), macro.kind)


def kind_of(ctx: Context, name: str) -> Kind:
    """Return what a macro does when its name is all that is known."""
    return _usable(ctx, name, None).kind


def names_any(macros: Iterable[str], text: str) -> bool:
    """Say whether a text may name one of these macros, at less cost than reading it."""
    return any(key(name) in " ".join(fold(text).split()) for name in macros)


def macro_names(macros: Iterable[str]) -> Vocabulary:
    return Vocabulary(lambda: [(name, name) for name in macros], has_plurals=False)


def grammar_of(macro: Macro) -> Grammar:
    """Return the grammar that a macro's terms belong to."""
    return _grammars()[macro.grammar]


@cache
def _grammars() -> dict[str, Grammar]:
    rolls = [grammar for game in System for grammar in roll_grammars(Setting(game))]
    others = [TABLE_ROLL, attacks.USE, *(attacks.dialect(game).grammar for game in System)]
    return {grammar.name: grammar for grammar in rolls + others}


@cache
def _calling(grammar: Grammar) -> Grammar:
    """Return the grammar of a call: the macro's name, and what may be changed in it."""
    slots = [Slot("macro.macro", subject=True)]
    if "dice" in grammar.by_name:
        slots += [Slot("macro.repeat", opens=True), Slot("macro.scale", after="macro")]
    for slot in grammar.slots:
        is_own = slot.name in (*_SUBJECTS, "table") or slot.name.startswith("lone-")
        if not (is_own or slot.opens):
            after = "" if slot.after in _SUBJECTS else slot.after
            slots.append(replace(slot, subject=False, needs="", after=after))
    holes = {**grammar.holes, "macro": Known("macro")}
    return replace(grammar, name=f"{grammar.name}.call", slots=slots, holes=holes, is_action=True)


def _is_other_roll(ctx: Context, line: Line, name: Span) -> bool:
    """Say whether a line is a roll of its own, as `1d20 espada` and `sigilo agi gd9` are."""
    match = best_match(line, *roll_grammars(Setting.of(System.D6, ctx.table.rules, None)))
    if any(term.start <= name[0] < term.end for term in match.terms if term.slot == "dice"):
        return True
    subjects = [t for t in match.terms if t.slot in _SUBJECTS and _is_outside(t, name)]
    if len(match.terms) == 1 and subjects and subjects[0].slot != "dice":
        return not is_spelt_out(match, subjects[0])
    # Dice that follow it are added to it.
    return any(term.slot != "dice" or term.start < name[0] for term in subjects)


def _check_outside_sentence(match: Match) -> None:
    """Ask about a name that may only end a sentence, as in `avanzo con sigilo`."""
    for run in unread_runs(match.scan, match.stretch):
        if unclear_edge(match.scan, run, match.stretch, match.terms):
            reading_of(match)


def _written_out(macro: Macro, grammar: Grammar, match: Match) -> str:
    """Return a call's line with the macro's terms in place of its name. Typed ones go first."""
    line, typed = match.scan.line, Reading(match.terms, line=match.scan.line)
    changes = [term for term in typed.terms if term.slot in grammar.by_name]
    kept = [
        t for t in restored(macro.terms, grammar).terms if not _is_replaced(t, grammar, changes)
    ]
    parts = [(term.slot, spell_term(grammar, term, {}, quoted=True)) for term in kept]
    if "repeat" in typed or "scale" in typed:
        parts = _multiplied(parts, typed)
    parts += [(term.slot, typed.text(term)) for term in changes]
    order = list(grammar.by_name)
    text = " ".join(text for _, text in sorted(parts, key=lambda part: order.index(part[0])))
    # The marks keep a saved «con» or «fue» from joining the words beside it.
    start, end = match.terms[0].start if match.stretch.start else 0, match.stretch.end
    text = f"{'· ' if start else ''}{text}{' ·' if end < len(line.tokens) else ''}"
    comment = f"{macro.comment} ·" if line.comment else macro.comment
    return line.edited([((start, end), text)], comment)


def _is_replaced(term: Term, grammar: Grammar, changes: Sequence[Term]) -> bool:
    """Say whether a typed term answers what a saved one does."""
    slot = grammar.by_name[term.slot]
    for other in [grammar.by_name[change.slot] for change in changes]:
        is_same = slot is other and not slot.many
        if is_same or other.name in slot.rivals or slot.name in other.rivals:
            return True
    return False


def _multiplied(parts: list[tuple[str, str]], typed: Reading) -> list[tuple[str, str]]:
    """Return a sum's parts with a call's own number of repeats, and scaled as a whole."""
    dice = " ".join(text for slot, text in parts if slot in _ADDENDS)
    repeat = ""
    count, times, rest = dice.replace("×", "x", 1).partition("x")
    if times and count.strip().isdecimal():
        repeat, dice = f"{count}x", rest.strip()
    if term := typed.one("repeat"):
        repeat = typed.text(term)
    if term := typed.one("scale"):
        # Apart, the dice parser asks whether `x2` doubles or repeats.
        dice = f"({dice}) {typed.text(term)}"
    return [("dice", f"{repeat} {dice}".strip()), *(p for p in parts if p[0] not in _ADDENDS)]
