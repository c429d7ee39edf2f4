"""What a table defines once, each in the words of the command that would make it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Self

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.core.random_tables import Rows, pack_table, unpack_table
from bot.core.saved import SavedTerms
from bot.text.gear import Span
from bot.text.line import Line, fold, key, tidy
from bot.text.names import is_same
from bot.text.spelling import nearest
from mechanics.refusal import Refusal

MAX_DEFINITIONS = 2_000

_TERMS: TypeAdapter[SavedTerms] = TypeAdapter(SavedTerms)


class Shelf(StrEnum):
    NPC = "pnj"
    TRIBE = "tribu"
    PROFESSION = "profesion"
    THING = "objeto"
    STATE = "estado"
    FEAT = "dote"
    HORROR = "horror"
    TABLE = "tabla"

    @property
    def is_secret(self) -> bool:
        return self in (Shelf.NPC, Shelf.HORROR, Shelf.TABLE)


_KEYS = {"equipo": Shelf.THING, "dotes": Shelf.FEAT, "raza": Shelf.TRIBE, "clase": Shelf.PROFESSION}
_KEYS |= {each.value: each for each in Shelf}
_KEY = re.compile(r"\b(?:(equipo|dotes?|tribu|raza|profesion|clase): ?|(estado) \+)|^(tabla) ")
# The earlier names of a list, and a count.
_LEAD = re.compile(r"(?:.*, ?)?(?:x?[0-9]+ )?")
# A Ladrona is a Ladrón, but a Pala is no Palo.
_GENDERED = (Shelf.TRIBE, Shelf.PROFESSION, Shelf.STATE)


@dataclass(frozen=True, slots=True)
class Price:
    """So many of a stack or, with no `money`, the difficulty of a roll."""

    points: int
    money: str | None = None


@dataclass(frozen=True)
class Definition:
    """An entry, stored as its values. One that is kept as typed has its `wording` instead."""

    shelf: Shelf
    name: str
    # A line that is in doubt until the GM answers. A random table's is only its rows.
    wording: str = ""
    price: Price | None = None
    notes: str = ""
    # Its terms or its rows, as JSON. A library is loaded whole, and building the 200,000 rows
    # of a full one would hold up every server, so they are only built when the entry is used.
    content: str = ""
    # The stems of the tables that a table's rows lead to: `jefe,botin;tesoro` is two rows.
    links: str = ""

    @classmethod
    def of_terms(cls, shelf: Shelf, name: str, terms: SavedTerms) -> Self:
        return cls(shelf, name, content=_TERMS.dump_json(terms).decode())

    @classmethod
    def of_rows(cls, name: str, table: Rows) -> Self:
        rows = [
            ",".join([stem_of(key(each)) for each in band.result.links]) for band in table.bands
        ]
        links = ";".join(dict.fromkeys(filter(None, rows)))
        return cls(Shelf.TABLE, name, content=pack_table(table), links=links)

    @property
    def slot(self) -> str:
        return f"{self.shelf} {key(self.name)}"

    @property
    def is_kept(self) -> bool:
        """Say whether it is kept as typed, and cannot be used until the GM answers."""
        return not self.content

    @property
    def terms(self) -> SavedTerms:
        return _TERMS.validate_json(self._settled_content())

    @property
    def table(self) -> Rows:
        return unpack_table(self._settled_content())

    def texts(self) -> list[str]:
        """Return the texts among its values, such as the names of what an NPC carries."""
        return [self.wording] if self.is_kept else list(_texts(from_json(self.content)))

    def _settled_content(self) -> str:
        if self.is_kept:
            raise Refusal("definition-kept", name=self.name, slot=self.slot)
        return self.content

    @contextmanager
    def read(self) -> Iterator[Line]:
        """It may rest on something that has left the library or the settings since it was saved."""
        try:
            yield Line.read(self.wording)
        except Refusal as refusal:
            raise Refusal("definition-unread", name=self.name, problem=refusal) from None


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        # A term's slot and code are the grammar's words.
        yield from _texts(value["values"] if "slot" in value else list(value.values()))
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each)


# By slot.
Library = Mapping[str, Definition]


def shelved(library: Library, shelf: Shelf, beginning: str = "") -> list[Definition]:
    prefix = f"{shelf} {beginning}"
    return [library[slot] for slot in sorted(s for s in library if s.startswith(prefix))]


def find(library: Library, shelf: Shelf, text: str) -> Definition | None:
    """By its name, in the singular or in the plural."""
    wanted = key(text)
    if (exact := library.get(f"{shelf} {wanted}")) or not (library and wanted):
        return exact
    plain = _genderless if shelf in _GENDERED else key
    alike = shelved(library, shelf, wanted[:2])
    return next((each for each in alike if is_same(plain(each.name), plain(wanted))), None)


class Index:
    """Finds many names on one shelf, where `find` would go through the library for each."""

    def __init__(self, library: Library, shelf: Shelf) -> None:
        assert shelf not in _GENDERED
        self._shelf = shelf
        self._by_stem: dict[str, dict[str, Definition]] = {}
        for slot, entry in library.items():
            if entry.shelf is shelf:
                self._by_stem.setdefault(stem_of(slot.partition(" ")[2]), {})[slot] = entry

    def find(self, text: str) -> Definition | None:
        alike = self._by_stem.get(stem_of(fold(text).strip(" .")))
        return find(alike, self._shelf, text) if alike else None

    def leading(self, line: Line) -> tuple[Definition, int] | None:
        return _leading(self.find, line) if self._by_stem else None


def stem_of(name: str) -> str:
    """Return what a folded name and its plural have in common: `pocion` for `pociones`."""
    return " ".join([word.rstrip("es") for word in name.split()])


def _genderless(name: str) -> str:
    return re.sub(r"(?<=\w\w)[ao]s?\b", "", key(name))


def leading(library: Library, shelf: Shelf, line: Line) -> tuple[Definition, int] | None:
    """The longest name that a line begins with, and where that ends."""
    return _leading(partial(find, library, shelf), line) if library else None


def _leading(
    find_one: Callable[[str], Definition | None], line: Line
) -> tuple[Definition, int] | None:
    for word in reversed([*re.finditer(r"[^\s,;]+", line.body)][:8]):
        if found := find_one(line.body[: word.end()]):
            return found, word.end()
    return None


def search(library: Library, shelves: Iterable[Shelf], text: str) -> list[Definition]:
    """Those with a word that so begins, and first those whose name does."""
    word, prefixes = f" {key(text)}", tuple(f"{shelf} " for shelf in shelves)
    slots = sorted(slot for slot in library if word in slot and slot.startswith(prefixes))
    slots.sort(key=lambda slot: not slot.startswith(word, slot.index(" ")))
    return [library[slot] for slot in slots]


def being_named(text: str, shelf: Shelf | None) -> tuple[Shelf | None, str, str]:
    """Of a line that is being typed: the shelf of its last name, what precedes that, and it."""
    text, start = tidy(f"{text}.")[:-1], 0
    for found in _KEY.finditer(fold(text)):
        shelf, start = _KEYS[found[1] or found[2] or found[3]], found.end()
    lead = _LEAD.match(fold(text), start)
    start = lead.end() if lead else start
    return shelf, re.sub("[:,]$", r"\g<0> ", text[:start]), text[start:]


def resembling(library: Library, shelves: Iterable[Shelf], text: str) -> list[str]:
    """The names that a text may be a slip or a shortening of."""
    wanted = tuple(shelves)
    named = {s.partition(" ")[2]: each.name for s, each in library.items() if each.shelf in wanted}
    near = nearest(key(text), named) or nearest(key(text).removesuffix("s"), named)
    # «Envenenado» comes from «veneno».
    stems = [
        name for name in named if Shelf.STATE in wanted and name[4:] and name[:-1] in key(text)
    ]
    return [named[each] for each in near or stems] if len(key(text)) > 3 else []


def likely(library: Library, shelves: Sequence[Shelf], text: str) -> list[str]:
    """For a name that was not found: those too that have it among their words."""
    bare = re.sub(r"^(?:el|la|los|las|una?) | [0-9]+$", "", key(text))
    within = [each.name for each in search(library, shelves, bare)[:3]] if len(bare) > 2 else []
    return [*dict.fromkeys([*resembling(library, shelves, bare), *within])]


def check_slip(library: Library, shelf: Shelf, line: Line, span: Span, *insisting: str) -> None:
    """A name that is nearly the library's would go without its terms, and nobody would notice."""
    text = line.typed[slice(*span)]
    if near := resembling(library, [shelf], text):
        fixes = [*(line.swap(*span, name) for name in near[:2]), *insisting]
        raise Refusal(f"library-slip-{shelf.name.lower()}", text=text, likely=near[0], fixes=fixes)
