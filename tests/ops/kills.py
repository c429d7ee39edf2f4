"""Killing the bot in mid-play, and checking what it left in the database."""

import asyncio
from contextlib import suppress

from bot.store.database import open_database
from tests.loopback.payloads import server
from tests.loopback.players import is_private
from tests.loopback.server import PATIENCE
from tests.ops.scenes import seat_zeldarina
from tests.store.audit import audit

SERVERS, AT_ONCE = 8, 4
GM = ["/sesion nueva", "/ajustar pv max a:Zeldarina", "/suerte premiar Zeldarina", "/deshacer a"]
PLAYER = ["/chequeo agi gd9 sue:1", "/suerte gastar 1", "/ajustar pv -1", "/chequeo fue"]


class KillTest:
    def __init__(self, bot, discord, url, random):
        self.bot, self.discord, self.url, self.random = bot, discord, url, random
        self.acknowledged = set()
        self.stored_unanswered = 0
        self._unanswered = {}
        self._seats = []
        self._progress = asyncio.Event()

    async def run(self, kills):
        await self.bot.start(DATABASE_URL=self.url)
        for n in range(1, SERVERS + 1):
            gm, ana = await seat_zeldarina(self.discord, server(1000 * n), suffix=n)
            self._seats += [(gm, GM), (ana, PLAYER)] * AT_ONCE
        for _ in range(kills):
            await self._play_until_killed()
            # The bot is the first to open what it left, as after a real crash.
            await self.bot.start(DATABASE_URL=self.url)
            self.stored_unanswered += len(await self._audit() & self._unanswered.keys())
            await asyncio.gather(*(self._send(*each) for each in list(self._unanswered.values())))
        await self._audit()

    async def _play_until_killed(self):
        goal = len(self.acknowledged) + self.random.randint(20, 200)
        players = [asyncio.create_task(self._play(*seat)) for seat in self._seats]
        while len(self.acknowledged) < goal:
            self._progress.clear()
            await asyncio.wait_for(self._progress.wait(), PATIENCE)
        # Straight after an answer, the writer would always be at the same point of its round.
        await asyncio.sleep(self.random.uniform(0, 0.05))
        assert "ERROR" not in (output := await self.bot.kill()), output
        for player in players:
            player.cancel()
        await asyncio.wait(players)

    async def _play(self, player, lines):
        with suppress(ConnectionError):
            while True:
                await self._send(player, player.command(self.random.choice(lines)))

    async def _send(self, player, interaction):
        key = int(interaction["id"])
        self._unanswered[key] = player, interaction
        answer = await player.sends(interaction)
        del self._unanswered[key]
        # Every action here is public, and every refusal private.
        if not is_private(answer):
            self.acknowledged.add(key)
            self._progress.set()

    async def _audit(self):
        async with open_database(self.url) as database:
            stored = await audit(database)
        assert self.acknowledged <= stored, f"{len(self.acknowledged - stored)} actions were lost"
        return stored
