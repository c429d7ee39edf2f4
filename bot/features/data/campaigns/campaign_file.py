"""The file of a campaign, which docs/campaign-file.md describes."""

import gzip
import hashlib
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from bot.core.events import event_of
from bot.core.journal import ID_OFFSETS, Entry, Story
from bot.core.stored import adapter
from bot.core.table import Table
from bot.features.data.campaigns.audit import check_values, require
from bot.store.batch import new_id
from bot.store.caps import ENTRIES_PER_CARD, ENTRIES_PER_TABLE, MEMBERS_PER_TABLE
from bot.store.upgrades import VERSION, FileUpgrade
from mechanics.refusal import Refusal

FORMAT = "cubilete-campaign"
MAX_MEGABYTES = 50
MAX_UNPACKED_MEGABYTES = 500
# Room for the largest card, and for the largest table.
MAX_LINE_MEGABYTES = 32

# Shorter numbers are never taken for ids: one id in 450,000 million is that short.
_MAYBE_ID = re.compile(rb"(?<![0-9])[1-9][0-9]{4,15}(?![0-9])")


class Writer:
    def __init__(self, table: Table) -> None:
        self._buffer, self._digest, self._unpacked = BytesIO(), hashlib.sha256(), 0
        self._file = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=6, mtime=0)
        self._write(to_json({"format": FORMAT, "version": VERSION}))
        self._write(adapter(Table).dump_json(table))

    @property
    def size(self) -> int:
        return self._buffer.tell()

    def add(self, records: Sequence[str]) -> None:
        """The entries of one card, each as JSON."""
        self._write(f"[{','.join(records)}]".encode())

    def finish(self) -> bytes:
        self._write(to_json({"sha256": self._digest.hexdigest()}))
        self._file.close()
        return self._buffer.getvalue()

    def _write(self, line: bytes) -> None:
        line += b"\n"
        self._unpacked += len(line)
        # Better to learn it now than once the original is gone.
        _check_unpacked(len(line), self._unpacked)
        self._digest.update(line)
        self._file.write(line)


def _check_unpacked(line: int, total: int) -> None:
    if line > MAX_LINE_MEGABYTES << 20 or total > MAX_UNPACKED_MEGABYTES << 20:
        raise Refusal("campaign-unpacks", total=MAX_UNPACKED_MEGABYTES, line=MAX_LINE_MEGABYTES)


@contextmanager
def blamed(line: int | None = None, entry: int | None = None) -> Iterator[None]:
    """Whatever fails meanwhile, and however it does, is the fault of that part of the file."""
    try:
        yield
    except Exception as error:
        problems = [_problem(error)]
        if line is None:
            raise Refusal("campaign-entry", number=entry, problems=problems) from None
        raise Refusal("campaign-line", number=line, problems=problems) from None


def _problem(error: Exception) -> Refusal:
    if isinstance(error, ValidationError):
        field = " › ".join(map(str, error.errors(include_input=False)[0]["loc"]))
        return Refusal("campaign-field", field=field or "{…}")
    if isinstance(error, Refusal):
        inner = error.facts.get("problems")
        return inner[0] if isinstance(inner, list) else error
    return Refusal("campaign-inconsistent")


