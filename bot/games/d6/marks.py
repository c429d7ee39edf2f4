"""What a character has done lately in combat. A mark is never cleared: it stops counting."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.table import Character, Mark, Table
from mechanics.initiative import Fight

# Besides a Remate, a mark may record an attack, or a foe brought down.
ATTACKED, DOWNED = "ataque", "abatido"


def now(table: Table, character: Character, what: str) -> Mark:
    """A mark as it would be made at this moment."""
    if (fight := table.fight_of(character.id)) is None:
        return Mark(what)
    latest = fight.turns_begun(character.id)
    # An attack out of turn is the last turn's, made late, unless that one had its own: then it is
    # this round's, which may be that same turn.
    is_early = latest == 0 or Mark(ATTACKED, fight.id, latest) in character.marks.values()
    return Mark(what, fight.id, fight.round if is_early else latest)


def current(table: Table, character: Character) -> dict[str, Mark]:
    """The marks that still count."""
    return {slot: m for slot, m in character.marks.items() if m == now(table, character, m.what)}


def held(table: Table, character: Character) -> list[str]:
    return [mark.what for mark in current(table, character).values()]


def marked(
    table: Table, character: Character, entry: int, add: Iterable[Mark], drop: Iterable[str] = ()
) -> Character:
    """With new marks, and without those named in `drop` or too old for going back to reach."""
    live, dropped = current(table, character), set(drop)
    kept = {
        slot: mark
        for slot, mark in character.marks.items()
        if (
            mark.what not in dropped
            if slot in live
            else _is_recent(mark, table.fight_of(character.id))
        )
    }
    new: dict[str, Mark] = {}
    for mark in add:
        # One blast may bring down several foes.
        slot = f"{entry} {mark.what}"
        new[f"{slot} {len(new)}" if slot in new else slot] = mark
    return replace(character, marks=kept | new)


def _is_recent(mark: Mark, fight: Fight | None) -> bool:
    return fight is not None and mark.fight == fight.id and mark.round >= fight.round - 2
