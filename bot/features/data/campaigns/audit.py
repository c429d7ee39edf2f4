"""Holding what a file says to the limits that typed lines keep."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from bot.core.changes import Change
from bot.core.events import Corrected, Event, Undone
from bot.core.games import game_of
from bot.core.journal import Story
from bot.core.library import Definition
from bot.core.library_limits import check_library
from bot.core.macros import MAX_MACROS
from bot.core.random_tables import MAX_TABLE
from bot.core.registry import System
from bot.core.stored import adapter
from bot.core.table import MAX_TABLE_NAME, Character, Table
from bot.core.validity import MAX_SCENES, MAX_SHEETS, check_cast, check_fights
from bot.features.characters.sheet_files.format import read_character, write_character
from bot.features.dice.rolls.play import Rolled
from bot.features.table.tables import play as tables
from bot.reading.entries import checked_entry_name, is_sound_entry
from bot.reading.macros import is_sound_macro
from bot.reading.random_tables import MAX_WRITTEN
from bot.reading.shelves import shelves_of
from bot.text.documents import read_document
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.prose import MAX_PROSE
from mechanics.dice.limits import MAX_LENGTH, MAX_SIDES
from mechanics.dice.source import ScriptedDice
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll
from mechanics.things import MAX_COUNT

_MOVABLE = {each.name for each in fields(Table) if each.compare}
_MOVABLE -= {"id", "guild_id", "channels", "gms", "reads_chat"}
# A corrected line is a roll written out, and then its comment.
_LONGEST_TEXT = 2 * MAX_LENGTH
# An entry's content is JSON, which spells out each of its values.
_LONGER = {"wording": MAX_WRITTEN, "prose": MAX_PROSE, "content": 8 * MAX_TABLE, "links": MAX_TABLE}
_WITH_LINES = ("prose", "wording")
# One turn can list every state of every sheet, which is far less than a hundred items for each.
_LONGEST_LIST = 100 * MAX_SHEETS
_YEAR_3000 = 32_503_680_000


def require(is_met: object) -> None:
    if not is_met:
        raise Refusal("campaign-inconsistent")


def check_values(value: Any, field: str = "") -> None:
    """What holds for any JSON of a campaign, whatever kind of event it is in."""
    if isinstance(value, str):
        if field == "name" and len(value) > MAX_TABLE_NAME:
            raise Refusal("name-too-long", limit=MAX_TABLE_NAME)
        if len(value) > (limit := _LONGER.get(field, _LONGEST_TEXT)):
            raise Refusal("line-too-long", limit=limit, length=len(value))
        require(
            ("\n" not in value or field in _WITH_LINES) and "\r" not in value and "\0" not in value
        )
    elif isinstance(value, int):
        require(abs(value) < 2**63 and (field != "sides" or 0 < value <= MAX_SIDES))
    elif isinstance(value, dict):
        require(len(value) <= _LONGEST_LIST)
        if value.keys() >= {"id", "name", "owner"}:
            checked_name(value["name"])
        for name, item in value.items():
            check_values(name)
            check_values(item, name)
    elif isinstance(value, list):
        require(len(value) <= _LONGEST_LIST or field in ("changes", "dice"))
        for item in value:
            check_values(item)
    else:
        require(value is None)


def check_table(table: Table) -> None:
    """Everything but each character's own values."""
    tables.blank(table.id, table.guild_id, System(table.rules.kind), table.name)
    check_cast(table)
    check_fights(table)
    require(all(scene == fight.scene for scene, fight in table.fights.items()))
    require(1 <= table.session <= table.sequence >= table.closed_through >= 0)
    require(all(id_ == each.id for id_, each in table.characters.items()))


def check_present(table: Table) -> None:
    """What only the table as it now stands has to meet."""
    check_table(table)
    for slot, definition in table.library.items():
        check_definition(table, slot, definition)
    check_library(table.library)
    require(len({member.id for member in table.members.values()}) == len(table.members))
    for user_id, member in table.members.items():
        require(0 < user_id == member.user_id)
        if len(member.macros) > MAX_MACROS:
            raise Refusal("macros-limit", limit=MAX_MACROS)
        require(all(key(name) and is_sound_macro(each) for name, each in member.macros.items()))
    # An NPC that was hidden may share its name with a player's character.
    taken = set()
    for character in [each for each in table.all_characters if each.owner is not None]:
        if key(character.name) in taken:
            raise Refusal("name-taken", name=character.name)
        taken.add(key(character.name))


