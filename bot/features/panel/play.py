"""A character's usual rolls, made with one tap."""

from functools import singledispatch

from bot.core import combat as arms
from bot.core.context import Attempt, Result
from bot.core.games import System
from bot.core.table import Character
from bot.features.macros import play as macros
from bot.features.odds.play import read_any
from bot.features.rolls import play as rolls
from bot.text.terms import Kind
from mechanics.d6 import scores as d6
from mechanics.d6.sheet import D6Sheet
from mechanics.fantasia import scores as fantasia
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet


@singledispatch
def usual_scores(sheet: BaseSheet) -> tuple[str, ...]:
    """The scores that are rolled on their own."""
    raise NotImplementedError(type(sheet))


@usual_scores.register
def _(sheet: D6Sheet) -> tuple[str, ...]:
    return (*d6.ATTRIBUTES, *d6.SAVES, d6.INITIATIVE)


@usual_scores.register
def _(sheet: FantasiaSheet) -> tuple[str, ...]:
    return tuple(code for code in fantasia.ROLLED if code != fantasia.INITIATIVE)


def roll_line(ctx: Attempt, character_id: int, command: System, line: str) -> Result:
    return rolls.roll_as(ctx, _roller(ctx, character_id), line, command, secret=False)


def roll_macro(ctx: Attempt, character_id: int, name: str) -> Result:
    character, line = _roller(ctx, character_id), ctx.expanded(macros.find(ctx, name))
    command, order = read_any(line, ctx.table.rules, character.sheet if character else None)
    return rolls.roll_order(ctx, character, order, command)


def attacker(ctx: Attempt, character_id: int, name: str) -> Character | None:
    """The character, if the macro is an attack: one with no word left over when read as such."""
    character, line = _roller(ctx, character_id), ctx.expanded(macros.find(ctx, name))
    if character is None:
        return None
    try:
        phrase = arms.ready(ctx.table.rules, ctx, character, None, line).order.phrase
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
