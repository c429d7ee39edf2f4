"""Who may see what. Nothing else decides it. A viewer of None is the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from bot.core.events import Secrecy
from bot.core.journal import Action, Story
from bot.core.table import Character, Member, Table, Who
from bot.text.words import word_set
from mechanics.pools import (
    EXPERIENCE,
    FORTUNE,
    FUNDS,
    HEALTH,
    LUCK_POINTS,
    MAGIC_POINTS,
    SANITY,
    Gauge,
)

# Under these, the table reads the name of everyone in an action.
_NAMING = (Secrecy.OPEN, Secrecy.HIDDEN_DIFFICULTY, Secrecy.BLIND)
_POOLS_AND_MONEY = frozenset(
    {
        HEALTH,
        MAGIC_POINTS,
        SANITY,
        LUCK_POINTS,
        FUNDS,
        FORTUNE,
        EXPERIENCE,
        *word_set("thing.money"),
    }
)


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
    keepers = _keepers(action, action.event.subjects)
    is_theirs = viewer is not None and keepers == {viewer.id}
    match secrecy:
        case Secrecy.PRIVATE if is_theirs:
            return Sight.FULL
        case Secrecy.CONFIDED if viewer and viewer.id in (*keepers, action.entry.actor):
            return Sight.FULL
        case Secrecy.GM_ONLY | Secrecy.CONFIDED:
            return Sight.NOTHING
        case Secrecy.HIDDEN_DIFFICULTY:
            is_told = is_theirs and action.parent and not takes_more(table, action)
            return Sight.VERDICT if is_told else Sight.TOTAL
    return Sight.NOTICE


def was_there(table: Table, story: Story, viewer: Member | None, place: int = 0) -> bool:
    """A private thread's cards are found only from it, by the GM, and by those who act on them."""
    root = story.entries[0]
    if not root.is_aside or root.place == place or table.is_gm(viewer):
        return True
    # A player's move against another may be meant to go unnoticed, but not what the GM asks for.
    asked = [who.owner for who in story.pending if root.actor in table.gms]
    return viewer is not None and viewer.id in (*asked, *(each.actor for each in story.entries))


def _keepers(action: Action, subjects: Sequence[Who]) -> set[int | None]:
    return {who.owner for who in subjects} or {action.entry.actor}


def takes_more(table: Table, action: Action) -> bool:
    """A roll takes luck until it is final, its character rolls again or the game session ends."""
    who = action.event.roller
    is_latest = who is not None and action.whole.id in table.open_rolls(who.id)
    is_final = action.is_undone or getattr(action.event, "is_final", False)
    return is_latest and not is_final and action.entry.sequence > table.closed_through


def reads_share(table: Table, action: Action, viewer: Member | None, who: Who) -> bool:
    """Whether the viewer may read the numbers that an action shows of one of its characters."""
    if sight(table, action, viewer) is Sight.FULL:
        return True
    if action.secrecy is Secrecy.SHARES:
        return viewer is not None and who.owner == viewer.id
    return action.secrecy is Secrecy.NPC_NUMBERS and who.owner is not None


def reads_sheet(table: Table, viewer: Member | None, who: Character | Who) -> bool:
    """Whether a character's pools may be read in numbers, and its dotes shown by buttons."""
    return who.owner is not None or table.is_gm(viewer)


def gauge_for(table: Table, viewer: Member | None, who: Character | Who, gauge: Gauge) -> Gauge:
    return gauge if reads_sheet(table, viewer, who) else gauge.rough()


def is_thing(total: str) -> bool:
    """Return whether a total counts a thing, rather than money or a pool."""
    return bool(total) and total not in _POOLS_AND_MONEY


@dataclass(frozen=True, slots=True)
class Veils:
    """The totals that a viewer may not read, given those that were moved in secret.

    One thing's veil covers every thing, or a card's form would tell that thing's name.
    """

    moved: frozenset[str] = frozenset()

    def __contains__(self, total: object) -> bool:
        if isinstance(total, str) and is_thing(total):
            return any(map(is_thing, self.moved))
        return total in self.moved

    def __bool__(self) -> bool:
        return bool(self.moved)


