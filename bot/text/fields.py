"""Reading a sheet's line: `Bruno fis2 men1 dotes: recio, remate`, or `fis=3 ausente`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from bot.text.cursor import Cursor
from bot.text.line import Line, fold, key
from bot.text.modifiers import check_unread, either, modifier_pattern, number_first
from bot.text.spelling import nearest
from bot.text.terms import bounded, spellings
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet, Score, without
from mechanics.states import Affinity, Scale

SheetT = TypeVar("SheetT", bound=BaseSheet)

MAX_SCORE = 999
MAX_NAME = 40

# Keys and flags that any sheet takes.
KEYS = spellings({"name": "nombre", "notes": "notas, nota", "portrait": "retrato, imagen, foto"})
AFFINITIES = {"debil": Scale.DOUBLE, "resiste": Scale.HALF, "inmune": Scale.NONE}
KEYS |= spellings(
    {
        "debil": "debil, debil a, debilidad, debilidades, vulnerable",
        "resiste": "resiste, resistente, resistencia, resistencias",
        "inmune": "inmune, inmune a, inmunidad, inmunidades",
    }
)
FLAGS = spellings(
    {
        "absent": "ausente, estoy ausente, esta ausente, estare ausente, me ausento",
        "present": "presente, estoy presente, esta presente, estoy de vuelta",
        "forced": "igualmente",
        "ally": "aliado, aliada",
    }
)
_GEAR = spellings({"gear": "equipo, arma, armas, armadura"})
_SMALLEST: dict[str, int] = {Reserve.HEALTH: 1, Reserve.SANITY: 1, Reserve.MAGIC: 0}
_EXPERIENCE = ("xp", "px", "exp", "experiencia")

_LIKE_SCORE = re.compile(r"(?<!\S)([a-z]{2,})( ?[=:]| ?[+-]?(?=[0-9]))")
_UNKEYED = re.compile(r"\b(debil|resiste|resistente|inmune)(?: al?| a l[ao]s?)? ")
_DETAIL = re.compile(r"\b(?:efectos?|tipo|municion) ?:")
_DAMAGE = re.compile(r"(?<!\S)(?:(dano:? ?)[0-9]+(?:d6?)?|[0-9]+d6?)(?!\w)")
_OF_POOL = re.compile(r"\b([0-9]+) (?:puntos )?de (vida|pv|mana|pm|cordura)\b")
_EDGES = ' ,;.:"«»“”'


@dataclass(frozen=True, slots=True)
class Number:
    """`fis2`, `fis=2`, `sue+1` or `+1 sue`."""

    code: str
    value: int
    # Signed and with no `=`: in an edit or after a trait's name, that is a change.
    is_signed: bool
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Clause:
    """A key and the text after it, a flag with no text, or text with no key."""

    key: str
    start: int
    end: int


Field = Number | Clause


@dataclass(frozen=True, slots=True)
class Fields:
    line: Line
    items: tuple[Field, ...]

    def clauses(self, *keys: str) -> list[Clause]:
        return [item for item in self.items if isinstance(item, Clause) and item.key in keys]

    def text(self, clause: Clause) -> str:
        return self.line.typed[clause.start : clause.end]

    def last(self, key: str) -> str | None:
        found = self.clauses(key)
        return self.text(found[-1]) if found else None

    def cursor(self, clause: Clause) -> Cursor:
        return Cursor(self.line, clause.start, clause.end)

    def check_name(self, clause: Clause, scores: Mapping[str, str]) -> None:
        if _DETAIL.search(self.line.body, clause.start, clause.end + 1):
            start = max(0, self.line.body.rfind(clause.key, 0, clause.start))
            fixes = [self.line.swap(start, clause.start, "equipo: ")] if clause.key else []
            raise Refusal("gear-needs-key", fixes=fixes)
        unread = " " * clause.start + self.line.body[clause.start : clause.end]
        check_unread(self.line, unread, scores, ())


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """From each spelling to its code. A game's own keys need no colon."""

    scores: Mapping[str, str]
    keys: Mapping[str, str]
    flags: Mapping[str, str]
    # Whether a number that follows some gear's text is that gear's, and not the sheet's.
    is_of_gear: Callable[[str, Number], bool]


