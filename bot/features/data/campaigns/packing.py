"""A campaign into its file, and out of one once every part is known to be sound."""

import sqlite3
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_core import from_json, to_json

from bot.core.context import Context
from bot.core.events import Secrecy
from bot.core.journal import Story
from bot.core.table import Character, Member, Table
from bot.features.data.campaigns import audit, trial
from bot.features.data.campaigns import play as moving
from bot.features.data.campaigns.campaign_file import Reader, Writer, blamed
from bot.features.story.notes.play import Noted, NoteDeleted
from bot.features.table.tables.play import Founded
from bot.gateway.tree import import_features
from bot.store import journal
from bot.store.batch import Origin, new_id
from bot.store.database import Database
from bot.store.faults import Outage
from bot.store.journal import Search
from bot.store.reading import Rows, story_of
from bot.store.rows import entry_json
from bot.store.transfer import importing
from bot.store.transfer.staging import Staging, staged_in
from bot.workers import IMPORTER
from mechanics.refusal import Refusal

_TABLE_LINE = 2


async def pack(database: Database, ctx: Context, room: int) -> bytes:
    table, gm = ctx.table, ctx.actor
    writer = Writer(moving.packed(table, gm))
    search = Search(table.id, oldest_first=True, before=table.sequence + 1)
    async for rows in journal.cards(database, search):
        if rows[0].secrecy != Secrecy.OWN or rows[0].actor == gm.id:
            past = [row for row in rows if row.sequence <= table.sequence]
            records = [entry_json(row, unchanging=moving.LOCAL) for row in past]
            if _is_deleted_note(past):
                records[0] = _without_text(records[0])
            writer.add(records)
        if writer.size > room:
            break
    if len(content := writer.finish()) > room:
        raise Refusal("campaign-no-room", megabytes=room >> 20)
    return content


def _is_deleted_note(rows: Rows) -> bool:
    if not any(row.kind == NoteDeleted.kind for row in rows):
        return False
    note = story_of(rows).root.event
    return isinstance(note, Noted) and note.is_deleted


def _without_text(record: str) -> str:
    """Return a note's first entry as if it was born deleted, so no undo brings back a blank one."""
    entry = from_json(record)
    entry["event"] |= {"prose": "", "is_deleted": True}
    return to_json(entry).decode()


async def unpack(database: Database, data: bytes, here: Origin, key: int) -> Context:
    try:
        with TemporaryDirectory(prefix="cubilete-") as folder:
            scratch = Path(folder) / "journal"
            # A small file can unpack to millions of values, which would hold up every server.
            ctx = await IMPORTER.run(here.user_id, partial(_checked, data, here, scratch))
            with staged_in(scratch) as staging:
                await importing.store(database, staging, ctx.table, ctx.entry, here, key)
    except (OSError, sqlite3.OperationalError) as no_scratch:
        raise Outage(no_scratch) from no_scratch
    return ctx


def _checked(data: bytes, here: Origin, scratch: Path) -> Context:
    """The table as it will arrive. Its journal is left in the scratch file."""
    import_features()
    reader, entry_id = Reader.open(data), new_id()
    table = replace(
        reader.table(), id=new_id(), guild_id=here.guild_id, channels=(), gms=(), reads_chat=False
    )
    with blamed(_TABLE_LINE):
        audit.check_present(table)
        trial.draw_table(table)
        trial.draw_fights(table)
        for character in table.all_characters:
            _check_character(table, character)
    table, gm = table.with_member(here.user_id, here.user_name, entry_id)
    with staged_in(scratch) as staging:
        _add_journal(staging, reader, table, gm)
        _check_past(staging, table)
    table, entry = moving.arrive(table, gm, here.channel_id, reader.cards, entry_id, here.at)
    return Context(table=table, actor=gm, about=(Story((entry,)), entry.id))


def _add_journal(staging: Staging, reader: Reader, table: Table, gm: Member) -> None:
    table, sequences = replace(table, gms=(gm.id,)), set[int]()
    missing = {*table.last_rolls.values(), *(fight.id for fight in table.fights.values())}
    for number, story in reader.stories(table):
        with blamed(number):
            audit.check_story(table, story)
            first, its = story.entries[0], {entry.sequence for entry in story.entries}
            audit.require(sequences or (first.sequence == 1 and isinstance(first.event, Founded)))
            audit.require(sequences.isdisjoint(its))
            story = moving.adopted(story, gm)
            trial.draw_story(table, story, gm)
        sequences |= its
        missing.difference_update(story.actions)
        staging.add(table.id, story)
    with blamed(_TABLE_LINE):
        audit.require(not missing)


def _check_past(staging: Staging, table: Table) -> None:
    rewind = audit.Rewind(table)
    for sequence, changes in staging.changes():
        with blamed(entry=sequence):
            edited, is_wider = rewind.back(changes)
            if is_wider:
                audit.check_table(rewind.table)
                trial.draw_fights(rewind.table)
            if any(change.key[0] == "rules" for change in changes):
                trial.draw_table(rewind.table)
            for character in edited:
                _check_character(rewind.table, character)


def _check_character(table: Table, character: Character) -> None:
    audit.check_character(table, character)
    trial.draw_character(table, character)
