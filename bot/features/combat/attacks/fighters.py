"""Decide who acts in combat when nobody is named, and which targets to offer them."""

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character, Table
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD


def current_combatant(table: Table, fight: Fight | None) -> Character | None:
    """Return the combatant whose turn it is, unless they have left play."""
    character = table.characters.get(fight.turn) if fight else None
    return None if character is None or character.is_retired else character


def acting_character(ctx: Context, name: str | None) -> Character:
    """Return the one named, the actor's own combatant on its turn, or their active character."""
    current = current_combatant(ctx.table, ctx.fight) if name is None else None
    if current and (current.owner == ctx.actor.id or (current.owner is None and ctx.is_gm)):
        return current
    return names.find_own(ctx, name)


def acting_from_board(ctx: Context) -> Character:
    """Return whom a button of the board acts for. For the GM, that is whoever has the turn."""
    current = current_combatant(ctx.table, ctx.fight)
    return current if current and ctx.controls(current) else names.find_own(ctx)


def require_standing(character: Character) -> None:
    """Refuse an action of someone who is dead or down."""
    if DEAD in character.sheet.conditions:
        raise Refusal("is-dead", name=character.name, game=character.sheet.kind)
    if character.sheet.is_down:
        raise Refusal("is-down", name=character.name, game=character.sheet.kind)


def targets_to_offer(
    ctx: Context, attacker: Character, is_friendly: bool = False
) -> list[Character]:
    """Return whom to offer: for an attack, foes first and the fallen last; for help, friends."""
    fighting = ctx.table.combatants(ctx.fight) if ctx.fight else []
    candidates = fighting or [
        each
        for each in names.known_characters(ctx)
        if not each.is_absent and (not ctx.scene or ctx.scene in each.scenes or each.is_hidden)
    ]
    return sorted(
        [character for character in candidates if is_friendly or character.id != attacker.id],
        key=lambda c: (
            c.sheet.is_down and not is_friendly,
            c.sides_with(attacker) != is_friendly,
        ),
    )
