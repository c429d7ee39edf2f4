"""What a table defines once, and how its entries are found by name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.core.random_tables import Rows
from bot.core.saved import SavedTerms
from bot.text.line import fold, key
from bot.text.names import is_same
from mechanics.refusal import Refusal

MAX_DEFINITIONS = 2_000
# The characters that a table's rows count for, however short: each takes that much to store.
_LEAST_ROW = 40

_TERMS: TypeAdapter[SavedTerms] = TypeAdapter(SavedTerms)
_ROWS: TypeAdapter[Rows] = TypeAdapter(Rows)


class Shelf(StrEnum):
    """A kind of entry."""

    NPC = "pnj"
    TRIBE = "tribu"
    PROFESSION = "profesion"
    THING = "objeto"
    STATE = "estado"
    FEAT = "dote"
    HORROR = "horror"
    TABLE = "tabla"
    ENCOUNTER = "encuentro"
    # An adventure is its cover, which is written as a scene is, and leads to the first of them.
    ADVENTURE = "aventura"
    SCENE = "escena"

    @property
    def has_steps(self) -> bool:
        return self in (Shelf.ADVENTURE, Shelf.SCENE)

    @property
    def is_secret(self) -> bool:
        """Return whether only the GM may read its entries."""
        return self.has_steps or self in (Shelf.NPC, Shelf.HORROR, Shelf.TABLE, Shelf.ENCOUNTER)


# A Ladrona is a Ladrón, but a Pala is no Palo.
_GENDERED = (Shelf.TRIBE, Shelf.PROFESSION, Shelf.STATE)


@dataclass(frozen=True, slots=True)
class Price:
    """So many of a stack or, with no `money`, the difficulty of a roll."""

    points: int
    money: str | None = None


@dataclass(frozen=True)
class Definition:
    """An entry, stored as its values. One that is kept as typed has its `wording` instead.

    Its values are held as JSON. A library is loaded whole, and building the 200,000 rows of a full
    one would hold up every server, so they are only built when the entry is used.
    """

    shelf: Shelf
    name: str
    # A line that is in doubt until the GM answers. A random table's is only its rows.
    wording: str = ""
    price: Price | None = None
    notes: str = ""
    # Its terms, a table's rows or a scene's steps.
    content: str = ""
    # The thing or the state that its terms make, so that play can copy it with no reader.
    built: str = ""
    # The stems of the tables that a table's rows lead to: `jefe,botin;tesoro` is two rows.
    links: str = ""
    # The characters that a table counts for, against the library's limit.
    length: int = 0
    # Whether it is a thing or a state of an adventure, which the GM has not yet shown.
    is_hidden: bool = False

    @classmethod
    def of_terms(cls, shelf: Shelf, name: str, terms: SavedTerms, built: str = "") -> Self:
        """Return the entry of some terms."""
        return cls(shelf, name, content=_TERMS.dump_json(terms).decode(), built=built)

    @classmethod
    def of_rows(cls, name: str, table: Rows) -> Self:
        """Return the entry of a random table."""
        rows = [",".join(map(stem_of, band.result.links)) for band in table.bands]
        content = _ROWS.dump_json(table, exclude_defaults=True).decode()
        written = sum(len(band.result.words) + len(band.result.note) for band in table.bands)
        length = max(written, _LEAST_ROW * len(table.bands))
        links = ";".join(filter(None, rows))
        return cls(Shelf.TABLE, name, content=content, links=links, length=length)

    @property
    def slot(self) -> str:
        """Return its key in the library: `objeto pocion`."""
        return f"{self.shelf} {key(self.name)}"

    @property
    def is_kept(self) -> bool:
        """Return whether it is kept as typed, and cannot be used until the GM answers."""
        return not self.content

    @property
    def terms(self) -> SavedTerms:
        return _TERMS.validate_json(self.settled().content)

    @property
    def table(self) -> Rows:
        return _ROWS.validate_json(self.settled().content)

    def settled(self) -> Self:
        """Return the entry or, if it is kept as typed, raise the question that it waits on."""
        if self.is_kept:
            raise Refusal("definition-kept", name=self.name, slot=self.slot)
        return self

    def texts(self) -> list[str]:
        """Return the texts among its values, such as the names of what an NPC carries."""
        return [self.wording] if self.is_kept else list(_texts_in(from_json(self.content)))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        # A term's slot and code are the grammar's words.
        yield from _texts_in(value["values"] if "slot" in value else list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item)


# By slot.
Library = Mapping[str, Definition]


class ShownLibrary(Library):
    """A library without its hidden entries. It is filtered on first use, to keep rolls quick."""

    def __init__(self, whole: Library) -> None:
        self._whole = whole

    @cached_property
    def _shown(self) -> Library:
        return {slot: entry for slot, entry in self._whole.items() if not entry.is_hidden}

    def __getitem__(self, slot: str) -> Definition:
        return self._shown[slot]

    def __iter__(self) -> Iterator[str]:
        return iter(self._shown)

    def __len__(self) -> int:
        return len(self._shown)


def shelved(library: Library, shelf: Shelf, beginning: str = "") -> list[Definition]:
    """Return a shelf's entries in order, or only those whose folded name so begins."""
    prefix = f"{shelf} {beginning}"
    slots = sorted(slot for slot in library if slot.startswith(prefix))
    return [library[slot] for slot in slots]


