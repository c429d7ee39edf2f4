"""Writing and reading the file of a campaign, which docs/campaign-file.md describes."""

import base64
import gzip
import hashlib
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from bot.core.events import event_of
from bot.core.journal import ID_OFFSETS, Entry, Story
from bot.core.stored import adapter
from bot.core.table import PURSE, Table
from bot.features.data.campaigns.audit import check_values, require
from bot.store.batch import new_id
from bot.store.caps import ENTRIES_PER_CARD, ENTRIES_PER_TABLE, MEMBERS_PER_TABLE
from bot.store.pictures import MAX_PICTURES, no_room
from bot.store.upgrades import VERSION, FileUpgrade
from mechanics.refusal import Refusal

FORMAT = "cubilete-campaign"
MAX_MEGABYTES = 80
MAX_UNPACKED_MEGABYTES = 500
# Room for the largest card, and for the largest table.
MAX_LINE_MEGABYTES = 32
TABLE_LINE = 2

# A full table can still take a few entries, to give up its channels.
_MOST_ENTRIES = ENTRIES_PER_TABLE + ENTRIES_PER_CARD
# Shorter numbers are never taken for ids: only one id in 450,000 million is that short.
# The one id that is the same at every table.
_PURSE = "characters", PURSE
_POSSIBLE_IDS = range(10**4, 10**16)
# With its first digit apart, the search is twice as quick.
_LONG_NUMBER = re.compile(rb"([0-9][0-9]{4,})")
_PICTURE_LINE = b'{"picture":'


class Writer:
    """Builds a campaign's file in memory, a line at a time."""

    def __init__(self, table: Table) -> None:
        self._buffer = BytesIO()
        self._file = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=6, mtime=0)
        self._digest = hashlib.sha256()
        self._unpacked_size = 0
        self.add_line({"format": FORMAT, "version": VERSION})
        self.add_line(adapter(Table).dump_python(table, mode="json"))

    @property
    def size(self) -> int:
        """How many compressed bytes there are so far."""
        return self._buffer.tell()

    def add_line(self, value: object) -> None:
        line = orjson.dumps(value) + b"\n"
        self._digest.update(line)
        self._file.write(line)
        self._unpacked_size += len(line)
        # It is better to learn now that it cannot be imported than once the original is gone.
        _check_unpacked(line, self._unpacked_size)

    def add_picture(self, content: bytes) -> None:
        """Add a picture. They all go after the last card."""
        self.add_line({"picture": base64.b64encode(content).decode()})

    def finish(self) -> bytes:
        """Add the checksum, and return the file."""
        self.add_line({"sha256": self._digest.hexdigest()})
        self._file.close()
        return self._buffer.getvalue()


class Line(NamedTuple):
    number: int
    content: bytes


class Reader:
    """Reads a file that is whole and of a known version, and gives everything in it a fresh id."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        version, self._line_count, self._picture_count = _check_seal(data)
        self._upgrade = FileUpgrade(version)
        # Every line is a card but the first, the table's, the pictures and the last.
        self.card_count = self._line_count - self._picture_count - 3
        with blame_line(TABLE_LINE):
            require(self.card_count > 0)

        self._old_ids: list[int] = []
        self._collect_ids()
        self._new_ids = [new_id() for _ in self._old_ids]
        self._renumber = lru_cache(maxsize=4096)(self._new_number)

    def table(self) -> Table:
        with blame_line(TABLE_LINE):
            document = self._upgrade.table(self._parse(next(self._lines_from(TABLE_LINE))))
            table: Table = adapter(Table).validate_python(document, extra="forbid")
            if len(table.members) > MEMBERS_PER_TABLE:
                raise Refusal("members-limit", limit=MEMBERS_PER_TABLE)
            _check_length(table.sequence)
        return table

    def stories(self, table: Table) -> Iterator[tuple[Line, Story]]:
        """Yield each card's line and its story, oldest first. `table` must have been read."""
        for line in self._lines_from(TABLE_LINE + 1):
            with blame_line(line.number):
                records = self._upgrade.card(self._parse(line), table)
                story = Story(tuple(map(_parse_entry, records)))
            yield line, story

    def pictures(self) -> Iterator[tuple[Line, bytes]]:
        """Yield each picture's line and its content, which has yet to be checked."""
        if not self._picture_count:
            return
        for line in islice(_lines(self._data), TABLE_LINE + self.card_count, self._line_count - 1):
            with blame_line(line.number):
                content = base64.b64decode(orjson.loads(line.content)["picture"], validate=True)
            yield line, content

    def _lines_from(self, first: int) -> Iterator[Line]:
        """Yield the lines from that number on, up to the last card."""
        return islice(_lines(self._data), first - 1, TABLE_LINE + self.card_count)

    def _collect_ids(self) -> None:
        """Find the ids that all others are made from, and keep them in order."""
        entry_ids: set[int] = set()
        people: set[int] = set()
        for line in self._lines_from(TABLE_LINE):
            with blame_line(line.number):
                document = orjson.loads(line.content)
                if line.number == TABLE_LINE:
                    for part in ("members", "characters"):
                        ids = [each["id"] for each in document[part].values()]
                        people.update(_checked_id(id_) for id_ in ids if (part, id_) != _PURSE)
                    continue
                if len(document) > ENTRIES_PER_CARD:
                    raise Refusal("card-limit", limit=ENTRIES_PER_CARD)
                for record in document:
                    require(record["id"] not in entry_ids)
                    entry_ids.add(_checked_id(record["id"]))
                    people.add(_checked_id(record["actor"]))
                _check_length(len(entry_ids))

        # A member's id comes from their first entry, which may have been left out as private.
        self._old_ids = sorted(entry_ids)
        without_entry = [id_ for id_ in people if self._find_base(id_) is None]
        self._old_ids = sorted([*self._old_ids, *without_entry])

    def _parse(self, line: Line) -> Any:
        """Return a line's JSON, with fresh ids. They are found by value, in any field or key."""
        pieces = _LONG_NUMBER.split(line.content)
        # Splitting leaves the numbers at the odd places.
        pieces[1::2] = map(self._renumber, pieces[1::2])
        document = orjson.loads(b"".join(pieces))
        check_values(document)
        return document

    def _new_number(self, digits: bytes) -> bytes:
        """Return the fresh id for an old one, and any other number as it is."""
        old = int(digits)
        index = self._find_base(old)
        if index is None:
            return digits
        return b"%d" % (self._new_ids[index] + old - self._old_ids[index])

    def _find_base(self, number: int) -> int | None:
        """Return the index of the old id that a number is, or is a small offset from."""
        index = bisect_right(self._old_ids, number) - 1
        return index if index >= 0 and number - self._old_ids[index] < ID_OFFSETS else None


