"""PostgreSQL behind a real PgBouncer."""

import asyncio
import os
import socket
from pathlib import Path

import pytest
from sqlalchemy import make_url, select

from bot.store import engines, schema
from bot.store.database import revision_of
from bot.store.faults import StorageFailure
from tests.store.audit import audit
from tests.store.jobs import all_of, check, kinds, luck, open_store, seat

PGBOUNCER = Path("/usr/sbin/pgbouncer")


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, postgres_url, tmp_path):
    url = make_url(postgres_url)
    server = {
        "host": url.host or os.environ["PGHOST"],
        "port": url.port or os.environ.get("PGPORT", 5432),
        "user": url.username or os.environ["PGUSER"],
        "password": url.password or os.environ["PGPASSWORD"],
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = tmp_path / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = {' '.join(f'{key}={value}' for key, value in server.items())}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {request.param}\nlog_connections = 0\n"
        # So that a client's next transaction is in another session.
        "server_round_robin = 1\n"
    )
    as_user = ["--user", "nobody"] if os.getuid() == 0 else []
    process = await asyncio.create_subprocess_exec(
        PGBOUNCER, *as_user, settings, stderr=asyncio.subprocess.PIPE
    )
    try:
        await process.stderr.readuntil(b"process up")
        yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
    finally:
        process.kill()
        await process.communicate()


async def test_two_processes_play_and_a_lock_is_not_waited_on_for_ever(pooled_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_SECONDS", 1)
    assert await revision_of(pooled_url, None) is None
    async with open_store(pooled_url) as store, open_store(pooled_url) as twin:
        await seat(store)
        for _ in range(3):
            rolls = await asyncio.gather(*(all_of(each, [check()] * 5) for each in (store, twin)))
            assert kinds(rolls[0] + rolls[1]) == ["Outcome"] * 10
        async with twin.database.writer.begin() as holder:
            await holder.execute(select(schema.tables).with_for_update())
            with pytest.raises(StorageFailure, match="lock timeout"):
                await store.submit(check("agi sue:1"))
        await store.submit(check("agi sue:1"))
        assert await luck(twin) == 2
        await audit(store.database)
