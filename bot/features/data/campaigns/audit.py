"""Holding what a campaign's file says to the limits that play keeps.

Each check raises a refusal, or any other error, if the file cannot be trusted.
"""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from bot.core.events import Corrected, Event, Undone
from bot.core.games import game_of
from bot.core.journal import Story
from bot.core.library import Definition
from bot.core.library_limits import check_library
from bot.core.macros import MAX_MACROS
from bot.core.profiles import PROFILE_LIMITS
from bot.core.random_tables import MAX_TABLE
from bot.core.registry import System
from bot.core.stored import adapter
from bot.core.table import MAX_TABLE_NAME, Character, Table
from bot.core.table_rolls import Find
from bot.core.validity import MAX_SCENES, MAX_SHEETS, check_cast, check_fights
from bot.features.characters.sheet_files.format import read_character, write_character
from bot.features.characters.sheets.cards import sheet_card
from bot.features.combat.fights.cards import board_card
from bot.features.combat.fights.lineup import public_lineup
from bot.features.data.campaigns.play import LOCAL_FIELDS
from bot.features.dice.rolls.play import Rolled
from bot.features.inventory.library.scenes import is_sound_scene
from bot.features.story.adventures.play import MAX_MARKS
from bot.features.story.posting.play import MAX_ORDERS, MAX_SEATS
from bot.features.table.tables import play as tables
from bot.features.table.tables.cards import table_card
from bot.reading.entries import checked_entry_name, is_sound_entry
from bot.reading.random_tables import MAX_WRITTEN
from bot.reading.saved_macros import is_sound_macro
from bot.reading.shelves import shelves_of
from bot.reading.times import DAY, HOUR, MOST_DAYS
from bot.text.documents import read_document
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.prose import MAX_PROSE
from mechanics.dice.limits import MAX_LENGTH, MAX_SIDES
from mechanics.dice.source import ScriptedDice
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll
from mechanics.things import MAX_COUNT

# The fields of a table that an imported entry may have changed, and so that an undo may change.
_UNDOABLE_FIELDS = {field.name for field in fields(Table) if field.compare}
_UNDOABLE_FIELDS -= {"id", "guild_id", *LOCAL_FIELDS}
# A corrected line is a roll written out, and then its comment.
_LONGEST_TEXT = 2 * MAX_LENGTH
# The fields with a limit of their own. `content` and `built` are JSON, which spells out each value.
_LONGEST_BY_FIELD = {
    "wording": MAX_WRITTEN,
    "prose": MAX_PROSE,
    **PROFILE_LIMITS,
    "content": 8 * MAX_TABLE,
    "built": 8 * MAX_PROSE,
    "links": MAX_TABLE,
}
# Any object with these keys is a character, or names one.
_CHARACTER_KEYS = {"id", "name", "owner"}
_CHANGE_KEYS = {"key", "before", "after"}
_MULTILINE_FIELDS = ("prose", "wording", "appearance", "backstory")
# One turn can list every state of every sheet, which is far less than a hundred items for each.
_LONGEST_LIST = 100 * MAX_SHEETS
_TOO_LARGE = 2**63
_YEAR_3000 = 32_503_680_000


def require(is_met: object) -> None:
    """Refuse the campaign as inconsistent unless a condition holds."""
    if not is_met:
        raise Refusal("campaign-inconsistent")


def check_values(value: Any, field: str = "") -> None:
    """Check what holds for any JSON of a campaign, whatever kind of event it is in."""
    if isinstance(value, int):
        if not -_TOO_LARGE < value < _TOO_LARGE:
            raise Refusal("campaign-inconsistent")
    elif isinstance(value, str):
        _check_text(value, field)
    elif isinstance(value, dict):
        _check_object(value)
    elif isinstance(value, list):
        require(len(value) <= _LONGEST_LIST or field in ("changes", "dice"))
        for item in value:
            check_values(item)
    else:
        require(value is None)


def _check_object(value: dict[str, Any]) -> None:
    is_character, is_change = _check_keys(*value)
    if is_character:
        checked_name(value["name"])
    if "sides" in value and isinstance(value["sides"], int):
        require(0 < value["sides"] <= MAX_SIDES)

    # A change to a profile holds texts of the field that its key ends in.
    profile_field = value["key"][-1] if is_change and value["key"][-1] in PROFILE_LIMITS else None
    for name, item in value.items():
        if item:
            check_values(item, profile_field or name)


# Nearly every object has the keys of one of a few dataclasses.
@lru_cache(maxsize=64)
def _check_keys(*names: str) -> tuple[bool, bool]:
    """Check an object's keys. Return whether they are a character's, and whether a change's."""
    check_values(list(names))
    return set(names) >= _CHARACTER_KEYS, set(names) == _CHANGE_KEYS


def _check_text(text: str, field: str) -> None:
    if field == "name" and len(text) > MAX_TABLE_NAME:
        raise Refusal("name-too-long", limit=MAX_TABLE_NAME)
    limit = _LONGEST_BY_FIELD.get(field, _LONGEST_TEXT)
    if len(text) > limit:
        raise Refusal("line-too-long", limit=limit, length=len(text))
    if "\r" in text or "\0" in text or ("\n" in text and field not in _MULTILINE_FIELDS):
        raise Refusal("campaign-inconsistent")


