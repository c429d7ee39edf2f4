"""What the files of every game have in common."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.core.games import game_of, own_game
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.features.adjustments.play import SAME_CONDITION
from bot.features.sheets.play import checked_portrait
from bot.text.documents import Node
from bot.text.line import key
from mechanics.pools import Pool, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet

SheetT = TypeVar("SheetT", bound=BaseSheet)
Json = dict[str, object]

FORMAT = "cubilete-ficha"
VERSION = 1
# For what builds up in play, such as XP.
MAX_TALLY = 999_999_999
# For any list. Whether a sheet may hold that many is asked when it is put on a table.
MAX_LISTED = 200

# A game's `read_file` lists these among its fields.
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
    if (system := document.peek("sistema").choice({s.value: s for s in System})) != rules.kind:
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
    for code, node in fields["gastado"].coded(by_value(_spendable(sheet))).items():
        sheet = sheet.with_pool(Reserve(code), Pool(node.number(0, MAX_TALLY)))
    names = [node.name() for node in fields["estados"].items(MAX_LISTED)]
    return replace(sheet, conditions={SAME_CONDITION.get(key(n), key(n)): n for n in names})


def numbers(node: Node, names: Mapping[str, str]) -> dict[str, int]:
    return {code: each.number() for code, each in node.coded(names).items()}


def by_value(codes: Iterable[str]) -> dict[str, str]:
    return {str(code): str(code) for code in codes}


def only(names: Mapping[str, str], codes: Iterable[str]) -> dict[str, str]:
    """The spellings of just these codes."""
    wanted = set(codes)
    return {name: code for name, code in names.items() if code in wanted}


def _spendable(sheet: BaseSheet) -> list[Reserve]:
    return [reserve for reserve in sheet.RESERVES if sheet.size(reserve) is not None]
