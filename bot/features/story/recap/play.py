"""Which actions a recap may tell a viewer anything of."""

from bot.core.secrets import Sight, is_withheld
from bot.core.table import PURSE, Who
from bot.core.view import View


def is_tellable(view: View) -> bool:
    """Return whether an action stands, and the viewer may know something of what came of it."""
    if view.is_undone or view.sight is Sight.NOTHING:
        return False
    return view.sees_everything or not is_withheld(view.truth.action.secrecy)


def is_given_by_gm(view: View, who: Who) -> bool:
    """Return whether a GM, and not a player of theirs, edited a character or the party's purse."""
    if who.id == PURSE:
        return view.author_id in view.truth.table.gms
    return view.author_id != who.owner