def check_table(table: Table) -> None:
    """Check a table as it is or as it once was, but for its library and each character's values."""
    # A table could have been founded with its name.
    tables.blank(table.id, table.guild_id, System(table.rules.kind), table.name)
    game_of(table.rules).check_rules()
    check_cast(table)
    check_fights(table)
    require(1 <= table.session <= table.sequence and 0 <= table.closed_through <= table.sequence)
    require(all(id_ == character.id for id_, character in table.characters.items()))
    require(table.reminds_after == 0 or HOUR <= table.reminds_after <= MOST_DAYS * DAY)
    require(len(table.steps_done) <= 2 * MAX_MARKS)
    for scene, fight in table.fights.items():
        require(scene == fight.scene)
        board_card(public_lineup(table, scene))


def check_present_table(table: Table) -> None:
    """Check everything about the table as it now stands."""
    check_table(table)
    table_card(table)
    _check_times(table)
    for slot, definition in table.library.items():
        check_definition(table, slot, definition)
    check_library(table.library)

    require(len({member.id for member in table.members.values()}) == len(table.members))
    for user_id, member in table.members.items():
        require(0 < user_id == member.user_id)
        if len(member.macros) > MAX_MACROS:
            raise Refusal("macros-limit", limit=MAX_MACROS)
        require(all(key(name) and is_sound_macro(each) for name, each in member.macros.items()))

    # Only players' characters need different names: an NPC that was hidden may share one.
    taken_names = set()
    for character in table.characters.values():
        check_character(table, character)
        require(game_of(table.rules).fitted(character.sheet) == character.sheet)
        if character.owner is not None:
            if key(character.name) in taken_names:
                raise Refusal("name-taken", name=character.name)
            taken_names.add(key(character.name))


def _check_times(table: Table) -> None:
    """Check a table's posting orders, and the numbers that its alarm is worked out from."""
    # A redo may have brought an order back to a table that was full.
    require(len(table.orders) <= 2 * MAX_ORDERS)
    require(all(len(order.seats) <= MAX_SEATS for order in table.orders.values()))
    times = [
        table.updates,
        table.alarm or 0,
        table.reminding_since or 0,
        *table.owed_since.values(),
    ]
    times += [time for sent in table.reminded.values() for time in sent]
    require(all(0 <= time < _YEAR_3000 for time in times))


def check_definition(table: Table, slot: str, definition: Definition) -> None:
    """Check an entry of the library. What it names may have left, so that is not looked up."""
    game = game_of(table.rules)
    require(definition.shelf in shelves_of(game))
    require(slot == definition.slot and len(definition.notes) <= MAX_LENGTH)
    checked_entry_name(definition.name)
    if price := definition.price:
        require(0 <= price.points <= MAX_COUNT and checked_name(price.money or definition.name))
    is_sound = is_sound_scene if definition.shelf.has_steps else is_sound_entry
    require(is_sound(game, definition))


def check_character(table: Table, character: Character) -> None:
    """Check that `/ficha importar` would take a character's sheet, and that it can be drawn."""
    require(len(character.scenes) <= MAX_SCENES and all(scene > 0 for scene in character.scenes))
    game = game_of(table.rules)
    # A sheet of the past may be of other rules than the table's.
    fitted = replace(character, sheet=game.fitted(character.sheet))
    read_character(read_document(write_character(fitted, game)), table.rules)
    sheet_card(table, character)


def check_story(table: Table, story: Story) -> None:
    """Check that a card's entries are in order, refer only to earlier ones and hold real dice."""
    root = story.entries[0]
    earlier_ids: set[int] = set()
    last_sequence = 0
    for entry in story.entries:
        require(last_sequence < entry.sequence <= table.sequence)
        require(1 <= entry.session <= entry.sequence and 0 <= entry.at < _YEAR_3000)
        require(entry.card == (None if entry is root else root.id))
        require(entry.amends is None or entry.amends in earlier_ids)

        changes = list(entry.changes)
        if isinstance(entry.event, Undone):
            require(entry.event.target in earlier_ids)
        elif isinstance(entry.event, Corrected):
            for revision in entry.event.revisions:
                require(revision.entry in earlier_ids)
                changes += revision.changes
        for change in changes:
            require(change.key[0] in _UNDOABLE_FIELDS)

        for part in (entry, *entry.child_entries):
            for sides, faces in part.dice:
                require(sides <= MAX_SIDES and all(1 <= face <= sides for face in faces))
            _check_event(table, part.event)
            earlier_ids.add(part.id)
        last_sequence = entry.sequence


def _check_event(table: Table, event: Event) -> None:
    """Check the characters, library entries and rolls in any of an event's fields."""
    for field in filter(None, vars(event).values()):
        values = field if isinstance(field, tuple) else [field]
        for value in values:
            if isinstance(value, Character):
                check_character(table, value)
            elif isinstance(value, Event):
                _check_event(table, value)
            elif isinstance(value, Definition):
                check_definition(table, value.slot, value)
            elif isinstance(value, Find) and value.built:
                _check_loot(table, value)
            elif isinstance(value, BaseRoll):
                require(all(1 <= face <= sides for sides, face in value.drawn()))
    if isinstance(event, Rolled) and event.roll.game:
        # It fails unless the roll has every die that it takes.
        event.roll.thrown(ScriptedDice(face for _, face in event.roll.drawn()))


def _check_loot(table: Table, find: Find) -> None:
    """Check a thing that the fallen carried, on a sheet that has nothing else."""
    game = game_of(table.rules)
    thing = adapter(game.thing_type).validate_json(find.built)
    sheet = game.put(game.blank, replace(thing, count=find.count))
    check_character(table, Character(id=0, name=find.source, owner=None, sheet=sheet))
