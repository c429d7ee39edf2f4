"""A character that is being built step by step. Its whole state is its creation line."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.context import Scene
from bot.core.games import game_of
from bot.core.table import Character, Rules, Sheet
from bot.features.sheets import play as sheets
from bot.text.fields import Clause, Fields, read_fields
from bot.text.line import Line
from mechanics.refusal import Refusal

# A word such as «raza» is a key only when more follows it, as more will in the line.
_MORE = ";"


@dataclass(frozen=True, slots=True)
class Draft:
    fields: Fields
    character: Character
    rules: Rules

    @property
    def line(self) -> str:
        return self.fields.line.typed

    @property
    def problems(self) -> list[Refusal]:
        return list(game_of(self.rules).problems(self.character.sheet))


def is_name_alone(scene: Scene, text: str) -> bool:
    fields = _fields(scene, text)
    names = fields.clauses("", "name")
    return len(names) == len(fields.items) == 1 and not fields.line.note


def begin(scene: Scene, name: str, player: int) -> Draft:
    """`player` is the user id of whoever the GM builds it for, or 0."""
    if player not in (0, scene.actor.user_id):
        scene.require_gm()
    sheets.check_room(scene.table, 1)
    if not is_name_alone(scene, name) or not is_name_alone(scene, f"{name} {_MORE}"):
        raise Refusal("builder-name", text=name)
    return revise(scene, read_draft(scene, name), [])


def read_draft(scene: Scene, line: str) -> Draft:
    fields, rules = _fields(scene, line), scene.table.rules
    return Draft(fields, sheets.sketch(scene, game_of(rules), fields), rules)


def revise(scene: Scene, draft: Draft, edits: Iterable[str]) -> Draft:
    """Each edit is a line that `/ficha editar` would take."""
    character = draft.character
    for edit in edits:
        character = sheets.edited(scene, character, Line.read(edit))
    name = f"nombre: {character.name}" if draft.fields.clauses("name") else character.name
    return read_draft(scene, f"{name} {game_of(draft.rules).creation_line(character.sheet)}")


def named(scene: Scene, draft: Draft, key: str, text: str) -> Draft:
    """Writes a form's answer under a key. It may hold a name and signed modifiers, and no more."""
    edit = f"{key}: {text}"
    fields = _fields(scene, f"{edit} {_MORE}", draft.character.sheet)
    has_more = any(isinstance(item, Clause) or not item.is_signed for item in fields.items[1:])
    if has_more or fields.line.note:
        raise Refusal("builder-answer", text=text)
    return revise(scene, draft, [edit])


def _fields(scene: Scene, text: str, sheet: Sheet | None = None) -> Fields:
    return read_fields(Line.read(text), game_of(scene.table.rules).vocabulary(sheet))
