"""Many tables that roll `/chequeo` at once, each as soon as its last roll is answered."""

import asyncio
import random
from collections import Counter
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.stage import CUBILETE, USUAL, server
from tests.loopback.players import Player

NAMES = ("Zeldarina", "Edgar", "Terra", "Sabin", "Celes")
SHEET = "fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona sue+1"
LUCK = 3

SCORES = ("agi", "AGI", "agilidad", "fue", "fuerza", "men", "mente", "esp", "vit")
GOALS = ("fácil", "difícil", *(f"{gd}{n}" for gd in ("gd", "GD", "gd ") for n in range(5, 16)))
DEEDS = ("salto el foso", "busco la trampa", "fuerzo la puerta", "sigo el rastro", "me escondo")


def never_seen(chance):
    bonus = chance.choice(("", "", "+1", "+2", "-1"))
    comment = f"{chance.choice(DEEDS)} {chance.randrange(10**9)}"
    return f"{chance.choice(SCORES)}{bonus} {chance.choice(GOALS)} # {comment}"


class Round(NamedTuple):
    per_second: float
    cpu_ms: float
    driver_cpu_ms: float
    failures: int
    waits: list[float]


class Crowd:
    """Half of its lines are habits and half are new. One in five puts in luck, while it lasts."""

    def __init__(self, stage, tables, first_server=0, in_chat=False):
        self.stage, self.in_chat = stage, in_chat
        self.tables = [
            [Player(stage, f"{name}-{number}", server(number)) for name in NAMES]
            for number in range(first_server, first_server + tables)
        ]
        self._chance = random.Random(1)
        self._habits = [never_seen(self._chance).partition(" #")[0] for _ in range(40)]
        self._luck_spent = Counter()

    async def sit_down(self):
        if self.stage.program == CUBILETE:
            await self._each_gm("/mesa crear fantasia nombre:Cristales rotos")
            for seat, name in enumerate(NAMES):
                await self._each(seat, f"/ficha crear {name} {SHEET}")
        elif self.stage.program == USUAL:
            for table in self.tables:
                for player, name in zip(table, NAMES, strict=True):
                    await self.stage.succeed(player.command(f"/ficha {name}"))
        await self.roll(2)
        return self

    async def roll(self, each):
        """So many rolls at every table."""
        await self._restore_luck()
        rolls = [[self.next_roll(table) for _ in range(each)] for table in self.tables]
        async with self.stage.measured():
            cpu, own_cpu, began = self.stage.cpu_seconds(), process_time(), perf_counter()
            played = await asyncio.gather(*map(self._play, rolls))
            seconds, own_cpu = perf_counter() - began, process_time() - own_cpu
            cpu = self.stage.cpu_seconds() - cpu
        waits = [wait for table in played for wait in table]
        done, asked = len(waits), each * len(rolls)
        return Round(done / seconds, 1e3 * cpu / done, 1e3 * own_cpu / done, asked - done, waits)

    def next_roll(self, table):
        player, chance = self._chance.choice(table), self._chance
        line = chance.choice(self._habits) if chance.random() < 0.5 else never_seen(chance)
        if chance.random() < 0.2 and self._luck_spent[player.name] < LUCK:
            self._luck_spent[player.name] += 1
            line += " sue:1"
        return (
            player.chat(f"@Cubilete {line}") if self.in_chat else player.command(f"/chequeo {line}")
        )

    async def _play(self, rolls):
        # Under load the usual bot finds its database locked now and then. Ours may never fail.
        ask = self.stage.ask if self.stage.program == USUAL else self.stage.succeed
        waits = []
        for roll in rolls:
            answer = await ask(roll)
            self.stage.forget(roll)
            if not answer.is_refusal:
                waits.append(answer.seconds)
        return waits

    async def _restore_luck(self):
        if self.stage.program == CUBILETE and self._luck_spent:
            await self._each_gm("/sesion nueva")
            # It goes on to redraw the rolls that it closed, which is no part of the next ones.
            await self.stage.settle()
        self._luck_spent.clear()

    async def _each_gm(self, line):
        await self._each(0, line)

    async def _each(self, seat, line):
        await asyncio.gather(*(self.stage.succeed(t[seat].command(line)) for t in self.tables))
