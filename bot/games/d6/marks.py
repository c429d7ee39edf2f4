"""What a character has done lately in combat. A mark is never cleared: it stops counting."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.table import Character, Mark, Table
from bot.features.fights.play import ongoing
from mechanics.d6.combat import Tactic

# Besides a tactic, a mark may record an attack, or a foe brought down.
ATTACKED, DOWNED = "ataque", "abatido"
STANCES = (Tactic.OFFENSIVE, Tactic.DEFENSIVE, Tactic.DODGING)
SHOWN = (*STANCES, Tactic.AIMED)


def now(table: Table, character: Character, what: str) -> Mark:
    """A mark as it would be made at this moment."""
    if table.fight is None or character.id not in table.fight.seats:
        return Mark(what)
    fight = ongoing(table)
    latest = fight.turns_begun(character.id)
    # A stance lasts until the next turn. An attack out of turn is the last turn's, made late,
    # unless that one had its own: then it is the coming turn's, made early.
    attacked = {
        m.round for m in character.marks.values() if (m.what, m.fight) == (ATTACKED, fight.id)
    }
    is_early = what not in STANCES and (latest == 0 or latest in attacked)
    return Mark(what, fight.id, fight.round if is_early else latest)


def current(table: Table, character: Character) -> dict[str, Mark]:
    """The marks that still count. Aim is kept until it is used, or its fight ends."""
    fights = (0, table.fight.id if table.fight else 0)
    return {
        slot: mark
        for slot, mark in character.marks.items()
        if mark.moment == now(table, character, mark.what).moment
        or (mark.what == Tactic.AIMED and mark.fight in fights)
    }


def held(table: Table, character: Character) -> list[str]:
    return [mark.what for mark in current(table, character).values()]


def tactics(table: Table, character: Character) -> list[Tactic]:
    """The stances and the aim that a character keeps."""
    return [Tactic(what) for what in held(table, character) if what in SHOWN]


def marked(
    table: Table, character: Character, entry: int, add: Iterable[Mark], drop: Iterable[str] = ()
) -> Character:
    """With new marks, and without those named in `drop` or too old for going back to reach."""
    live, dropped = current(table, character), set(drop)
    kept = {
        slot: mark
        for slot, mark in character.marks.items()
        if (mark.what not in dropped if slot in live else _is_recent(mark, table))
    }
    return replace(character, marks=kept | {f"{entry} {mark.what}": mark for mark in add})


def _is_recent(mark: Mark, table: Table) -> bool:
    fight = table.fight
    return fight is not None and mark.fight == fight.id and mark.round >= fight.round - 2
