"""The limits that every state of a table must meet, however it was reached: by an undo too."""

from collections import Counter
from collections.abc import Iterable

from bot.core.changes import Change
from bot.core.games import AnyGame, game_of
from bot.core.library_limits import check_library
from bot.core.names import check_not_called
from bot.core.stored import Sheet
from bot.core.table import PURSE, Character, Table, sheet_of
from bot.text.line import key
from mechanics.effects import Effect
from mechanics.refusal import Refusal
from mechanics.states import Scale
from mechanics.things import Thing

MAX_SHEETS = 200
MAX_FIGHTS = MAX_SCENES = 50
MAX_CONDITIONS = MAX_AFFINITIES = 12


def check_changes(before: Table, after: Table, changes: Iterable[Change]) -> None:
    """Refuse changes that leave a table past a limit, or inconsistent."""
    # Pools and marks move all the time, and no limit is about them.
    edits = [change for change in changes if not change.pool and change.key[2:3] != ("marks",)]
    edited_ids = {change.character_id for change in edits if change.character_id}
    for id_ in edited_ids & after.characters.keys():
        _check_character(after, after.characters[id_], before.characters.get(id_))
    if edited_ids or before.playing != after.playing:
        check_cast(after)
    if before.rules is not after.rules and before.rules != after.rules:
        game = game_of(after.rules)
        game.check_rules()
        for character in after.characters.values():
            game.check_numbers(character.sheet)
    if before.fights is not after.fights:
        check_fights(after)
    if before.library is not after.library:
        check_library(after.library, before.library)


def check_cast(table: Table, more: int = 0) -> None:
    """Refuse too many characters, counting `more` to come, or an active one that cannot be."""
    retired = sum(character.is_retired for character in table.characters.values())
    if len(table.characters) - retired + more > MAX_SHEETS:
        raise Refusal("sheets-limit", limit=MAX_SHEETS)
    if retired > MAX_SHEETS:
        raise Refusal("retired-limit", limit=MAX_SHEETS)
    for owner, character_id in table.playing.items():
        if not table.is_in_play(character_id) or table.characters[character_id].owner != owner:
            raise Refusal("undo-blocked")


def check_fights(table: Table) -> None:
    """Refuse too many fights, or a character that is in two."""
    seats = Counter(id_ for fight in table.fights.values() for id_ in fight.seats)
    for id_, count in seats.items():
        if count > 1 and id_ in table.characters:
            raise Refusal("fighting-elsewhere", name=table.characters[id_].name)
    if len(table.fights) > MAX_FIGHTS:
        raise Refusal("fights-limit", limit=MAX_FIGHTS)


def check_sheet(game: AnyGame, sheet: Sheet, was: Sheet | None = None) -> None:
    """Refuse a sheet that holds too much. One that `was` past a limit may stay so, or shrink."""
    game.check_numbers(sheet)
    had = _counts(game, was) if was else {}
    for what, (count, limit) in _counts(game, sheet).items():
        earlier_count, _ = had.get(what, (0, limit))
        if count > max(limit, earlier_count):
            raise Refusal(f"{what}-limit", limit=limit)
    for belonging in game.belongings(sheet):
        _check_thing(belonging.thing, sheet)


def _check_thing(thing: Thing, sheet: Sheet) -> None:
    (thing.effect or Effect()).check_for(sheet)
    if thing.against and not thing.is_weapon:
        raise Refusal("against-needs-weapon", thing=thing.label)
    if len(thing.affinities) > MAX_AFFINITIES:
        raise Refusal("affinities-limit", limit=MAX_AFFINITIES)
    scales: dict[str, Scale] = {}
    for affinity in thing.affinities:
        if scales.setdefault(key(affinity.name), affinity.scale) is not affinity.scale:
            raise Refusal("affinity-twice", type=affinity.name)


def _check_character(table: Table, character: Character, was: Character | None) -> None:
    check_sheet(game_of(table.rules), character.sheet, sheet_of(was))
    if character.id == PURSE and character.secret_things:
        raise Refusal("purse-not-secret")
    if len(character.scenes) > MAX_SCENES:
        raise Refusal("scenes-limit", name=character.name, limit=MAX_SCENES)
    if was is None or was.all_names != character.all_names:
        for other in table.characters.values():
            # An NPC that is hidden may share its name with a player's character.
            if other is not character and other.is_hidden == character.is_hidden:
                for name in set(character.all_names).difference(was.all_names if was else ()):
                    check_not_called(other, name)


def _counts(game: AnyGame, sheet: Sheet) -> dict[str, tuple[int, int]]:
    """Return how many a sheet has of each thing that is limited, with that limit."""
    return {
        "conditions": (len(sheet.conditions), MAX_CONDITIONS),
        "affinities": (len(sheet.affinities), MAX_AFFINITIES),
        **game.counts(sheet),
    }
