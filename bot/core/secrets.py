"""Who may see what. This is the only module that interprets a `Secrecy`.

1. A use case picks the `Secrecy` of its result, often with a `secrecy_...` function from here.
2. `sight` says how much of that action a viewer may see. A viewer of None is the whole table.
3. A card is drawn from a `View`, whose event is redacted for its viewer.

Two things follow from recording an action, and no undo takes either back, because what was seen
stays seen: see `after_recording`.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from bot.core.events import Secrecy
from bot.core.journal import Action, Entry, Story
from bot.core.table import Character, Member, Table, Who
from mechanics.pools import Gauge

# Under these, the table reads the name of every character in an action.
_NAMES_EVERYONE = (Secrecy.OPEN, Secrecy.HIDDEN_DIFFICULTY, Secrecy.BLIND)


class Sight(IntEnum):
    """How much of an action a viewer may see. Each level includes those before it."""

    NOTHING = 0
    # That it happened, and to whom.
    NOTICE = 1
    # A roll's dice and total, but not how hard it was or how it went.
    TOTAL = 2
    # Whether the roll succeeded.
    VERDICT = 3
    FULL = 4


# What a secrecy means.


def is_public(secrecy: Secrecy) -> bool:
    """Return whether the whole table sees all of such an action."""
    return secrecy is Secrecy.OPEN


def is_confided(secrecy: Secrecy) -> bool:
    """Return whether such an action is between the GM and some players, unknown to the rest."""
    return secrecy is Secrecy.CONFIDED


def is_personal(secrecy: Secrecy) -> bool:
    """Return whether such an action is its actor's business alone, and no part of the game."""
    return secrecy is Secrecy.OWN


def is_withheld(secrecy: Secrecy) -> bool:
    """Return whether the table learns nothing of what came of such an action."""
    return secrecy in (Secrecy.PRIVATE, Secrecy.CONFIDED, Secrecy.GM_ONLY)


def is_told_by_shares(secrecy: Secrecy) -> bool:
    """Return whether each player reads only their own characters' part of such an action."""
    return secrecy is Secrecy.SHARES


def is_blind(secrecy: Secrecy) -> bool:
    """Return whether the table reads who has answered such a request, and nothing of how."""
    return secrecy is Secrecy.BLIND


def hides_difficulty(secrecy: Secrecy) -> bool:
    """Return whether the table reads the totals of such a request, but not its difficulty."""
    return secrecy is Secrecy.HIDDEN_DIFFICULTY


# What a viewer may see.


def sight(table: Table, action: Action, viewer: Member | None) -> Sight:
    """Return how much of an action a viewer may see."""
    secrecy = action.secrecy
    if secrecy is Secrecy.OWN:
        return Sight.FULL if viewer and viewer.id == action.entry.actor else Sight.NOTHING
    if secrecy is Secrecy.OPEN or table.is_gm(viewer):
        return Sight.FULL

    players = _player_ids(action, action.event.subjects)
    is_theirs = viewer is not None and players == {viewer.id}
    match secrecy:
        case Secrecy.PRIVATE if is_theirs:
            return Sight.FULL
        case Secrecy.CONFIDED if viewer and viewer.id in (*players, action.entry.actor):
            return Sight.FULL
        case Secrecy.GM_ONLY | Secrecy.CONFIDED:
            return Sight.NOTHING
        case Secrecy.HIDDEN_DIFFICULTY:
            # A player who knew the verdict sooner would know whether to spend luck.
            is_told = is_theirs and action.parent and not action.is_roll_open(table)
            return Sight.VERDICT if is_told else Sight.TOTAL
    return Sight.NOTICE


def _player_ids(action: Action, subjects: Sequence[Who]) -> set[int | None]:
    """Return the owners of an action's characters or, if it has none, its actor."""
    return {who.owner for who in subjects} or {action.entry.actor}


def can_find_card(table: Table, story: Story, viewer: Member | None, place: int = 0) -> bool:
    """Return whether a viewer who is in `place` may find a card in the journal.

    One from a private thread is found only from that thread, by the GM, by whoever acted on it,
    and by whoever the GM's card is waiting for.
    """
    root = story.entries[0]
    if not root.is_aside or root.place == place or table.is_gm(viewer):
        return True
    actors = [entry.actor for entry in story.entries]
    # A player's move against another may be meant to go unnoticed.
    asked = [who.owner for who in story.pending if root.actor in table.gms]
    return viewer is not None and viewer.id in (*actors, *asked)


def can_know_of(table: Table, viewer: Member | None, character: Character | Who) -> bool:
    """Return whether a viewer may learn that a character exists."""
    return not character.is_hidden or table.is_gm(viewer)


def can_see_name(table: Table, action: Action, viewer: Member | None, who: Who) -> bool:
    """Return whether a viewer may learn that a character took part in an action."""
    return action.secrecy in _NAMES_EVERYONE or can_know_of(table, viewer, who)


def can_see_share(table: Table, action: Action, viewer: Member | None, who: Who) -> bool:
    """Return whether a viewer may read the numbers that an action shows of a character."""
    if sight(table, action, viewer) is Sight.FULL:
        return True
    if action.secrecy is Secrecy.SHARES:
        return viewer is not None and who.owner == viewer.id
    return action.secrecy is Secrecy.NPC_NUMBERS and who.owner is not None