@contextmanager
def blame_line(number: int, reason: str = "campaign-line") -> Iterator[None]:
    """Turn any error meanwhile into a refusal that names this part of the file."""
    try:
        yield
    except Exception as error:
        raise Refusal(reason, number=number, problems=[_as_refusal(error)]) from None


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, ValidationError):
        field = " › ".join(map(str, error.errors(include_input=False)[0]["loc"]))
        return Refusal("campaign-field", field=field or "{…}")
    if isinstance(error, Refusal):
        inner = error.facts.get("problems")
        return inner[0] if isinstance(inner, list) else error
    return Refusal("campaign-inconsistent")


def _checked_id(value: Any) -> int:
    require(isinstance(value, int) and value in _POSSIBLE_IDS)
    return int(value)


def _check_length(entries: int) -> None:
    if entries >= _MOST_ENTRIES:
        raise Refusal("campaign-too-long", limit=ENTRIES_PER_TABLE)


def _check_unpacked(line: bytes, total: int) -> None:
    if len(line) > MAX_LINE_MEGABYTES << 20 or total > MAX_UNPACKED_MEGABYTES << 20:
        raise Refusal("campaign-unpacks", total=MAX_UNPACKED_MEGABYTES, line=MAX_LINE_MEGABYTES)


def _parse_entry(record: dict[str, Any]) -> Entry:
    record["event"] = event_of(record.pop("kind"), record["event"])
    entry: Entry = adapter(Entry).validate_python(record, extra="forbid")
    return entry


def _lines(data: bytes) -> Iterator[Line]:
    """Yield each line of a file, decompressing no more than the limits allow."""
    number = total = 0
    try:
        with gzip.open(BytesIO(data)) as file:
            while content := file.readline((MAX_LINE_MEGABYTES << 20) + 1):
                number += 1
                total += len(content)
                _check_unpacked(content, total)
                yield Line(number, content)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        is_foreign = isinstance(error, gzip.BadGzipFile) and not number
        raise Refusal("campaign-foreign" if is_foreign else "campaign-damaged") from error


def _check_seal(data: bytes) -> tuple[int, int, int]:
    """Return a file's version and its numbers of lines and of pictures, if it is as written."""
    lines = _lines(data)
    last = next(lines, Line(0, b""))
    head = _parse_object(last)
    version: Any = head.get("version")
    if head.get("format") != FORMAT:
        raise Refusal("campaign-foreign")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("campaign-newer", version=version, known=VERSION)

    digest = hashlib.sha256()
    pictures = 0
    for line in lines:
        pictures += line.content.startswith(_PICTURE_LINE)
        if pictures > MAX_PICTURES:
            raise no_room()
        _check_length(line.number - pictures)
        digest.update(last.content)
        last = line
    is_intact = _parse_object(last).get("sha256") == digest.hexdigest()
    if not is_intact or version not in range(1, VERSION + 1):
        raise Refusal("campaign-edited")
    return version, last.number, pictures


def _parse_object(line: Line) -> dict[str, Any]:
    """Return the JSON object on a line, or an empty one if it holds anything else."""
    try:
        # A byte order mark is skipped here, so that the checksum reports it as an edit.
        value = orjson.loads(line.content.decode("utf-8-sig"))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
