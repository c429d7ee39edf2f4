"""What every state of a table must meet, however it was reached."""

from collections.abc import Iterable

from bot.core.changes import Change
from bot.core.games import game_of
from bot.core.table import Character, Table
from bot.text.line import key
from mechanics.effects import Effect
from mechanics.refusal import Refusal

MAX_SHEETS = 200
MAX_CONDITIONS = MAX_AFFINITIES = 12
# What play moves all the time, and no limit is about.
_ROUTINE = (("sheet", "pools"), ("marks",))


def check_changes(before: Table, after: Table, changes: Iterable[Change]) -> None:
    edited = {
        int(change.key[1])
        for change in changes
        if change.key[0] == "characters" and not {change.key[2:4], change.key[2:3]} & {*_ROUTINE}
    }
    for character in [after.characters[id_] for id_ in edited if id_ in after.characters]:
        _check_character(after, character, before.characters.get(character.id))
    if edited or before.playing != after.playing:
        check_cast(after)


def check_cast(table: Table, more: int = 0) -> None:
    retired = sum(each.is_retired for each in table.characters.values())
    for reason, count in (("sheets", len(table.characters) - retired + more), ("retired", retired)):
        if count > MAX_SHEETS:
            raise Refusal(f"{reason}-limit", limit=MAX_SHEETS)
    for owner, character_id in table.playing.items():
        active = table.characters.get(character_id)
        if active is None or active.is_retired or active.owner != owner:
            raise Refusal("undo-blocked")


def _check_character(table: Table, character: Character, was: Character | None) -> None:
    """A sheet that is past a limit already may shrink, and be played."""
    had = _counts(table, was) if was else {}
    for what, (count, limit) in _counts(table, character).items():
        if count > max(limit, had.get(what, (0,))[0]):
            raise Refusal(f"{what}-limit", limit=limit)
    for each in game_of(table.rules).belongings(character.sheet):
        (each.thing.effect or Effect()).check_for(character.sheet)
    if was is None or was.name != character.name:
        for other in table.characters.values():
            # An NPC that is hidden may share its name with a player's character.
            is_rival = other is not character and other.is_hidden == character.is_hidden
            if is_rival and key(other.name) == key(character.name):
                raise Refusal("name-taken", name=other.name)


def _counts(table: Table, character: Character) -> dict[str, tuple[int, int]]:
    return {
        "conditions": (len(character.sheet.conditions), MAX_CONDITIONS),
        "affinities": (len(character.sheet.affinities), MAX_AFFINITIES),
        **game_of(table.rules).counts(character.sheet),
    }
