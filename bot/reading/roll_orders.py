"""Read a roll's line into its order, whatever the command and the game."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache

from bot.core.orders import RollOrder
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.reader import NO_NAMES, best_match, reading_of
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.reading.habits import check_advantage, check_shorthand, roll_line
from bot.reading.rolls import RollDialect, Setting, dialect, is_damage_label, roll_grammars
from bot.reading.secrecy import prose_line
from mechanics.refusal import Refusal


def read_roll(
    text: str,
    setting: Setting,
    names: Names = NO_NAMES,
    given: Collection[str] = (),
    more: tuple[Slot, ...] = (),
) -> tuple[Reading, RollOrder]:
    """Return a roll's reading and its order, or raise the question that its line calls for.

    `more` are the slots that a command adds to those of a roll.
    """
    # Most lines name nobody, and so mean the same at any table. In one that may have targets or
    # an effect, even a misspelt name counts.
    if more:
        return _read(text, setting, given, more, names)
    try:
        reading, order = _read_without_names(text, setting, tuple(given))
    except Refusal:
        if not _has_name(prose_line(text), names):
            raise
    else:
        if not (reading.unread and _has_name(reading.line, names)):
            return reading, order
    return _read(text, setting, given, more, names)


def _has_name(line: Line, names: Names) -> bool:
    return any(vocabulary.search(line.tokens) for vocabulary in names.values())


def _read(
    text: str,
    setting: Setting,
    given: Collection[str],
    more: tuple[Slot, ...],
    names: Names = NO_NAMES,
) -> tuple[Reading, RollOrder]:
    line = roll_line(text)
    if not line.tokens:
        raise Refusal("nothing-to-roll")
    check_shorthand(line)

    grammars: Sequence[Grammar] = roll_grammars(setting, more)
    if is_damage_label(line.comment):
        # `2d+1 # daño` is a sum, though `2d+1` may be a check.
        grammars = sorted(grammars, key=lambda grammar: "dice" not in grammar.by_name)

    match = best_match(line, *grammars, names={**setting.names, **names})
    if not match.whole:
        _dialect_of(match.scan.grammar.name).check_incomplete(match.terms)
    check_advantage(Reading(match.terms, line=line))
    reading = reading_of(match, given)
    return reading, _order_of(reading, setting)


# People roll the same few lines all night.
_read_once = lru_cache(maxsize=2048)(_read)


def _read_without_names(
    text: str, setting: Setting, given: tuple[str, ...]
) -> tuple[Reading, RollOrder]:
    """Return what `_read` does, without scanning again a roll that has only another comment."""
    if "#" in text and (line := roll_line(text)).comment and not is_damage_label(line.comment):
        # A refusal is raised below, with the comment in its fixes.
        with suppress(Refusal):
            known, _ = _read_once(line.text(0, len(line.tokens)), setting, given, ())
            if not (known.unread or known.comment):
                reading = Reading(known.terms, line.comment, known.grammar, line)
                return reading, _order_of(reading, setting)
    return _read_once(text, setting, given, ())


def _order_of(reading: Reading, setting: Setting) -> RollOrder:
    """Return the order that a reading of a roll stands for."""
    game = _dialect_of(reading.grammar)
    comment = reading.comment
    if damage := reading.one("damage"):
        # The word is shown with the comment, which it may have begun: `daño de fuego`.
        begins_comment = reading.unread and reading.unread[0] == damage.end
        between = " " if begins_comment and comment[:1].isalpha() else " · "
        comment = between.join(filter(None, [reading.text(damage), comment]))

    luck = reading.one("luck")
    line = reading.replacing(luck) if luck else reading.line.typed
    intent = game.intent(reading, setting)
    return RollOrder(intent, game.stake(reading), comment, "secret" in reading, line)


def _dialect_of(grammar_name: str) -> RollDialect:
    return dialect(grammar_name.partition(".")[0])
