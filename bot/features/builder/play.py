"""A character that is being built step by step. Its whole state is its creation line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.core import copies
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, shelved
from bot.core.stored import Sheet
from bot.core.table import Character
from bot.core.validity import check_cast
from bot.features.sheets import play as sheets
from bot.text.fields import Clause, Fields, read_fields
from bot.text.line import Line, fold
from mechanics.refusal import Refusal

# A word such as «raza» is a key only when more follows it, as more will in the line.
_MORE = ";"
GEAR = "equipo: "
_MOST_WARES = 100
_NONE = re.compile(r"\W*(?:ningun[oa]?|nada|no|sin)?(?: (?:tiene|hay|modificador\w*))*\W*")


@dataclass(frozen=True, slots=True)
class Draft:
    fields: Fields
    character: Character
    game: AnyGame

    @property
    def gear(self) -> list[str]:
        """As it was picked. A sheet does not tell the words that it was made with."""
        return [self.fields.text(each) for each in self.fields.clauses("gear")]

    @property
    def line(self) -> str:
        return self.fields.line.typed

    @property
    def problems(self) -> list[Refusal]:
        return list(self.game.problems(self.character.sheet))


def is_name_alone(ctx: Context, text: str) -> bool:
    fields = _fields(ctx, text)
    names = fields.clauses("", "name")
    return len(names) == len(fields.items) == 1 and not fields.line.note


def begin(ctx: Context, name: str, player: int) -> Draft:
    """`player` is the user id of whoever the GM builds it for, or 0."""
    if player not in (0, ctx.actor.user_id):
        ctx.require_gm()
    check_cast(ctx.table, 1)
    for line in (name, f"nombre: {name}"):
        # «Mary Sue» needs its key, or it would seem to end in a score once others follow.
        with suppress(Refusal):
            if is_name_alone(ctx, name) and is_name_alone(ctx, f"{line} {_MORE}"):
                break
    else:
        raise Refusal("builder-name", text=name)
    return revise(ctx, read_draft(ctx, line), [])


def read_draft(ctx: Context, line: str) -> Draft:
    fields = _fields(ctx, line)
    return Draft(fields, sheets.sketch(ctx, ctx.game, fields), ctx.game)


def revise(ctx: Context, draft: Draft, edits: Iterable[str]) -> Draft:
    """Each edit is a line that `/ficha editar` would take, or some gear to take or to leave."""
    character, gear = draft.character, draft.gear
    for edit in edits:
        if edit.startswith(GEAR):
            picked = edit.removeprefix(GEAR)
            gear = [each for each in gear if each != picked] if picked in gear else [*gear, picked]
        else:
            character = sheets.edited(ctx, character, Line.read(edit))
    parts = [
        _name(draft, character),
        draft.game.creation_line(character.sheet),
        *(GEAR + each for each in gear),
    ]
    return read_draft(ctx, " ".join(parts))


def remade(ctx: Context, draft: Draft, line: str) -> Draft:
    """With nothing of the draft but its name."""
    return revise(ctx, read_draft(ctx, f"{_name(draft, draft.character)} {line}"), [])


def _name(draft: Draft, character: Character) -> str:
    return f"nombre: {character.name}" if draft.fields.clauses("name") else character.name


def written(line: str, key: str) -> tuple[str, str]:
    """The name and the modifiers that a draft's line has under a key."""
    found = re.search(rf" {key}: (.+?)((?: [a-z]+[+-][0-9]+)*)(?= \w+: | dp[vm][0-9]|$)", line)
    return (found[1], found[2].strip()) if found else ("", "")


def named(ctx: Context, draft: Draft, key: str, name: str, modifiers: str = "") -> Draft:
    """Writes a form's answer under a key. It may hold a name and signed modifiers, and no more."""
    if modifiers and not re.search("[0-9]", modifiers):
        if not _NONE.fullmatch(fold(modifiers)):
            raise Refusal("builder-answer", text=modifiers)
        modifiers = ""
    text = f"{name} {modifiers}".strip()
    edit = f"{key}: {text}"
    fields = _fields(ctx, f"{edit} {_MORE}", draft.character.sheet)
    has_more = any(isinstance(item, Clause) or not item.is_signed for item in fields.items[1:])
    if has_more or fields.line.note:
        raise Refusal("builder-answer", text=text)
    return revise(ctx, draft, [edit])


def _fields(ctx: Context, text: str, sheet: Sheet | None = None) -> Fields:
    return read_fields(Line.read(text), ctx.game.vocabulary(sheet))


def wares(draft: Draft) -> dict[str, list[Definition]]:
    """What the library has for each section of a sheet, as far as a few menus could hold."""
    found: dict[str, list[Definition]] = {"weapons": [], "worn": [], "things": [], "spells": []}
    for entry in shelved(draft.game.library, Shelf.THING)[:_MOST_WARES]:
        with suppress(Refusal):
            thing = copies.belonging(draft.game, entry).thing
            kind = "weapons" if thing.is_weapon else "worn" if thing.is_worn else "things"
            found[kind if thing.is_carried else "spells"].append(entry)
    return found