def check_definition(table: Table, slot: str, definition: Definition) -> None:
    """What it names is only looked up when it is used, since that may have left the library."""
    game = game_of(table.rules)
    require(definition.shelf in shelves_of(game))
    require(slot == definition.slot and len(definition.notes) <= MAX_LENGTH)
    checked_entry_name(definition.name)
    if price := definition.price:
        require(0 <= price.points <= MAX_COUNT and checked_name(price.money or definition.name))
    require(is_sound_entry(game, definition))


def check_character(table: Table, character: Character) -> None:
    """A sheet must be one that `/ficha importar` would take."""
    require(len(character.scenes) <= MAX_SCENES and all(scene > 0 for scene in character.scenes))
    read_character(read_document(write_character(character)), table.rules)


def check_story(table: Table, story: Story) -> None:
    root, earlier, sequence = story.entries[0], set[int](), 0
    for entry in story.entries:
        require(sequence < entry.sequence <= table.sequence)
        require(1 <= entry.session <= entry.sequence and 0 <= entry.at < _YEAR_3000)
        require(entry.card == (None if entry is root else root.id))
        require(entry.amends is None or entry.amends in earlier)
        require(not isinstance(entry.event, Undone) or entry.event.target in earlier)
        revisions = entry.event.revisions if isinstance(entry.event, Corrected) else ()
        require(all(each.entry in earlier for each in revisions))
        changes = [*entry.changes, *(change for each in revisions for change in each.changes)]
        require(all(change.key[0] in _MOVABLE for change in changes))
        for each in (entry, *entry.child_entries):
            require(all(1 <= face <= sides for sides, faces in each.dice for face in faces))
            _check_event(table, each.event)
            earlier.add(each.id)
        sequence = entry.sequence


def _check_event(table: Table, event: Event) -> None:
    for value in vars(event).values():
        if isinstance(value, Character):
            check_character(table, value)
        elif isinstance(value, Definition):
            check_definition(table, value.slot, value)
        elif isinstance(value, tuple) and value and isinstance(value[0], Definition):
            for each in value:
                check_definition(table, each.slot, each)
        elif isinstance(value, BaseRoll):
            require(all(1 <= face <= sides for sides, face in value.drawn()))
    if isinstance(event, Rolled) and event.roll.game:
        event.roll.thrown(ScriptedDice(face for _, face in event.roll.drawn()))


def _check_earlier(table: Table, change: Change) -> None:
    """An undo checks the library that it leaves, so only each definition is checked here."""
    (_, slot), versions = change.key, filter(None, (change.before, change.after))
    for each in versions:
        check_definition(table, slot, adapter(Definition).validate_python(each, extra="forbid"))


class Rewind:
    """The table as it was before each entry, newest first: all that an undo could bring back."""

    def __init__(self, table: Table) -> None:
        self.table = table
        bare = replace(table, members={}, last_rolls={}, library={})
        self._document = adapter(Table).dump_python(bare, mode="json")

    def back(self, changes: Iterable[Change]) -> tuple[list[Character], bool]:
        """The characters that changed in more than a pool, and whether anything else did."""
        touched: dict[str, bool] = {}
        is_wider = False
        for change in changes:
            if change.key[0] == "library":
                _check_earlier(self.table, change)
                continue
            self._put_back(change)
            if change.key[0] == "characters":
                id_ = change.key[1]
                touched[id_] = touched.get(id_, False) or change.key[2:4] != ("sheet", "pools")
            is_wider |= change.key[0] != "characters" or len(change.key) == 2
        characters = self._characters(touched)
        if is_wider:
            head = adapter(Table).validate_python(self._document | {"characters": {}})
            self.table = replace(head, members=self.table.members)
        self.table = replace(self.table, characters=characters)
        edited = [int(id_) for id_, is_edited in touched.items() if is_edited]
        return [characters[id_] for id_ in edited if id_ in characters], is_wider

    def _put_back(self, change: Change) -> None:
        *path, last = change.key
        check_values(change.before, last)
        holder = self._document
        for step in path:
            holder = holder[step]
        holder[last] = change.before
        if change.before is None:
            del holder[last]

    def _characters(self, touched: Iterable[str]) -> Mapping[int, Character]:
        characters = dict(self.table.characters)
        for id_ in touched:
            if (document := self._document["characters"].get(id_)) is None:
                characters.pop(int(id_), None)
                continue
            characters[int(id_)] = character = adapter(Character).validate_python(document)
            gauges = map(character.sheet.gauge, character.sheet.RESERVES)
            require(all(gauge.left == gauge.clamp(gauge.left) for gauge in gauges))
        return characters
