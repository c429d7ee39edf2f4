"""Reading a change to a table's settings: `naturales sí`, `vetos +ecolalia`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.text.cursor import Cursor
from bot.text.line import Line, key
from bot.text.terms import spellings
from mechanics.opposed import TieRule
from mechanics.refusal import Refusal
from mechanics.sheet import BaseRules

RulesT = TypeVar("RulesT", bound=BaseRules)

SWITCH = {False: "no, off, desactivar, desactivado", True: "si, on, activar, activado"}
_TIES = {
    TieRule.GM_PICKS: "botones, elegir, elige, narradora, narrador, director",
    TieRule.HIGHER_SCORE: "atributo, atributo mayor, mayor",
    TieRule.ROLL_AGAIN: "repetir, repite",
    TieRule.ADD_LEVEL: "nivel, sumar nivel",
}
_NOTHING = ("ninguna", "ninguno", "nada", "no")
_SEPARATOR = re.compile(r"[,;]| y | (?=[+-])")


@dataclass(frozen=True)
class Choice:
    """A setting with a few values, each with its spellings. The first spelling is its name."""

    field: str
    names: str
    values: Mapping[Any, str]

    def spelling(self, value: object) -> str:
        return self.values[value].partition(",")[0]

    def read(self, words: Cursor, current: object) -> object:
        values = {name.strip(): v for v, names in self.values.items() for name in names.split(",")}
        value = words.take(values)
        if value is None:
            fixes = [f"{name_of(self)} {self.spelling(value)}" for value in self.values]
            raise Refusal("setting-value", name=name_of(self), fixes=fixes)
        words.finish()
        return value


@dataclass(frozen=True)
class Listing:
    """A setting that is a list: typed whole, or item by item with `+` and `-`."""

    field: str
    names: str
    read_item: Callable[[str], str]
    offered: Sequence[str]
    check: Callable[[Any], None]

    def read(self, words: Cursor, current: tuple[str, ...]) -> tuple[str, ...]:
        text = words.rest()
        if not text:
            raise Refusal("setting-list", name=name_of(self), fixes=[f"{name_of(self)} ninguna"])
        parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
        items = {key(item): item for item in current} if key(text)[0] in "+-" else {}
        sign = "+"
        for part in [] if key(text) in _NOTHING else parts:
            sign = key(part)[:1] if key(part)[:1] in ("+", "-") else sign
            item = self.read_item(part.lstrip("+-−–— "))
            if sign == "-":
                items.pop(key(item), None)
            else:
                items[key(item)] = item
        self.check(tuple(items.values()))
        return tuple(items.values())


Setting = Choice | Listing


APPLYING = Choice(
    "applies_hits",
    "aplicar",
    {
        False: f"manual, a mano, automatico no, {SWITCH[False]}",
        True: f"automatico, auto, automatico si, {SWITCH[True]}",
    },
)


def ties(game: type[BaseRules]) -> Choice:
    return Choice(
        "ties", "empates, empate", {r: _TIES[r] for r in (TieRule.GM_PICKS, *game.TIE_BREAKS)}
    )


def name_of(setting: Setting) -> str:
    return setting.names.partition(",")[0]


def read_setting(line: Line, rules: RulesT, settings: Sequence[Setting]) -> RulesT:
    by_field = {setting.field: setting for setting in settings}
    names = spellings({setting.field: setting.names for setting in settings})
    words = Cursor(line)
    field = words.take(names)
    if field is None:
        known = [*map(name_of, settings), "chat", "nombre"]
        raise Refusal("unknown-setting", text=words.next_word, all=known, fixes=words.fixes(names))
    value: Any = by_field[field].read(words, getattr(rules, field))
    return replace(rules, **{field: value})