class Reader:
    """A file that is whole and of a known version, read with fresh ids."""

    def __init__(self, data: bytes, version: int, ids: set[int], cards: int) -> None:
        self._data, self._upgrade, self.cards = data, FileUpgrade(version), cards
        self._ids = sorted(ids)
        self._fresh: dict[int, int] = {}

    @classmethod
    def open(cls, data: bytes) -> Self:
        version = _checked_version(data)
        ids: set[int] = set()
        named: set[int] = set()
        cards = 0
        for number, line in _body(data):
            with blamed(number):
                document = from_json(line)
                if number == 2:
                    people = (*document["members"].values(), *document["characters"].values())
                    named = {each["id"] for each in people}
                else:
                    cards += 1
                    _note_entries(document, ids)
                    named.update(record["actor"] for record in document)
        with blamed(2):
            require(cards)
            reader = cls(data, version, ids, cards)
            # Those whose entry stayed behind, being someone's own business.
            strays = {each for each in named if reader._base(each) is None}
            require(all(_is_id(each) for each in strays))
        return cls(data, version, ids | strays, cards) if strays else reader

    def table(self) -> Table:
        number, line = next(_body(self._data))
        with blamed(number):
            document = self._upgrade.table(self._document(line))
            table: Table = adapter(Table).validate_python(document, extra="forbid")
            if len(table.members) > MEMBERS_PER_TABLE:
                raise Refusal("members-limit", limit=MEMBERS_PER_TABLE)
            if table.sequence >= ENTRIES_PER_TABLE + ENTRIES_PER_CARD:
                raise Refusal("campaign-too-long", limit=ENTRIES_PER_TABLE)
        return table

    def stories(self, table: Table) -> Iterator[tuple[int, Story]]:
        """Each card, with the number of its line."""
        for number, line in _body(self._data):
            if number > 2:
                with blamed(number):
                    records = self._upgrade.card(self._document(line), table)
                    story = Story(tuple(map(_entry, records)))
                yield number, story

    def _document(self, line: bytes) -> Any:
        document = from_json(_MAYBE_ID.sub(self._renamed, line))
        check_values(document)
        return document

    def _renamed(self, found: re.Match[bytes]) -> bytes:
        """It goes by value, so it finds an id in any field or key of any kind of event."""
        old = int(found[0])
        if (base := self._base(old)) is None:
            return found[0]
        if base not in self._fresh:
            self._fresh[base] = new_id()
        return b"%d" % (self._fresh[base] + old - base)

    def _base(self, value: int) -> int | None:
        at = bisect_right(self._ids, value)
        return self._ids[at - 1] if at and value - self._ids[at - 1] < ID_OFFSETS else None


def _is_id(value: object) -> bool:
    return isinstance(value, int) and bool(_MAYBE_ID.fullmatch(b"%d" % value))


def _note_entries(records: Any, ids: set[int]) -> None:
    if len(records) > ENTRIES_PER_CARD:
        raise Refusal("card-limit", limit=ENTRIES_PER_CARD)
    for record in records:
        require(_is_id(record["id"]) and record["id"] not in ids)
        ids.add(record["id"])
    if len(ids) > ENTRIES_PER_TABLE + ENTRIES_PER_CARD:
        raise Refusal("campaign-too-long", limit=ENTRIES_PER_TABLE)


def _entry(record: dict[str, Any]) -> Entry:
    event = event_of(record.pop("kind"), record["event"])
    entry: Entry = adapter(Entry).validate_python(record | {"event": event}, extra="forbid")
    return entry


def _lines(data: bytes) -> Iterator[bytes]:
    total = 0
    try:
        with gzip.open(BytesIO(data)) as file:
            while line := file.readline((MAX_LINE_MEGABYTES << 20) + 1):
                total += len(line)
                _check_unpacked(len(line), total)
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        is_foreign = isinstance(error, gzip.BadGzipFile) and not total
        raise Refusal("campaign-foreign" if is_foreign else "campaign-damaged") from error


def _body(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The numbered lines between the first and the last."""
    previous = b""
    for number, line in enumerate(_lines(data)):
        if number > 1:
            yield number, previous
        previous = line


def _checked_version(data: bytes) -> int:
    lines, digest = _lines(data), hashlib.sha256()
    last = next(lines, b"")
    head = _object(last)
    if head.get("format") != FORMAT:
        raise Refusal("campaign-foreign")
    if isinstance(version := head.get("version"), int) and version > VERSION:
        raise Refusal("campaign-newer", version=version, known=VERSION)
    for count, line in enumerate(lines):
        if count > ENTRIES_PER_TABLE + ENTRIES_PER_CARD:
            raise Refusal("campaign-too-long", limit=ENTRIES_PER_TABLE)
        digest.update(last)
        last = line
    if version not in range(1, VERSION + 1) or _object(last).get("sha256") != digest.hexdigest():
        raise Refusal("campaign-edited")
    return int(str(version))


def _object(line: bytes) -> dict[str, Any]:
    """An editor may have put a byte order mark first, which is an edit like any other."""
    try:
        value = from_json(line.decode("utf-8-sig"))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
