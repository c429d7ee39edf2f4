"""PostgreSQL behind a firewall that forgets idle connections, and tells neither end."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from sqlalchemy import make_url
from sqlalchemy.pool import base as pool

from bot.store import engines
from tests.store.jobs import check, luck, open_store, seat


class Firewall:
    def __init__(self, url):
        self._url = make_url(url)
        self._known = set()
        self._all = []

    def forget_connections(self):
        self._known.clear()

    def cut(self):
        for connection in self._all:
            connection.close()

    @asynccontextmanager
    async def running(self):
        """Yield the database's URL through the firewall."""
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            yield self._url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)

    async def _connect(self, from_bot, to_bot):
        host = self._url.host or os.environ["PGHOST"]
        port = self._url.port or os.environ.get("PGPORT", 5432)
        from_server, to_server = await asyncio.open_connection(host, port)
        self._known.add(to_bot)
        self._all.append(to_bot)

        async def relay(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if to_bot in self._known:
                        writer.write(data)
            writer.close()

        await asyncio.gather(relay(from_bot, to_server), relay(from_server, to_bot))


async def test_a_roll_after_a_long_silence_goes_through(postgres_url, monkeypatch):
    # Nothing may wait on a dead connection, so the test does not wait for that to time out.
    monkeypatch.setattr(engines, "_NETWORK_SECONDS", 600)
    firewall = Firewall(postgres_url)
    async with firewall.running() as url, open_store(url) as store:
        await seat(store)
        assert await luck(store) == 3
        firewall.forget_connections()
        monkeypatch.setattr(pool, "time", SimpleNamespace(time=lambda: time.time() + 120))
        try:
            await asyncio.wait_for(store.submit(check("agi sue:1")), 20)
        except TimeoutError:
            firewall.cut()
            raise
        assert await luck(store) == 2
