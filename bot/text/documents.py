"""Read JSON that a person may have edited. Every refusal names the field that it is about."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.text.line import fold, tidy
from bot.text.names import MAX_NAME, checked_name
from bot.text.prose import checked_prose
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

T = TypeVar("T")
EnumT = TypeVar("EnumT", bound=StrEnum)

MAX_SCORE = 999
# For what builds up in play, such as XP.
MAX_TALLY = 999_999_999
# Whether a sheet may hold that many is asked when it is put on a table.
_MOST_ITEMS = 200
_MOST_KEYS = 60
# Several times the fullest sheet. Counting is quick where building the values would not be.
_MOST_VALUES = 30_000
_WHOLE = re.compile(r"([+-]?[0-9]{1,12})(?:[.,]0)?")
_FLAGS = {"true": True, "si": True, "verdadero": True, "false": False, "no": False, "falso": False}


class _Object(tuple[tuple[str, object], ...]):
    """A JSON object as its pairs, so that a repeated key is seen."""

    __slots__ = ()


def read_document(data: bytes) -> "Node":
    """Return the root of a JSON file, or refuse one that is not JSON or is far too large."""
    if data.count(b",") > _MOST_VALUES:
        raise Refusal("file-not-a-sheet")
    try:
        return Node(json.loads(data, object_pairs_hook=_Object))
    except UnicodeDecodeError:
        raise Refusal("file-encoding") from None
    except json.JSONDecodeError as error:
        raise Refusal("file-syntax", line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise Refusal("file-not-a-sheet") from None


@dataclass(frozen=True, slots=True)
class Node:
    """A JSON value and the path to it. One that is absent or null is false, and reads as empty."""

    value: object
    path: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, _Object)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report any refusal meanwhile as this field's, unless it names a field already."""
        try:
            yield
        except Refusal as refusal:
            if refusal.reason == "file-field":
                raise
            raise self.fault(refusal) from None

    def fault(self, problem: Refusal) -> Refusal:
        """Return a refusal that names this field, and then the problem."""
        return Refusal("file-field", field=" › ".join(self.path) or "{…}", problems=[problem])

    def entries(self, limit: int) -> dict[str, "Node"]:
        """Return an object's values, by their keys as they were written."""
        pairs = _Object() if self.value is None else self.value
        if not isinstance(pairs, _Object):
            raise self.fault(Refusal("file-wants-object"))
        if len(pairs) > limit:
            raise self.fault(Refusal("file-too-many", limit=limit))
        found: dict[str, Node] = {}
        for name, value in pairs:
            node = Node(value, (*self.path, tidy(name[:MAX_NAME])))
            if name in found:
                raise node.fault(Refusal("file-repeated"))
            found[name] = node
        return found

    def coded(self, names: Mapping[str, T]) -> dict[T, "Node"]:
        """Return an object's values, by what each key means in `names`: `Fuerza` may give `fue`."""
        found: dict[T, Node] = {}
        for name, node in self.entries(_MOST_KEYS).items():
            code = names[name] if name in names else Node(name, node.path).choice(names)
            if found.setdefault(code, node) is not node:
                raise node.fault(Refusal("file-repeated"))
        return found

    def fields(self, *names: str) -> dict[str, "Node"]:
        """Return each of these fields, whether it is there or not, and refuse any other."""
        absent = {name: Node(None, (*self.path, name)) for name in names}
        return absent | self.coded({_word(name): name for name in names})

    def fields_or_name(self, *names: str) -> dict[str, "Node"]:
        """Return `nombre` and these fields, where `"Espada"` stands for `{"nombre": "Espada"}`."""
        if self.is_object:
            return self.fields("nombre", *names)
        return Node(None, self.path).fields(*names) | {"nombre": self}

    def peek(self, name: str) -> "Node":
        """Return one field, without checking the others."""
        pairs = self.value if isinstance(self.value, _Object) else ()
        found = (value for key, value in pairs[:_MOST_KEYS] if _word(key) == name)
        return Node(next(found, None), (*self.path, name))

    def items(self, limit: int = _MOST_ITEMS) -> list["Node"]:
        """Return the values of a list."""
        values = [] if self.value is None else self.value
        if not isinstance(values, list):
            raise self.fault(Refusal("file-wants-list"))
        if len(values) > limit:
            raise self.fault(Refusal("file-too-many", limit=limit))
        return [Node(value, (*self.path, str(index))) for index, value in enumerate(values, 1)]

    def number(
        self, low: int = -MAX_SCORE, high: int = MAX_SCORE, default: int | None = None
    ) -> int:
        """Return a whole number within bounds, written as `3`, `"+3"` or `3.0`."""
        if not self and default is not None:
            return default
        found = _WHOLE.fullmatch(fold(self._scalar()))
        if not found or not low <= int(found[1]) <= high:
            raise self.fault(Refusal("file-wants-number", low=low, high=high))
        return int(found[1])

    def optional_number(self, low: int, high: int) -> int | None:
        """Return a whole number within bounds, or None if the value is absent."""
        return self.number(low, high) if self else None

    def numbers(self, names: Mapping[str, str]) -> dict[str, int]:
        """Return an object of numbers, by what each key means in `names`."""
        return {code: node.number(default=0) for code, node in self.coded(names).items()}

    def flag(self) -> bool:
        """Return a yes or a no, written as `true`, `"sí"` or `"falso"`. Absent is no."""
        return self.choice(_FLAGS) if self else False

    def text(self) -> str:
        """Return the value as one line of text, which is empty if the value is absent."""
        return self._scalar() if self else ""

    def prose(self) -> str:
        """Return the value as a text that may be long and have several lines, or else empty."""
        if not isinstance(self.value, str) or not self.value.strip():
            return self.text()
        with self.blamed():
            return checked_prose(self.value)

    def name(self) -> str:
        """Return a name that could also be typed in a line."""
        with self.blamed():
            if "#" in self.text():
                raise Refusal("file-name-with-hash")
            return checked_name(self.text())

    def choice(self, names: Mapping[str, T]) -> T:
        """Return what the value means in `names`, whatever its case and accents."""
        word = _word(self._scalar())
        if word not in names:
            offered = _spellings_to_offer(word, names)
            raise self.fault(Refusal("file-wants-choice", text=self._scalar(), all=offered))
        return names[word]

    def member(self, members: Iterable[EnumT]) -> EnumT:
        """Return the one of these members of an enum whose value this spells."""
        return self.choice({member.value: member for member in members})

    def _scalar(self) -> str:
        """Return a text or a number as text. Refuse a list, an object or an absent value."""
        if isinstance(self.value, int):
            return str(self.value)
        if self.value is None or isinstance(self.value, list | _Object):
            raise self.fault(Refusal("file-wants-value" if self else "file-missing"))
        with self.blamed():
            return tidy(str(self.value))


def _spellings_to_offer(word: str, names: Mapping[str, T]) -> list[str]:
    """Return the spellings that a word is one slip away from, or else the first of each meaning."""
    if near := process.extract(word, list(names), scorer=OSA.distance, score_cutoff=1, limit=3):
        return [spelling for spelling, _, _ in near]
    first_spellings: dict[T, str] = {}
    for spelling, meaning in names.items():
        first_spellings.setdefault(meaning, spelling)
    return list(first_spellings.values())


def _word(text: str) -> str:
    """Return a key or a choice in the form that is compared: `Dado_de_PV.` gives `dado de pv`."""
    return fold(" ".join(text[:MAX_LENGTH].replace("_", " ").split())).rstrip(".")
