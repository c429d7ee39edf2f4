"""Rolls from the chat, and the chat that is not for the bot."""

import asyncio
import random
from statistics import median
from time import perf_counter

from benchmarks.crowd import DEEDS, TABLES, Crowd
from benchmarks.report import Figure, Result, ratios
from benchmarks.stage import CUBILETE, staged

MESSAGES_A_SECOND, ROLLS_A_SECOND = 2_000, 50
_BURST = 20


async def chat(run):
    async with staged(run, CUBILETE, TABLES, reads_content=True) as stage:
        crowd = await Crowd(stage).sit_down()
        await asyncio.gather(
            *(stage.succeed(t[0].command("/mesa ajustes chat sí")) for t in crowd.tables)
        )
        typed, said, quiet, noisy, costs, rates = ([] for _ in range(6))
        for _ in range(run.rounds or run.size(5, 2)):
            for crowd.in_chat, rounds in ((False, typed), (True, said)):
                rounds.append((await crowd.roll(run.size(20, 10))).cpu_ms)
            crowd.in_chat = False
            quiet.append(await _median_wait(crowd))
            cpu, chatter = stage.cpu_seconds(), asyncio.create_task(_chatter(crowd))
            noisy.append(await _median_wait(crowd))
            rates.append(await chatter)
            await stage.settle()
            spent = stage.cpu_seconds() - cpu - 2 * ROLLS_A_SECOND * typed[-1] / 1e3
            costs.append(1e6 * spent / (2 * MESSAGES_A_SECOND))
    return Result(
        [
            Figure(
                "CPU of a roll from a message, against the command's",
                ratios(said, typed),
                at_most=1.2,
            ),
            Figure("Other chat, as it was sent", rates, "/s"),
            Figure("… CPU of each message, at most", costs, " µs"),
            Figure("… a roll's median wait beside it", noisy, " ms"),
            Figure("… and with none", quiet, " ms"),
        ]
    )


async def _median_wait(crowd):
    """Of two seconds of rolls, each sent on time."""

    async def roll(number):
        await asyncio.sleep(number / ROLLS_A_SECOND)
        return (await crowd.stage.succeed(crowd.next_roll(crowd.tables[number % TABLES]))).seconds

    return 1e3 * median(await asyncio.gather(*map(roll, range(2 * ROLLS_A_SECOND))))


async def _chatter(crowd):
    """Two seconds of prose at tables that allow rolls in it. One in twenty has `[[nota]]`."""
    chance, began = random.Random(1), perf_counter()
    for number in range(2 * MESSAGES_A_SECOND):
        prose = ". ".join(chance.choices(DEEDS, k=12)) + " [[nota]]" * (number % 20 == 0)
        await crowd.stage.deliver(chance.choice(chance.choice(crowd.tables)).chat(prose))
        if number % _BURST == 0:
            await asyncio.sleep(max(0, began + number / MESSAGES_A_SECOND - perf_counter()))
    return 2 * MESSAGES_A_SECOND / (perf_counter() - began)