def veils_for(table: Table, viewer: Member | None, who: Character | Who, at: int) -> Veils:
    """The totals of a character's that the viewer may not read at a sequence.

    A total would tell its secret part. It is veiled for everyone, or its absence would tell whose.
    """
    if table.is_gm(viewer) or (viewer and viewer.id == who.owner):
        return Veils()
    return Veils(frozenset(total for total, since in table.veils.items() if since <= at))


def veiling(table: Table, action: Action) -> Table:
    """The table once an action has moved a player's totals in secret, which no undo forgets."""
    if action.secrecy not in (Secrecy.CONFIDED, Secrecy.SHARES):
        return table
    veils = dict.fromkeys(action.event.totals, table.sequence) | {**table.veils}
    return replace(table, veils=veils) if any(w.owner for w in action.event.subjects) else table


def knows_of(table: Table, viewer: Member | None, character: Character | Who) -> bool:
    """Whether the viewer may learn that a character exists."""
    return not character.is_hidden or table.is_gm(viewer)


def reads_name(table: Table, action: Action, viewer: Member | None, who: Who) -> bool:
    return action.secrecy in _NAMING or knows_of(table, viewer, who)


def secrecy_about(*characters: Character) -> Secrecy:
    """How secret it is to do something that shows these characters' numbers."""
    if all(character.owner is not None for character in characters):
        return Secrecy.OPEN
    return Secrecy.GM_ONLY if all(each.is_hidden for each in characters) else Secrecy.NPC_NUMBERS


def secrecy_after(cause: Action | None, character: Character, place: int) -> Secrecy:
    """What follows from a secret, as a madness does from a horror, is as secret."""
    is_secret = cause and cause.secrecy in (Secrecy.SHARES, Secrecy.CONFIDED, Secrecy.GM_ONLY)
    has_left_thread = cause and cause.entry.is_aside and cause.entry.place != place
    if not (is_secret or has_left_thread):
        return secrecy_about(character)
    return Secrecy.GM_ONLY if character.owner is None else Secrecy.CONFIDED


def secrecy_of_sheet(character: Character) -> Secrecy:
    """An edit is public and logged, unless it is an NPC's."""
    return Secrecy.GM_ONLY if character.owner is None else Secrecy.OPEN


def secrecy_asked(table: Table, actor: Member, is_secret: bool) -> Secrecy:
    if not is_secret:
        return Secrecy.OPEN
    return Secrecy.GM_ONLY if table.is_gm(actor) else Secrecy.PRIVATE


def closes_last_roll(action: Action, who: Who) -> bool:
    """To close a player's open roll would give the GM's secret one away."""
    return action.secrecy is not Secrecy.GM_ONLY or who.owner in (None, action.entry.actor)


def keeps_audience(action: Action, subjects: Sequence[Who], secrecy: Secrecy) -> bool:
    """Whether an action may pass to characters for whom it would have had that secrecy."""
    if {who.id for who in subjects} == action.subject_ids:
        return True
    if action.secrecy is Secrecy.PRIVATE:
        return _keepers(action, subjects) == _keepers(action, action.event.subjects)
    hides_little = action.secrecy in (Secrecy.NPC_NUMBERS, Secrecy.SHARES)
    return secrecy is action.secrecy or (hides_little and secrecy is not Secrecy.GM_ONLY)


def revealing(table: Table, action: Action) -> Table:
    """The table once it has read a card: whoever that names has appeared, in its scene."""
    named = (
        table.existing_characters(action.event.named_characters)
        if action.secrecy in _NAMING
        else ()
    )
    hidden = [replace(each, is_hidden=False) for each in named if each.is_hidden]
    if hidden and (place := action.entry.place) and table.in_scene(place):
        hidden = [each.with_scene(place) for each in hidden]
    return table.with_characters(*hidden) if hidden else table
