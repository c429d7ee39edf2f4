"""The free attack that bringing a foe down may give, whatever brought them down."""

from collections.abc import Iterable

from bot.core.context import Attempt
from bot.core.games import game_of
from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.resources.effects.play import AppliedEffect


def crediting(ctx: Attempt, attacker: Who | None, felts: Iterable[AppliedEffect]) -> Table:
    """Return the table with the attacker credited for each foe that these hits brought down."""
    character = ctx.table.characters.get(attacker.id) if attacker else None
    if character and (foes := sum(each.is_downed for each in felts)):
        return ctx.table.with_characters(
            ctx.game.require_combat().after_downing(ctx, character, foes)
        )
    return ctx.table


def offered_to(view: View) -> Who | None:
    """Return the attacker, if their attack's card offers them a free one."""
    table, _, action = view.truth
    blow = action.event.blow
    if action.is_undone or not (blow and blow.has_downed and blow.attacker):
        return None
    character = table.characters.get(blow.attacker.id)
    if character is None or character.sheet.is_down or not view.can_see_sheet(blow.attacker):
        return None
    return (
        blow.attacker
        if game_of(table.rules).require_combat().may_follow_up(table, character)
        else None
    )
