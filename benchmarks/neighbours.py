"""How long rolls wait while another table keeps the bot busy."""

import asyncio
import itertools
from statistics import quantiles

from benchmarks import campaigns
from benchmarks.crowd import Crowd
from benchmarks.report import Figure, Result, ratios
from benchmarks.script import place_of
from benchmarks.stage import CUBILETE, staged
from tests.loopback.players import Player

NOISES = {
    "exports": "/mesa exportar",
    "draws": "/probabilidad {}d6",
    "asks heavy odds": "/probabilidad 60d20kh30 >= 45{}",
}
ROLLS_A_SECOND = 100


async def neighbours(run):
    home = await campaigns.played(run, campaigns.SMALL_CAST)
    campaigns.lengthen(home, run.size(10_000, 10_000, 100))
    tables = run.size(20, 20, 1)
    async with staged(run, CUBILETE, tables + 1, home=home) as stage:
        crowd = await Crowd(stage, tables, first_server=1).sit_down()
        gm, count = Player(stage, "gm", place_of("d6")), run.size(250, 150, 2)
        for line in NOISES.values():
            await stage.succeed(gm.command(line.format(2)))
        quiet, busy = [], {name: [] for name in NOISES}
        async with stage.measured():
            for _ in range(run.rounds or run.size(3, 1, 1)):
                quiet.append(await _p99(crowd, count))
                for name, line in NOISES.items():
                    rolls = asyncio.create_task(_p99(crowd, count))
                    await _repeat(gm, line, until=rolls)
                    busy[name].append(await rolls)
    figures = [
        Figure(f"… while another table {name}", ratios(each, quiet), at_most=10)
        for name, each in busy.items()
    ]
    return Result([Figure("p99 of a roll, on a quiet bot", quiet, " ms"), *figures])


async def _repeat(player, line, until):
    for number in itertools.cycle(range(2, 10)):
        if until.done():
            return
        await player.discord.succeed(player.command(line.format(number)))


async def _p99(crowd, count):
    """Rolls leave on time whether or not the last was answered, so a stall delays many."""
    rolls = [crowd.next_roll(crowd.tables[number % len(crowd.tables)]) for number in range(count)]

    async def roll(number):
        await asyncio.sleep(number / ROLLS_A_SECOND)
        return (await crowd.stage.succeed(rolls[number])).seconds

    return 1e3 * quantiles(await asyncio.gather(*map(roll, range(count))), n=100)[-1]
