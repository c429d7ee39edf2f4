"""Who acts when nobody is named, and whom they may mean."""

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character, Table
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD


def on_turn(table: Table, fight: Fight | None) -> Character | None:
    character = table.characters.get(fight.turn) if fight else None
    return None if character is None or character.is_retired else character


def fighter(ctx: Context, name: str | None) -> Character:
    """The one named, the actor's own combatant on its turn, or their active one."""
    character = on_turn(ctx.table, ctx.fight) if name is None else None
    is_gms = character is not None and character.owner is None and ctx.is_gm
    if character and (is_gms or character.owner == ctx.actor.id):
        return character
    return names.own(ctx, name)


def at_the_card(ctx: Context) -> Character:
    """Whom a button of the fight's card acts for. For the GM, that is whoever has the turn."""
    current = on_turn(ctx.table, ctx.fight)
    return current if current and ctx.controls(current) else names.own(ctx)


def require_standing(character: Character) -> None:
    if DEAD in character.sheet.conditions:
        raise Refusal("is-dead", name=character.name, game=character.sheet.kind)
    if character.sheet.is_down:
        raise Refusal("is-down", name=character.name, game=character.sheet.kind)


def targets(ctx: Context, attacker: Character, is_friendly: bool = False) -> list[Character]:
    """Whom to offer: for a blow, foes first and the fallen last; for help, friends first."""
    fighting = ctx.table.combatants(fight) if (fight := ctx.fight) else []
    known = [c for c in names.known(ctx) if not c.is_absent]
    known = fighting or [c for c in known if not ctx.scene or ctx.scene in c.scenes or c.is_hidden]
    return sorted(
        [character for character in known if is_friendly or character.id != attacker.id],
        key=lambda c: (
            c.sheet.is_down and not is_friendly,
            c.sides_with(attacker) != is_friendly,
        ),
    )
