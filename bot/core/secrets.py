"""Who may see what. Nothing else decides it. A viewer of None is the whole table."""

from dataclasses import replace
from enum import IntEnum

from bot.core.journal import Action, Secrecy
from bot.core.table import Character, Member, Table, Who


class Sight(IntEnum):
    NOTHING = 0
    # That it happened, and to whom.
    NOTICE = 1
    # A roll's dice and total, but not how hard it was or how it went.
    TOTAL = 2
    # How it went too, once its player can add no more to it.
    VERDICT = 3
    FULL = 4


def sight(table: Table, action: Action, viewer: Member | None) -> Sight:
    secrecy = action.secrecy
    if secrecy is Secrecy.OWN:
        return Sight.FULL if viewer and viewer.id == action.entry.actor else Sight.NOTHING
    if secrecy is Secrecy.OPEN or table.is_gm(viewer):
        return Sight.FULL
    subjects = action.event.subjects
    owners = {who.owner for who in subjects} if subjects else {action.entry.actor}
    is_theirs = viewer is not None and owners == {viewer.id}
    match secrecy:
        case Secrecy.GM_ONLY:
            return Sight.NOTHING
        case Secrecy.PRIVATE if is_theirs:
            return Sight.FULL
        case Secrecy.HIDDEN_DIFFICULTY:
            is_told = is_theirs and action.parent and not takes_more(table, action)
            return Sight.VERDICT if is_told else Sight.TOTAL
    return Sight.NOTICE


def takes_more(table: Table, action: Action) -> bool:
    """A roll takes luck until it is final, its character rolls again or the game session ends."""
    who: Who | None = getattr(action.event, "who", None)
    is_latest = who is not None and table.last_rolls.get(who.id) == action.id
    is_final = action.is_undone or getattr(action.event, "is_final", False)
    return is_latest and not is_final and action.entry.sequence > table.closed_through


def reads_share(table: Table, action: Action, viewer: Member | None, who: Who) -> bool:
    """Whether the viewer may read the numbers that an action shows of one of its characters."""
    if sight(table, action, viewer) is Sight.FULL:
        return True
    if action.secrecy is Secrecy.SHARES:
        return viewer is not None and who.owner == viewer.id
    return action.secrecy is Secrecy.NPC_NUMBERS and who.owner is not None


def sees_amendments(table: Table, action: Action, viewer: Member | None) -> bool:
    """A bare notice does not tell that luck was added, or that something was corrected."""
    return sight(table, action, viewer) > Sight.NOTICE or action.secrecy is Secrecy.NPC_NUMBERS


def knows_of(table: Table, viewer: Member | None, character: Character | Who) -> bool:
    """Whether the viewer may learn that a character exists."""
    return not character.is_hidden or table.is_gm(viewer)


def secrecy_about(*characters: Character) -> Secrecy:
    """How secret it is to do something that shows these characters' numbers."""
    if all(character.owner is not None for character in characters):
        return Secrecy.OPEN
    return Secrecy.GM_ONLY if all(each.is_hidden for each in characters) else Secrecy.NPC_NUMBERS


def appearing(table: Table, *characters: Character) -> Table:
    """The table once these characters have been named in public."""
    hidden = [table.characters[each.id] for each in characters if each.is_hidden]
    return (
        table.with_characters(*(replace(c, is_hidden=False) for c in hidden)) if hidden else table
    )


def in_public(character: Character) -> Who:
    return Who(character.id, character.name, character.owner)
