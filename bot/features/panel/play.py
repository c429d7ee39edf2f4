"""A character's usual rolls, made with one tap."""

from bot.core import names
from bot.core.combat import Use
from bot.core.context import Attempt, Context, Result
from bot.core.games import read_roll
from bot.core.registry import System
from bot.core.table import Character, sheet_of
from bot.features.attacks import orders
from bot.features.macros import play as macros
from bot.features.odds.play import read_any
from bot.features.rolls import play as rolls
from bot.text.options import split_names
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


def attacker(ctx: Context, character_id: int, name: str) -> Character | None:
    """The character, if the macro is an attack: one with no word left over when read as such."""
    line, named = split_names(ctx.actor.macros[macros.find(ctx, name)])
    character = names.own(ctx, named["como"]) if "como" in named else _roller(ctx, character_id)
    if character is None:
        return None
    try:
        order, _ = orders.tried(ctx, character, line)
    except Refusal:
        return None
    names_means = any(term.role not in ("", "luck") for term in order.phrase.of(Kind.OPTION))
    is_attack = (names_means or isinstance(order.intent, Use)) and not order.phrase.of(Kind.WORD)
    return character if is_attack else None


def _roller(ctx: Context, character_id: int) -> Character | None:
    return own(ctx, character_id) if character_id else None


def own(ctx: Context, character_id: int) -> Character:
    return ctx.controlled(names.of_button(ctx, character_id).who)
