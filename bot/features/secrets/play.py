"""Letting the table see what was secret."""

from dataclasses import dataclass

from bot.core.context import Deed, Turn
from bot.core.journal import Event, Secrecy
from bot.core.secrets import Sight, appearing, sight
from mechanics.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Revealed(Event, kind="revealed"):
    discloses = Secrecy.OPEN


def reveal(turn: Turn) -> Deed:
    """Whoever sees all of a secret may tell it."""
    action = turn.action.parent or turn.action
    subjects = action.event_as(Event).subjects
    if action.secrecy is Secrecy.OPEN:
        raise Refusal("already-revealed")
    if sight(turn.table, action, turn.actor) is not Sight.FULL:
        raise Refusal("not-your-secret", game=turn.table.rules.kind)
    named = turn.table.still_here(subjects)
    return Deed(appearing(turn.table, *named), Revealed(), amends=action)
