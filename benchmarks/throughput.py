"""Stored rolls a second, with a hundred tables at once."""

import secrets
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median

from sqlalchemy.ext.asyncio import create_async_engine

from benchmarks.crowd import Crowd
from benchmarks.report import Figure, Result, number, ratios, table
from benchmarks.stage import CUBILETE, REPLY_ONLY, USUAL, staged
from bot.ops.settings import database_url


async def throughput(run):
    bots = {"Cubilete": CUBILETE, "Usual bot": USUAL, "Reply-only bot": REPLY_ONLY}
    rounds = await _race(run, {name: staged(run, bot, run.tables) for name, bot in bots.items()})
    ours, usual, ceiling = map(_speeds, rounds.values())
    # Each target is for one version of Python, since the three bots gain unevenly from a later one.
    times, share = (5.5, None) if sys.version_info >= (3, 13) else (None, 42)
    figures = [
        Figure("Stored `/chequeo`, against the usual bot", ratios(ours, usual), at_least=times),
        Figure("… against the reply-only bot", ratios(ours, ceiling, 100), "%", at_least=share),
    ]
    return Result(figures, [_details(rounds)])


async def postgres(run):
    async with _new_database(run.postgres) as first, _new_database(run.postgres) as second:
        stages = {
            "PostgreSQL, one process": staged(run, CUBILETE, run.tables, database=first),
            "PostgreSQL, two processes": staged(
                run, CUBILETE, run.tables, database=second, shards=2
            ),
        }
        rounds = await _race(run, stages)
    one, two = map(_speeds, rounds.values())
    figures = [
        Figure("Stored `/chequeo` on PostgreSQL, one process", one, "/s"),
        Figure("… two processes, against one", ratios(two, one)),
    ]
    return Result(figures, [_details(rounds)])


async def _race(run, stages):
    async with AsyncExitStack() as stack:
        crowds = {
            name: await Crowd(await stack.enter_async_context(stage), run.tables).sit_down()
            for name, stage in stages.items()
        }
        rounds = {name: [] for name in crowds}
        for _ in range(run.rounds or run.size(5, 3, 1)):
            for name, crowd in crowds.items():
                # Fewer for the slow one, so that every round lasts about as long.
                each = run.size(6, 3, 1) if crowd.stage.program == USUAL else run.size(25, 12, 1)
                rounds[name].append(await crowd.roll(each))
        return rounds


def _speeds(rounds):
    return [each.per_second for each in rounds]


def _details(rounds):
    rows = [
        [
            name,
            number(median(_speeds(its))),
            number(median(each.cpu_ms for each in its)),
            number(median(each.driver_cpu_ms for each in its)),
            str(sum(each.failures for each in its)),
        ]
        for name, its in rounds.items()
    ]
    return table(["Bot", "Rolls/s", "Its CPU, ms a roll", "The driver's", "Failed"], rows)


@asynccontextmanager
async def _new_database(server):
    name = f"cubilete_benchmark_{secrets.token_hex(6)}"
    engine = create_async_engine(database_url(server, None), isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield engine.url.set(database=name).render_as_string(hide_password=False)
        finally:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await engine.dispose()