def can_see_sheet(table: Table, viewer: Member | None, who: Character | Who) -> bool:
    """Return whether a card may show a character's pools in numbers, and its feats as buttons."""
    return who.owner is not None or table.is_gm(viewer)


def redact_gauge(table: Table, viewer: Member | None, who: Character | Who, gauge: Gauge) -> Gauge:
    """Return a pool's reading, or only a rough one if it is an NPC's and the viewer is no GM."""
    return gauge if can_see_sheet(table, viewer, who) else gauge.rough()


def hides_totals(table: Table, story: Story, viewer: Member | None, who: Who) -> bool:
    """Return whether a card must leave out what is left of a character's discreet pools and stacks.

    A total would tell by how much it had moved in secret. It is left out for every character, or
    the gap would tell whose the secret is. Cards from before the setting stay as they were.
    """
    since = table.totals_hidden_since
    if since is None or story.entries[-1].sequence < since:
        return False
    return not (viewer and viewer.id in (who.owner, *table.gms))


# Which secrecy a use case picks.


def secrecy_of_roll(table: Table, actor: Member, is_secret: bool) -> Secrecy:
    """Return the secrecy of a roll. The table is told of a player's secret roll, not of a GM's."""
    if not is_secret:
        return Secrecy.OPEN
    return Secrecy.GM_ONLY if table.is_gm(actor) else Secrecy.PRIVATE


def secrecy_of_sheet(character: Character) -> Secrecy:
    """Return the secrecy of an edit to a sheet, which is public unless it is an NPC's."""
    return Secrecy.GM_ONLY if character.owner is None else Secrecy.OPEN


def secrecy_about(*characters: Character) -> Secrecy:
    """Return the secrecy of an action that shows these characters' numbers."""
    if all(character.owner is not None for character in characters):
        return Secrecy.OPEN
    return Secrecy.GM_ONLY if all(each.is_hidden for each in characters) else Secrecy.NPC_NUMBERS


def secrecy_after(cause: Action | None, character: Character, place: int) -> Secrecy:
    """Return the secrecy of a consequence, such as a madness: it is secret if its cause was."""
    is_secret = cause and cause.secrecy in (Secrecy.SHARES, Secrecy.CONFIDED, Secrecy.GM_ONLY)
    has_left_thread = cause and cause.entry.is_aside and cause.entry.place != place
    if not (is_secret or has_left_thread):
        return secrecy_about(character)
    return Secrecy.GM_ONLY if character.owner is None else Secrecy.CONFIDED


# What follows from an action's secrecy.


def keeps_audience(action: Action, subjects: Sequence[Who], secrecy: Secrecy) -> bool:
    """Return whether a correction may give an action to other characters, without a leak.

    `secrecy` is what the action would have had if it had been theirs from the start.
    """
    if {who.id for who in subjects} == action.subject_ids:
        return True
    if action.secrecy is Secrecy.PRIVATE:
        return _player_ids(action, subjects) == _player_ids(action, action.event.subjects)
    redacts_each_share = action.secrecy in (Secrecy.NPC_NUMBERS, Secrecy.SHARES)
    return secrecy is action.secrecy or (redacts_each_share and secrecy is not Secrecy.GM_ONLY)


def closes_last_roll(action: Action, who: Who) -> bool:
    """Return whether a new roll closes its character's earlier one to luck.

    The GM's secret roll for a player's character does not, or the player would notice it.
    """
    return action.secrecy is not Secrecy.GM_ONLY or who.owner in (None, action.entry.actor)


def after_recording(table: Table, action: Action, entry: Entry) -> Table:
    """Return the table once an entry of an action has been seen by whoever may see it.

    A hidden NPC that is named in public is revealed, and the first secret change to a player's
    character hides totals. Neither is among the entry's changes, so no undo takes it back.
    """
    secrecy = action.secrecy
    # It is the «Aplicar» of a blind request, which counts even if it does nothing to anyone.
    is_blind_effect = is_blind(secrecy) and entry.event.is_additive and not action.parent
    if secrecy in _NAMES_EVERYONE and not (action.is_undone or is_blind_effect):
        return _reveal_named_npcs(table, action)

    # Even a secret horror that everyone resists counts, or the table would know that they did.
    is_secret_move = secrecy is Secrecy.SHARES or (secrecy is Secrecy.CONFIDED and entry.changes)
    has_player = any(who.owner for who in action.event.subjects)
    if (is_secret_move or is_blind_effect) and has_player and table.shows_totals:
        return replace(table, totals_hidden_since=entry.sequence)
    return table


def _reveal_named_npcs(table: Table, action: Action) -> Table:
    """Return the table with the hidden NPCs that an action names revealed, in its scene."""
    named = table.existing_characters(action.event.named_characters)
    revealed = [replace(character, is_hidden=False) for character in named if character.is_hidden]
    if not revealed:
        return table
    place = action.entry.place
    if place and table.in_scene(place):
        revealed = [character.with_scene(place) for character in revealed]
    return table.with_characters(*revealed)
