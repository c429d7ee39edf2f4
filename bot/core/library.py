"""What a table defines once, and how its entries are found by name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.core.random_tables import Rows, pack_table, unpack_table
from bot.core.saved import SavedTerms
from bot.text.line import fold, key
from bot.text.names import is_same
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
    """Return the entry with a name, in the singular or in the plural."""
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


def stem_of(name: str) -> str:
    """Return what a folded name and its plural have in common: `pocion` for `pociones`."""
    return " ".join([word.rstrip("es") for word in name.split()])


def _genderless(name: str) -> str:
    """Return a folded name without the endings that tell its gender: `ladron` for `Ladronas`."""
    words = []
    for word in key(name).split():
        singular = word.removesuffix("s")
        words.append(singular[:-1] if singular[2:].endswith(("a", "o")) else word)
    return " ".join(words)


def search(library: Library, shelves: Iterable[Shelf], text: str) -> list[Definition]:
    """Return the entries with a word that so begins, and first those whose name does."""
    word, prefixes = f" {key(text)}", tuple(f"{shelf} " for shelf in shelves)
    slots = sorted(slot for slot in library if word in slot and slot.startswith(prefixes))
    slots.sort(key=lambda slot: not slot.startswith(word, slot.index(" ")))
    return [library[slot] for slot in slots]