def read_fields(line: Line, words: Vocabulary) -> Fields:
    flags = FLAGS | dict(words.flags)
    pattern = _pattern(tuple(words.scores), tuple(words.keys), tuple(flags))
    items: list[Field] = []
    label, start = "", 0
    for found in pattern.finditer(line.body):
        is_value = label and not line.body[start : found.start()].strip() and not found["key"]
        if label == "notes":
            break
        so_far = line.body[start : found.start()] if label == "gear" else ""
        is_effect = "efecto" in so_far and not found["key"]
        # «Aliado misterioso» is a name.
        opens_name = (
            not found.start() and flags.get(found["flag"]) == "ally" and line.body != found[0]
        )
        if found["link"] or is_effect or opens_name or (is_value and found["flag"]):
            continue
        number = read_number(found, words.scores) if found["score"] or found["led"] else None
        if number and so_far and words.is_of_gear(so_far, number):
            continue
        items += _clause(line, label, start, found.start())
        label, start = "", found.end()
        if number:
            items.append(number)
        elif found["flag"]:
            items.append(Clause(flags[found["flag"]], start, start))
        else:
            label = (KEYS | _GEAR | dict(words.keys))[found["key"] or found["bare_key"]]
    fields = Fields(line, (*items, *_clause(line, label, start, len(line.body))))
    for clause in fields.clauses(""):
        _check_damage(line, clause)
        _check_spelling(line, clause, words)
    for clause in fields.clauses("", "name"):
        fields.check_name(clause, words.scores)
    return fields


def read_number(found: re.Match[str], scores: Mapping[str, str]) -> Number:
    """From a match of a `score` and its `number`, or of `number_first`."""
    score, typed = found["score"] or found["led"], found["number"] or found["lead"]
    is_signed = typed[0] in "+-" and not found.groupdict().get("equals")
    return Number(scores[score], int(typed.replace(" ", "")), is_signed, *found.span())


def read_modifiers(line: Line, scores: Mapping[str, str]) -> list[Number]:
    return [read_number(each, scores) for each in modifier_pattern(*scores).finditer(line.body)]


def _clause(line: Line, label: str, start: int, end: int) -> list[Clause]:
    text = line.body[start:end]
    edges = " " if label in ("notes", "portrait") else _EDGES
    # Numbers in brackets leave half of the pair on each side: `Humano (sue+1)`.
    opening, closing = ("", "") if edges == " " else ("(", ")")
    start += len(text) - len(text.lstrip(edges + closing))
    text = text.lstrip(edges + closing).rstrip(edges + opening)
    return [Clause(label, start, start + len(text))] if label or text not in ("", "y") else []


@lru_cache(maxsize=256)
def _pattern(
    scores: tuple[str, ...], keys: tuple[str, ...], flags: tuple[str, ...]
) -> re.Pattern[str]:
    return re.compile(
        r"(?P<link>https?://\S+)|(?<![^\W\d])(?:"
        rf"(?P<key>{either((*KEYS, *_GEAR, *keys))}) ?[:=]"
        rf"|(?P<score>{either(scores)})\.? ?(?:max(?:im[oa]s?)? ?)?"
        r"(?P<equals>[=:]?) ?(?P<number>(?:[+-] ?)?[0-9]+)"
        r"(?![0-9]|[.,][0-9]|d(?![a-z]))"
        rf"|{number_first(scores)}"
        rf"|(?P<flag>{either(flags)})(?!\w)"
        rf"|(?P<bare_key>{either(keys)})(?= ))"
    )


def _check_damage(line: Line, clause: Clause) -> None:
    """Dice belong to a weapon, which needs its key."""
    if dice := _DAMAGE.search(line.body, clause.start, clause.end):
        # In the first clause, the word before the dice is taken for the weapon.
        start = clause.start or line.body.rfind(" ", 0, max(dice.start() - 1, 0)) + 1
        if dice[1] and (start == dice.start() or not clause.start):
            fix = line.swap(*dice.span(1), "equipo: Golpe ")
        else:
            fix = line.swap(start, start, "equipo: ")
        raise Refusal("gear-needs-key", fixes=[fix] if start or dice[1] else [])
    # In Sistema D6, the `1d` of `daño 1d` has been read as a mode.
    if clause.start and line.body[clause.start : clause.end] == "dano":
        raise Refusal("gear-needs-key")


