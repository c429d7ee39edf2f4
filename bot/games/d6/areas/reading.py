"""Read a line of `/area`: `dinamita x3`, `disparo automático`."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.groups import Aim
from bot.core.orders import AttackOrder
from bot.core.table import Character
from bot.features.combat.attacks.fighters import acting_character
from bot.features.combat.attacks.reading import actor_of, read_order
from bot.games.d6.reading.attacks import ATTACK
from bot.grammar.reader import find_terms
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.reading.targets import targets_of
from mechanics.d6.gear import Weapon
from mechanics.d6.rules import D6Rules


def read_area(
    ctx: Context, text: str, listed: str, actor: str | None
) -> tuple[Reading, Character | None, AttackOrder]:
    """Return a line's reading, its attacker and its order. The GM's explosion needs no thrower."""
    ctx.rules_of(D6Rules)
    line = Line.of(text)
    actor = actor_of(ctx, line, actor)
    attacker = (
        None if ctx.is_gm and not actor and not _names_fire(line) else acting_character(ctx, actor)
    )
    reading, order = read_order(ctx, attacker, line, has_targets=True, is_area=True)
    aimed = targets_of(ctx, reading, listed, Aim(attacker, is_area=True))
    return reading, attacker, replace(order, targets=aimed)


def _names_fire(line: Line) -> bool:
    """Return whether a line names automatic fire, or the weapon that has it."""
    terms = find_terms(line, ATTACK)
    return any(term.slot == "spray" or term.code == Weapon.MACHINE_GUN for term in terms)
