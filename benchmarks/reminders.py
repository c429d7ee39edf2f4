"""What it costs to look for due reminders among many tables, and to claim those that are."""

from dataclasses import replace
from time import perf_counter

from benchmarks.report import Figure, Result
from benchmarks.stage import DATABASE, Failed
from bot.core.owed import kept_in_time
from bot.core.table import PostingOrder
from bot.features.story.pending.reminders import claim_reminders
from bot.gateway.tree import import_features
from bot.reading.times import DAY
from bot.store.alarms import due_tables
from bot.store.writing import Writes
from tests.store.jobs import HERE, open_store, seat

_CHECKS = 50


async def reminders(run):
    """Every table has reminders on and a post owed, and one falls due each second."""
    import_features()
    few, many = run.size(100, 100, 2), run.size(10_000, 10_000, 4)
    figures = []
    for count in (few, many):
        async with open_store(f"sqlite+aiosqlite:///{run.new_home() / DATABASE}") as store:
            await _fill(store, count)
            idle = [await _check(store, HERE.at, 0) for _ in range(_CHECKS)]
            figures.append(Figure(f"A check with nothing due, at {count:,} tables", idle, " ms"))
            busy = await _check(store, HERE.at + DAY + few, few)
            figures.append(Figure(f"… for each of {few} reminders, unsent", [busy / few], " ms"))
    return Result(figures)


async def _fill(store, count):
    """Store copies of one table's state. They need no journal, since no card of theirs waits."""
    model, writes = await seat(store), Writes()
    for number in range(1, count + 1):
        channel = HERE.channel_id + number
        order = PostingOrder(channel=channel, seats=(), is_free=True, first_round=1)
        table = replace(
            model, id=number, channels=(channel,), orders={channel: order}, reminds_after=DAY
        )
        writes.add_table(None, kept_in_time(table, HERE.at + number))
    async with store.database.writer.begin() as connection:
        await writes.run(connection)


async def _check(store, now, expected):
    """Return the milliseconds that the bot's periodic check takes, without Discord's part."""
    began, claimed = perf_counter(), 0
    for table_id in await due_tables(store.database, now):
        claimed += len((await claim_reminders(store, table_id, now)).reminders)
    if claimed != expected:
        raise Failed(f"{claimed} reminders were due, and not {expected}")
    return 1e3 * (perf_counter() - began)
