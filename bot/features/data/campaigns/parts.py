"""Cutting a campaign's file into parts that anyone can attach, and putting them together again."""

import asyncio
import hashlib
import struct
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.features.data.campaigns.campaign_file import MAX_MEGABYTES
from mechanics.refusal import Refusal

# What Discord lets a person attach in any server.
PART_BYTES = 10_000_000
MINUTES_HELD = 30

_MARK = b"cubilete-part\n"
# The mark, the SHA-256 of the whole file, the part's number from 1, and how many there are.
_HEADER = struct.Struct(f">{len(_MARK)}s32sHH")
_MOST_PARTS = 1000
_MOST_GATHERINGS = 20


def split(content: bytes, room: int) -> list[bytes]:
    """Return a file as it is if it fits in `room` bytes, and otherwise in parts that do."""
    if len(content) <= room:
        return [content]
    digest, size = hashlib.sha256(content).digest(), room - _HEADER.size
    starts = range(0, len(content), size)
    return [
        _HEADER.pack(_MARK, digest, number, len(starts)) + content[start : start + size]
        for number, start in enumerate(starts, 1)
    ]


def is_part(content: bytes) -> bool:
    return content.startswith(_MARK) and len(content) > _HEADER.size


@dataclass
class Gathering:
    """The parts of one file that have come so far. They wait on disk."""

    digest: bytes
    total: int
    sizes: dict[int, int] = field(default_factory=dict)
    folder: TemporaryDirectory[str] = field(
        default_factory=lambda: TemporaryDirectory(prefix="cubilete-")
    )
    expiry: asyncio.TimerHandle | None = None

    @property
    def missing(self) -> list[int]:
        return [number for number in range(1, self.total + 1) if number not in self.sizes]

    def path_of(self, number: int) -> Path:
        return Path(self.folder.name, str(number))

    def joined(self) -> bytes:
        """Return the whole file, or refuse it if it is not the one that was cut."""
        content = b"".join(self.path_of(number).read_bytes() for number in sorted(self.sizes))
        if hashlib.sha256(content).digest() != self.digest:
            raise Refusal("campaign-damaged")
        return content


# By the id of the person who is importing, who may gather one file at a time.
_gatherings: dict[int, Gathering] = {}


async def gather(user_id: int, part: bytes) -> Gathering:
    """Keep a part with that person's others. A part of another file takes their place."""
    _, digest, number, total = _HEADER.unpack_from(part)
    if not 1 <= number <= total <= _MOST_PARTS:
        raise Refusal("campaign-damaged")
    gathering = _gatherings.get(user_id)
    if gathering is None or (gathering.digest, gathering.total) != (digest, total):
        discard(user_id)
        if len(_gatherings) >= _MOST_GATHERINGS:
            raise Refusal("worker-busy")
        gathering = _gatherings[user_id] = Gathering(digest, total)

    if gathering.expiry:
        gathering.expiry.cancel()
    gathering.expiry = asyncio.get_running_loop().call_later(MINUTES_HELD * 60, discard, user_id)
    content = part[_HEADER.size :]
    if sum((gathering.sizes | {number: len(content)}).values()) > MAX_MEGABYTES << 20:
        raise Refusal("file-too-big", limit=MAX_MEGABYTES)
    await asyncio.to_thread(gathering.path_of(number).write_bytes, content)
    gathering.sizes[number] = len(content)
    return gathering


def discard(user_id: int) -> None:
    """Delete the parts that a person has sent, if any."""
    if gathering := _gatherings.pop(user_id, None):
        if gathering.expiry:
            gathering.expiry.cancel()
        gathering.folder.cleanup()
