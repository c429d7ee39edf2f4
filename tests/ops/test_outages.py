"""What a user is told when work outside the batching writer meets an outage."""

import pytest
from sqlalchemy import event

from bot.demo.console import Console
from bot.store.faults import StorageFailure
from bot.store.writing import Writes
from tests.samples import FANTASIA_TABLE
from tests.store.jobs import check, luck, open_store, seat


@pytest.mark.parametrize(
    "line",
    [
        "/historial",
        "/estadisticas",
        "/mesa exportar",
        "/datos ver",
        "/datos exportar",
        "/datos borrar",
    ],
)
async def test_a_read_that_fails_changed_nothing_and_is_no_bug(console, caplog, line):
    await console.play(FANTASIA_TABLE)

    @event.listens_for(console.database.reader.sync_engine, "before_cursor_execute")
    def fail_past_the_look(_connection, _cursor, statement, *_):
        if "FROM entries" in statement or "members" in statement:
            raise ConnectionResetError

    assert "No cambió nada" in "".join(await Console.enter(console, f"gm> {line}"))
    assert [(record.levelname, record.exc_info) for record in caplog.records] == [("ERROR", None)]
    caplog.clear()


async def test_only_a_commit_that_was_sent_may_have_taken_effect(postgres_url):
    async def cut(connection):
        pid = (await connection.exec_driver_sql("SELECT pg_backend_pid()")).scalar()
        async with store.database.reader.connect() as admin:
            await admin.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 5000)")

    async def write(*later):
        async with store.database.writer.begin() as connection:
            await cut(connection)
            for statement in later:
                await connection.exec_driver_sql(statement)

    async with open_store(postgres_url) as store:
        for later, is_unsure in ((["SELECT 1"], False), ([], True)):
            with pytest.raises(StorageFailure) as failure:
                await write(*later)
            assert failure.value.may_have_committed == is_unsure


async def test_a_connection_lost_before_the_rows_are_written_is_replaced(postgres_url, monkeypatch):
    write = Writes.run

    async def cut_and_write(writes, connection):
        monkeypatch.undo()
        pid = (await connection.exec_driver_sql("SELECT pg_backend_pid()")).scalar()
        async with store.database.reader.connect() as admin:
            await admin.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 5000)")
        await write(writes, connection)

    async with open_store(postgres_url) as store:
        await seat(store)
        monkeypatch.setattr(Writes, "run", cut_and_write)
        outcome = await store.submit(check("agi sue:1", key=7))
        assert (outcome.was_done_before, await luck(store)) == (False, 2)
