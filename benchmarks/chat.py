"""Rolls from the chat, posts in a character's voice, and the chat that is not for the bot."""

import asyncio
import random
from statistics import median
from time import perf_counter

from benchmarks.crowd import DEEDS, NAMES, Crowd
from benchmarks.report import Figure, Result, ratios
from benchmarks.stage import CUBILETE, staged
from tests.loopback.server import PATIENCE

MESSAGES_A_SECOND, ROLLS_A_SECOND = 2_000, 50
_BURST = 20
VOICES = ("manage_webhooks", "manage_messages")


async def chat(run):
    rolls, messages = run.size(100, 100, 2), run.size(4_000, 4_000, 20)
    async with staged(run, CUBILETE, run.tables, reads_content=True) as stage:
        crowd = await Crowd(stage, run.tables).sit_down()
        await asyncio.gather(
            *(stage.succeed(t[0].command("/mesa ajustes chat sí")) for t in crowd.tables)
        )
        typed, said, quiet, noisy, costs, rates = ([] for _ in range(6))
        for _ in range(run.rounds or run.size(5, 2, 1)):
            for crowd.in_chat, rounds in ((False, typed), (True, said)):
                rounds.append((await crowd.roll(run.size(20, 10, 1))).cpu_ms)
            crowd.in_chat = False
            await stage.settle()
            cpu = stage.cpu_seconds()
            quiet.append(await _median_wait(crowd, rolls))
            await stage.settle()
            rolls_alone = stage.cpu_seconds() - cpu
            cpu, chatter = stage.cpu_seconds(), asyncio.create_task(_chatter(crowd, messages))
            noisy.append(await _median_wait(crowd, rolls))
            rates.append(await chatter)
            await stage.settle()
            spent = stage.cpu_seconds() - cpu - rolls_alone
            costs.append(1e6 * spent / messages)
    voiced_cpu, voiced_waits = await _voiced_posts(run)
    return Result(
        [
            Figure(
                "CPU of a roll from a message, against the command's",
                ratios(said, typed),
                at_most=1.2,
            ),
            Figure("Other chat, as it was sent", rates, "/s"),
            Figure("… CPU of each message", costs, " µs"),
            Figure("… a roll's median wait beside it", noisy, " ms"),
            Figure("… and with none", quiet, " ms"),
            Figure("A voiced post: CPU", voiced_cpu, " ms"),
            Figure("… median wait until its original is removed", voiced_waits, " ms"),
        ]
    )


async def _voiced_posts(run):
    """Each round's CPU for a post and its median wait, with one at a time at every table."""
    async with staged(run, CUBILETE, run.tables, reads_content=True, grants=VOICES) as stage:
        stage.webhooks.burst = None
        crowd = await Crowd(stage, run.tables).sit_down()
        for table in crowd.tables:
            await stage.succeed(table[0].command("/mesa ajustes voces sí"))
            # The first post of a channel creates its webhook.
            await _voiced_wait(stage, table)
        costs, medians = [], []
        for _ in range(run.rounds or run.size(5, 2, 1)):
            await stage.settle()
            cpu = stage.cpu_seconds()
            waits = [await _voiced_wait(stage, t) for t in crowd.tables * run.size(10, 4, 1)]
            await stage.settle()
            costs.append(1e3 * (stage.cpu_seconds() - cpu) / len(waits))
            medians.append(1e3 * median(waits))
    return costs, medians


async def _voiced_wait(stage, table):
    began = perf_counter()
    await stage.deliver(table[1].chat(f"{NAMES[1]}: {'. '.join(DEEDS)}"))
    await asyncio.wait_for(stage.removed.get(), PATIENCE)
    return perf_counter() - began


async def _median_wait(crowd, count):
    """Of so many rolls, each sent on time."""

    async def roll(number):
        await asyncio.sleep(number / ROLLS_A_SECOND)
        table = crowd.tables[number % len(crowd.tables)]
        return (await crowd.stage.succeed(crowd.next_roll(table))).seconds

    return 1e3 * median(await asyncio.gather(*map(roll, range(count))))


async def _chatter(crowd, count):
    """So many messages of prose at tables that allow rolls in it. One in twenty has `[[nota]]`."""
    chance, began = random.Random(1), perf_counter()
    for number in range(count):
        prose = ". ".join(chance.choices(DEEDS, k=12)) + " [[nota]]" * (number % 20 == 0)
        await crowd.stage.deliver(chance.choice(chance.choice(crowd.tables)).chat(prose))
        if number % _BURST == 0:
            await asyncio.sleep(max(0, began + number / MESSAGES_A_SECOND - perf_counter()))
    return count / (perf_counter() - began)
