"""Exporting a campaign to its file, and importing one once every part is known to be sound."""

import asyncio
import pickle
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from orjson import Fragment

from bot.core.context import Context
from bot.core.events import Secrecy
from bot.core.journal import Story
from bot.core.secrets import is_personal
from bot.core.table import Member, Table
from bot.features.data.campaigns import audit, play
from bot.features.data.campaigns.campaign_file import TABLE_LINE, Reader, Writer, blame_line
from bot.features.data.campaigns.drawing import check_drawable
from bot.features.data.campaigns.past import Past
from bot.features.story.notes.play import Noted, NoteDeleted, NoteEdited
from bot.features.story.telling.play import PostDeleted, PostEdited, Spoken
from bot.features.table.tables.play import Founded
from bot.gateway.tree import import_features
from bot.store import importing, journal, pictures, unplaced
from bot.store.batch import Origin, new_id
from bot.store.database import Database
from bot.store.faults import Outage
from bot.store.journal import Search
from bot.store.rows import Rows, Values, entry_record, parse_story
from bot.store.writing import Writes
from bot.ui.uploads import check_kept
from bot.workers import IMPORTER
from mechanics.refusal import Refusal

# How much of an imported journal is stored in each transaction: some 400 rolls.
_PIECE_BYTES = 300_000
_POLL_SECONDS = 0.05
# The amendments that take words out of a note or a post.
_WITHDRAWING_KINDS = (NoteDeleted.kind, NoteEdited.kind, PostDeleted.kind, PostEdited.kind)


async def pack(database: Database, ctx: Context, room: int) -> bytes:
    """Return the file of a table, for the GM who is its actor, if it fits in `room` bytes."""
    table, gm = ctx.table, ctx.actor
    writer = Writer(play.for_export(table, gm))
    search = Search(table.id, oldest_first=True, before=table.sequence + 1)
    async for rows in journal.cards(database, search):
        if not is_personal(Secrecy(rows[0].secrecy)) or rows[0].actor == gm.id:
            # Play goes on during an export, and what it adds is not in the table that was written.
            writer.add_line(_card_records([row for row in rows if row.sequence <= table.sequence]))
        if writer.size > room:
            break
    async for picture in pictures.load_wanted(database, table):
        await asyncio.to_thread(writer.add_picture, picture)
    content = writer.finish()
    if len(content) > room:
        raise Refusal("campaign-no-room", megabytes=room >> 20)
    return content


def _card_records(rows: Rows) -> list[Values]:
    if all(row.changes == "[]" and row.kind not in _WITHDRAWING_KINDS for row in rows):
        # Most cards have nothing to leave out, so their JSON is copied without being parsed.
        return [entry_record(row, decode=Fragment) for row in rows]

    records = list(map(entry_record, rows))
    for record in records:
        record["changes"] = [c for c in record["changes"] if c["key"][0] not in play.LOCAL_FIELDS]
    if any(record["kind"] in _WITHDRAWING_KINDS for record in records):
        text = parse_story(rows).root.event
        if isinstance(text, Noted | Spoken):
            _keep_only_present_words(text, records)
    return records


def _keep_only_present_words(text: Noted | Spoken, records: list[Values]) -> None:
    """Write every version of a text as it now reads, so that no withdrawn words are exported."""
    for record in records:
        if "prose" in record["event"]:
            record["event"]["prose"] = text.prose
        if "title" in record["event"] and isinstance(text, Noted):
            record["event"]["title"] = text.title
            record["event"]["picture"] = text.picture
    # It is written as deleted from the start, so that no undo brings back a blank text.
    records[0]["event"]["is_deleted"] = text.is_deleted


