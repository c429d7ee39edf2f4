"""Read what `/probabilidad` is asked about: a roll, an attack, or something of one game's."""

from contextlib import suppress

from bot.core.context import Context
from bot.core.macros import Kind
from bot.core.registry import System
from bot.features.combat.attacks.aiming import expand_macro
from bot.features.combat.attacks.reading import read_attack
from bot.features.dice.rolls import play as rolls
from bot.features.reference.odds import play as odds
from bot.reading.finding_rolls import ATTACKS, split_command
from bot.reading.macros import expand_roll_macro
from bot.reading.rollers import read_in_either_game
from bot.reading.rolls import dialect
from mechanics.odds import MAX_STEPS, Question
from mechanics.refusal import Refusal


def read_odds_question(
    ctx: Context | None, text: str, acting_as: str | None, target: str | None = None
) -> Question:
    """Return a line's question. It reads only the actor's own sheets, so it tells no secret."""
    for system in System:
        if own_question := dialect(system).question(ctx, text, acting_as):
            return own_question
    question = _read_question(ctx, text, acting_as, target)
    if question.steps > MAX_STEPS:
        raise Refusal("odds-too-costly")
    return question


def _read_question(
    ctx: Context | None, text: str, acting_as: str | None, target: str | None
) -> Question:
    """Return the question about a roll or, if the line is no roll but an attack, about that."""
    command, rest = split_command(text)
    if ctx and (target or command in ATTACKS):
        return _read_attack_question(ctx, rest, acting_as, target)
    try:
        line, kind = expand_roll_macro(ctx, text)
        if ctx and kind in (Kind.ATTACK, Kind.USE):
            return _read_attack_question(ctx, text, acting_as, None)
        roll = read_in_either_game(ctx, line, acting_as)
    except Refusal:
        if ctx:
            with suppress(Refusal):
                return _read_attack_question(ctx, text, acting_as, None)
        raise
    return odds.roll_question(roll.order, roll.planned(ctx), roll.roller)


def _read_attack_question(
    ctx: Context, text: str, acting_as: str | None, target: str | None
) -> Question:
    line = expand_macro(ctx, rolls.find_roller(ctx, acting_as), text).line
    typed = read_attack(ctx, line, target, acting_as)
    order = typed.order
    if not (order.targets or typed.names_means):
        raise Refusal("which-attack")
    # The odds use a target's numbers only if the actor may read its sheet.
    known = [character for character in order.targets[:1] if ctx.controls(character)]
    name = order.targets[0].name if order.targets else ""
    strike = typed.strike(ctx, known)
    return odds.attack_question(strike, order.stake, name, known)
