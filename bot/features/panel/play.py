"""A character's usual rolls, made with one tap."""

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.games import read_roll
from bot.core.registry import System
from bot.core.table import Character, sheet_of
from bot.features.attacks import play as attacks
from bot.features.macros import play as macros
from bot.features.odds.play import read_any
from bot.features.rolls import play as rolls
from bot.text.terms import Kind
from mechanics.refusal import Refusal


def roll_line(ctx: Attempt, character_id: int, command: System, line: str) -> Result:
    character = _roller(ctx, character_id)
    order = read_roll(line, command, ctx.table.rules, sheet_of(character))
    return rolls.roll_order(ctx, character, order, secret=False)


def roll_macro(ctx: Attempt, character_id: int, name: str) -> Result:
    line, acting_as, secret = rolls.called(ctx, macros.find(ctx, name), None)
    character = names.own(ctx, acting_as) if acting_as else _roller(ctx, character_id)
    order = read_any(line, ctx.table.rules, sheet_of(character))
    return rolls.roll_order(ctx, character, order, secret)


def attacker(ctx: Attempt, character_id: int, name: str) -> Character | None:
    """The character, if the macro is an attack: one with no word left over when read as such."""
    character, line = _roller(ctx, character_id), macros.find(ctx, name)
    if character is None:
        return None
    try:
        phrase = attacks.tried(ctx, character, line)[0].phrase
    except Refusal:
        return None
    names_means = any(term.role not in ("", "luck") for term in phrase.of(Kind.OPTION))
    return character if names_means and not phrase.of(Kind.WORD) else None


def _roller(ctx: Attempt, character_id: int) -> Character | None:
    if not character_id:
        return None
    if character_id not in ctx.table.characters:
        raise Refusal("button-gone")
    return ctx.controlled(ctx.table.characters[character_id].who)
