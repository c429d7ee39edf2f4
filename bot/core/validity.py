"""What every state of a table must meet, however it was reached."""

from collections import Counter
from collections.abc import Iterable

from bot.core.changes import Change
from bot.core.games import AnyGame, game_of
from bot.core.library_limits import check_library
from bot.core.stored import Sheet
from bot.core.table import Character, Table, sheet_of
from bot.text.line import key
from mechanics.effects import Effect
from mechanics.refusal import Refusal

MAX_SHEETS = 200
MAX_FIGHTS = MAX_SCENES = 50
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
    if before.fights is not after.fights:
        check_fights(after)
    if before.library is not after.library:
        check_library(after.library, before.library)


def check_cast(table: Table, more: int = 0) -> None:
    retired = sum(each.is_retired for each in table.characters.values())
    for reason, count in (("sheets", len(table.characters) - retired + more), ("retired", retired)):
        if count > MAX_SHEETS:
            raise Refusal(f"{reason}-limit", limit=MAX_SHEETS)
    for owner, character_id in table.playing.items():
        active = table.characters.get(character_id)
        if active is None or active.is_retired or active.owner != owner:
            raise Refusal("undo-blocked")


def check_fights(table: Table) -> None:
    seats = Counter(id_ for fight in table.fights.values() for id_ in fight.seats)
    for id_ in [id_ for id_, count in seats.items() if count > 1 and id_ in table.characters]:
        raise Refusal("fighting-elsewhere", name=table.characters[id_].name)
    if len(table.fights) > MAX_FIGHTS:
        raise Refusal("fights-limit", limit=MAX_FIGHTS)


def check_sheet(game: AnyGame, sheet: Sheet, was: Sheet | None = None) -> None:
    """One that is past a limit already may shrink, and be played."""
    had = _counts(game, was) if was else {}
    for what, (count, limit) in _counts(game, sheet).items():
        if count > max(limit, had.get(what, (0,))[0]):
            raise Refusal(f"{what}-limit", limit=limit)
    for each in game.belongings(sheet):
        (each.thing.effect or Effect()).check_for(sheet)


def _check_character(table: Table, character: Character, was: Character | None) -> None:
    check_sheet(game_of(table.rules), character.sheet, sheet_of(was))
    if len(character.scenes) > MAX_SCENES:
        raise Refusal("scenes-limit", name=character.name, limit=MAX_SCENES)
    if was is None or was.name != character.name:
        for other in table.characters.values():
            # An NPC that is hidden may share its name with a player's character.
            is_rival = other is not character and other.is_hidden == character.is_hidden
            if is_rival and key(other.name) == key(character.name):
                raise Refusal("name-taken", name=other.name)


def _counts(game: AnyGame, sheet: Sheet) -> dict[str, tuple[int, int]]:
    return {
        "conditions": (len(sheet.conditions), MAX_CONDITIONS),
        "affinities": (len(sheet.affinities), MAX_AFFINITIES),
        **game.counts(sheet),
    }