def _check_spelling(line: Line, clause: Clause, words: Vocabulary) -> None:
    """A misspelt score must not slip into the name."""
    names = [*words.scores, *words.keys, *KEYS, *_GEAR]
    for found in _LIKE_SCORE.finditer(line.body, clause.start, clause.end):
        word = found[1]
        if word in _EXPERIENCE:
            raise Refusal("experience-is-adjusted")
        likely = nearest(word, names)
        is_numbered_name = found.start() == 0 or (found[2] == " " and not likely)
        if word in words.scores or not is_numbered_name or (likely and found[2] != " "):
            end = found.start() + len(word)
            text = line.typed[found.start() : clause.end].split()[0]
            fixes = [line.swap(found.start(), end, name) for name in likely if word not in names]
            raise Refusal("unknown-field", text=text, fixes=fixes)
    if pool := _OF_POOL.search(line.body, clause.start, clause.end):
        fixes = [line.swap(*pool.span(), f"{pool[2]} {pool[1]}")]
        raise Refusal("unknown-field", text=line.typed[slice(*pool.span())], fixes=fixes)
    *before, last = line.body[clause.start : clause.end].split()
    # Alone in its line, `Mary Sue` is a name.
    if last in words.scores and (clause.start or (before and clause.end < len(line.body))):
        raise Refusal("score-needs-number", score=Score(words.scores[last]))


def settle(
    line: Line, numbers: list[Number], current: Mapping[str, int] | None = None
) -> dict[str, int]:
    """The value that each score gets. `current` holds those of a sheet that is being edited."""
    values: dict[str, int] = {}
    for number in numbers:
        code, value, span = number.code, number.value, (number.start, number.end)
        now = current.get(code, 0) if current and number.is_signed else 0
        if now and value < 0:
            fixes = [line.swap(*span, f"{code}={meant}") for meant in (now + value, value)]
            raise Refusal("lower-or-set", score=Score(code), fixes=fixes)
        value = bounded(now + value, MAX_SCORE)
        if values.setdefault(code, value) != value:
            raise Refusal("score-twice", score=Score(code), fixes=[line.swap(*span)])
    return values


def with_final_number(
    sheet: SheetT,
    code: str,
    value: int,
    derived: Callable[[SheetT, str], int],
    is_new: bool,
    is_kept: bool = False,
) -> SheetT:
    """Fixes a derived value, unless its formula gives just that number."""
    by_formula = replace(sheet, fixed=without(sheet.fixed, code))
    # A new sheet's PV and PM may still be rolled, so their formulas give nothing yet.
    is_unrolled = is_new and code in (Reserve.HEALTH, Reserve.MAGIC)
    if derived(by_formula, code) == value and not (is_unrolled or is_kept):
        return by_formula
    if code in _SMALLEST and value < _SMALLEST[code]:
        raise Refusal("size-too-small", reserve=Reserve(code))
    extras = derived(replace(sheet, fixed={**sheet.fixed, code: value}), code) - value
    return replace(sheet, fixed={**sheet.fixed, code: value - extras})


def with_affinities(sheet: SheetT, fields: Fields) -> SheetT:
    """Each of `débil:`, `resiste:` and `inmune:` gives its whole list."""
    for clause in fields.clauses(*AFFINITIES):
        scale, text = AFFINITIES[clause.key], fields.text(clause)
        if fixes := keyed_affinity(fields.line, clause):
            raise Refusal("unknown-field", text=text, fixes=fixes)
        names = [checked_name(each) for each in re.split(r", ?| [ye] ", text) if each]
        kept = {slot: each for slot, each in sheet.affinities.items() if each.scale is not scale}
        given = {key(name): Affinity(name, scale) for name in names}
        sheet = replace(sheet, affinities=kept | without(given, "ninguno", "ninguna", "nada"))
    return sheet


def keyed_affinity(line: Line, clause: Clause) -> list[str]:
    """The line with its colon, if the clause says something like «débil al fuego»."""
    found = _UNKEYED.search(line.body, clause.start, clause.end)
    return [line.swap(found.end(1), found.end(), ": ")] if found else []


def checked_name(text: str) -> str:
    """A name that can be told apart in a list, and typed again."""
    if len(text) > MAX_NAME:
        raise Refusal("name-too-long", limit=MAX_NAME)
    if "," in text:
        raise Refusal("name-with-comma", text=text)
    if not fold(text).strip(" ."):
        raise Refusal("name-missing")
    return text
