"""What the files of every game have in common."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.core.games import game_of, own_game
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.features.adjustments.play import SAME_CONDITION
from bot.features.sheets.play import checked_portrait
from bot.text.documents import MAX_TALLY, Node
from bot.text.line import key
from mechanics.pools import Pool, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet

SheetT = TypeVar("SheetT", bound=BaseSheet)
Json = dict[str, object]

FORMAT = "cubilete-ficha"
VERSION = 1

# A game's `read_file` takes these, and the fields that its `write_file` writes.
COMMON = (
    *("formato", "version", "sistema", "nombre", "pnj", "ausente", "notas", "retrato"),
    *("gastado", "estados"),
)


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
        **own_game(sheet.kind).write_file(sheet),
        "gastado": {reserve: sheet.pools[reserve].used for reserve in _spendable(sheet)},
        "estados": [*sheet.conditions.values()],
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
        sheet=game_of(rules).read_file(document),
        name=document.peek("nombre").name(),
        is_absent=document.peek("ausente").flag(),
        notes=document.peek("notas").text(),
        portrait=url,
    )
    return character, document.peek("pnj").flag()


def with_state(sheet: SheetT, fields: Mapping[str, Node]) -> SheetT:
    """With the points that are missing from its pools, and its conditions."""
    spent = fields["gastado"].coded({reserve.value: reserve for reserve in _spendable(sheet)})
    for reserve, node in spent.items():
        sheet = sheet.with_pool(reserve, Pool(node.number(0, MAX_TALLY)))
    names = [node.name() for node in fields["estados"].items()]
    return replace(sheet, conditions={SAME_CONDITION.get(key(n), key(n)): n for n in names})


def _spendable(sheet: BaseSheet) -> list[Reserve]:
    return [reserve for reserve in sheet.RESERVES if sheet.size(reserve) is not None]
