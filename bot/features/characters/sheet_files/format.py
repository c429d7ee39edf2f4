"""A character as a file: its heading here, and its sheet in each game's `files`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.core.registry import System, part_of
from bot.core.stored import Rules, Sheet
from bot.core.table import Character
from bot.text.documents import Node
from bot.text.portraits import checked_portrait
from mechanics.refusal import Refusal

Json = dict[str, object]

FORMAT = "cubilete-ficha"
VERSION = 3
HEADER = ("formato", "version", "sistema", "nombre", "pnj", "ausente", "notas", "retrato")


@dataclass(frozen=True)
class SheetFiles:
    """How one game's sheet is written, and read with a table's rules."""

    write: Callable[[Any], Json]
    read: Callable[[Node, Any], Sheet]


def _files_of(game: str) -> SheetFiles:
    found: SheetFiles = part_of(game, "files")
    return found


def write_character(character: Character) -> bytes:
    sheet = character.sheet
    document = {
        "formato": FORMAT,
        "version": VERSION,
        "sistema": sheet.kind,
        "nombre": character.name,
        "pnj": character.owner is None,
        "ausente": character.is_absent,
        "notas": character.notes,
        "retrato": character.portrait,
        **_files_of(sheet.kind).write(sheet),
    }
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def read_character(document: Node, rules: Rules) -> tuple[Character, bool]:
    """A character with no id and no owner yet, and whether it is an NPC."""
    if document.peek("formato").text().lower() != FORMAT:
        raise Refusal("file-not-a-sheet")
    if (version := document.peek("version").number(low=1)) > VERSION:
        raise Refusal("file-newer", version=version)
    if (system := document.peek("sistema").member(System)) != rules.kind:
        raise Refusal("file-other-game", theirs=system, ours=System(rules.kind))
    portrait = document.peek("retrato")
    with portrait.blamed():
        url = checked_portrait(portrait.text())
    character = Character(
        id=0,
        sheet=_files_of(rules.kind).read(document, rules),
        name=document.peek("nombre").name(),
        is_absent=document.peek("ausente").flag(),
        notes=document.peek("notas").text(),
        portrait=url,
    )
    return character, document.peek("pnj").flag()