async def unpack(database: Database, data: bytes, here: Origin, key: int) -> Context:
    """Store a file's campaign in this channel, and return it about the entry of its arrival."""
    table_id = new_id()
    try:
        with TemporaryDirectory(prefix="cubilete-") as name:
            # A small file can unpack to millions of values, which would hold up every server.
            job = partial(_check_file, data, here, table_id, Path(name))
            async with importing.out_of_sight(database, table_id):
                arrival = await _store_while_checking(database, here, job, Path(name))
                await importing.place_table(database, arrival, here, key)
    except (OSError, sqlite3.OperationalError) as no_scratch_space:
        raise Outage(no_scratch_space) from no_scratch_space
    return arrival


async def _store_while_checking(
    database: Database, here: Origin, job: Callable[[], Context], folder: Path
) -> Context:
    """Store each piece as soon as the job leaves it in the folder, and return the job's result."""
    check = asyncio.create_task(IMPORTER.run(here.user_id, job))
    try:
        for number in count():
            path = folder / str(number)
            while not (check.done() or path.exists()):
                await asyncio.wait([check], timeout=_POLL_SECONDS)
            if check.done() and (check.exception() or not path.exists()):
                break
            await importing.store_piece(database, pickle.loads(path.read_bytes()))
        return check.result()
    finally:
        check.cancel()


def _check_file(data: bytes, here: Origin, table_id: int, folder: Path) -> Context:
    """Return a file's table as it will arrive, and leave its other rows in the folder."""
    import_features()
    reader = Reader(data)
    table = play.relocated(reader.table(), table_id, here.guild_id)
    with blame_line(TABLE_LINE):
        audit.check_present_table(table)
    arrival_id = new_id()
    table, gm = table.with_member(here.user_id, here.user_name, arrival_id)
    table = replace(table, gms=(gm.id,))

    with closing(Past(table)) as past:
        journal_pieces = _journal_pieces(reader, table, gm, past)
        pieces = chain([unplaced.creation(table)], journal_pieces, _picture_pieces(reader, table))
        for number, piece in enumerate(pieces):
            # It gets its name once it is whole, since the bot is watching for it.
            unfinished = folder / "unfinished"
            unfinished.write_bytes(pickle.dumps(piece))
            unfinished.rename(folder / str(number))
        past.check()
    table, entry = play.arrive(table, gm, here.channel_id, reader.card_count, arrival_id, here.at)
    return Context(table=table, actor=gm, about=(Story((entry,)), entry.id))


def _journal_pieces(reader: Reader, table: Table, gm: Member, past: Past) -> Iterator[Writes]:
    """Check each card, and yield their rows in pieces that each suit one short transaction."""
    sequences: set[int] = set()
    unseen_ids = {*table.last_rolls.values(), *(fight.id for fight in table.fights.values())}
    piece, size = Writes(), 0
    for line, story in reader.stories(table):
        with blame_line(line.number):
            audit.check_story(table, story)
            if not sequences:
                first = story.entries[0]
                audit.require(first.sequence == 1 and isinstance(first.event, Founded))
                story = play.founded_by(story, gm)
            for entry in story.entries:
                audit.require(entry.sequence not in sequences)
                sequences.add(entry.sequence)
            check_drawable(table, story, gm)
            piece.add_story(table, story)
        unseen_ids.difference_update(story.actions)
        past.add(story)
        size += len(line.content)
        if size >= _PIECE_BYTES:
            yield piece
            piece, size = Writes(), 0
    with blame_line(TABLE_LINE):
        audit.require(not unseen_ids)
    yield piece


def _picture_pieces(reader: Reader, table: Table) -> Iterator[Writes]:
    """Check each picture as an upload is checked, and yield its row."""
    sizes: dict[str, int] = {}
    for line, content in reader.pictures():
        row = pictures.row_of(table.id, content)
        with blame_line(line.number):
            audit.require(row["key"] not in sizes)
            sizes[row["key"]] = len(content)
            if not pictures.has_room([*sizes.values()]):
                raise pictures.no_room()
            check_kept(content)
        piece = Writes()
        piece.insert("pictures", row)
        yield piece
