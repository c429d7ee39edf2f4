"""Remember what a character has done this turn, for the −3 of extra attacks and for Remate.

A mark names its fight and its round. So the passing of a turn changes no sheet: marks just stop
counting, and count again if the GM goes back.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.core.context import Attempt
from bot.core.table import Character, Mark, Table

# A mark records an attack, a foe brought down, or (as `Tactic.FINISHER`) a Remate.
ATTACKED = "ataque"
DOWNED = "abatido"
# Marks that no longer count are kept for so many rounds.
_ROUNDS_KEPT = 2


def _mark_now(table: Table, character: Character, what: str) -> Mark:
    """Return a mark as it would be made at this moment."""
    fight = table.fight_of(character.id)
    if fight is None:
        return Mark(what)
    # House rule: an attack out of turn is the last turn's, made late, unless that turn had its
    # own. Then it is this round's, which may be that same turn.
    latest = fight.turns_begun(character.id)
    is_this_rounds = latest == 0 or Mark(ATTACKED, fight.id, latest) in character.marks.values()
    return Mark(what, fight.id, fight.round if is_this_rounds else latest)


def count(table: Table, character: Character, what: str) -> int:
    """Return how many times a character has done something this turn."""
    return list(character.marks.values()).count(_mark_now(table, character, what))


def with_marks(
    ctx: Attempt, character: Character, add: Sequence[str], drop: Collection[str] = ()
) -> Character:
    """Return a character with new marks, and without the old ones and those named in `drop`."""
    now = _mark_now(ctx.table, character, "")
    marks = {
        slot: mark
        for slot, mark in character.marks.items()
        if mark.fight == now.fight and mark.round >= now.round - _ROUNDS_KEPT
        if mark.what not in drop
    }
    for number, what in enumerate(add):
        # Each entry has slots of its own, so that it can be undone apart from the others.
        slot = f"{ctx.id} {what}"
        marks[f"{slot} {number}" if slot in marks else slot] = replace(now, what=what)
    return replace(character, marks=marks)