def find(library: Library, shelf: Shelf, text: str) -> Definition | None:
    """Return the entry with a name, in the singular or in the plural, or None."""
    wanted = key(text)
    if exact := library.get(f"{shelf} {wanted}"):
        return exact
    plain = _genderless if shelf in _GENDERED else key
    # Only the endings of its words may differ, which rules out nearly every slot at a glance.
    beginning, spaces = f"{shelf} {wanted[:2]}", wanted.count(" ") + 1
    last_root = wanted.rpartition(" ")[2].rstrip("aeos")
    alike = [slot for slot in library if last_root in slot and slot.startswith(beginning)]
    for slot in sorted(slot for slot in alike if slot.count(" ") == spaces):
        if is_same(plain(library[slot].name), plain(wanted)):
            return library[slot]
    return None


def _genderless(name: str) -> str:
    """Return a folded name without the endings that tell its gender: `ladron` for `Ladronas`."""
    words = []
    for word in key(name).split():
        singular = word.removesuffix("s")
        has_gender = len(singular) > 2 and singular.endswith(("a", "o"))
        words.append(singular[:-1] if has_gender else word)
    return " ".join(words)


def search(library: Library, shelves: Iterable[Shelf], text: str) -> list[Definition]:
    """Return the entries with a word that so begins, and first those whose name does."""
    word = f" {key(text)}"
    prefixes = tuple(f"{shelf} " for shelf in shelves)
    slots = sorted(slot for slot in library if word in slot and slot.startswith(prefixes))
    slots.sort(key=lambda slot: not slot.startswith(word, slot.index(" ")))
    return [library[slot] for slot in slots]


class TableIndex:
    """Finds many random tables by name, where `find` would go through the library for each."""

    def __init__(self, library: Library) -> None:
        self.by_stem: dict[str, dict[str, Definition]] = {}
        for slot, entry in library.items():
            if entry.shelf is Shelf.TABLE:
                self.by_stem.setdefault(stem_of(entry.name), {})[slot] = entry

    def find(self, text: str) -> Definition | None:
        """Return the table with a name, in the singular or in the plural, or None."""
        return find(self.by_stem.get(stem_of(text), {}), Shelf.TABLE, text)


def stem_of(name: str) -> str:
    """Return what a name and its plural have in common: `pocion` for `Pociones`."""
    return " ".join([word.rstrip("es") for word in fold(name).strip(" .").split()])
