"""The free attack that bringing a foe down may give, such as D6's Remate."""

from bot.core.game_parts import Combat
from bot.core.games import game_of
from bot.core.table import Who
from bot.core.view import View
from bot.features.resources.effects.proposals import Proposal


def follow_up_attacker(view: View, event: Proposal) -> Who | None:
    """Return the attacker, if the card of their attack is to offer them a free one."""
    who = event.attacker
    # The button would give away an NPC's dote.
    if who is None or not view.can_see_sheet(who):
        return None

    table, _, action = view.truth
    attacker = table.characters.get(who.id)
    if attacker is None or attacker.sheet.is_down or action.is_undone:
        return None
    applied = action.event_as(Proposal).applied
    has_downed = any(each.is_downed(attacker.sheet.health_pool) for each in applied)
    game = game_of(table.rules)
    is_earned = has_downed and isinstance(game, Combat) and game.may_follow_up(table, attacker)
    return who if is_earned else None
