"""The store's promises, on SQLite and on PostgreSQL."""

import asyncio
from collections import Counter

import pytest
from sqlalchemy import event, select, update

from bot.core.journal import Location
from bot.features.table.tables import play as tables
from bot.store import caps, queue, schema
from bot.store import tables as store_module
from bot.store.batch import Batch, Job, NoTable
from bot.store.faults import StorageFailure, UnknownOutcome
from tests.store.audit import audit
from tests.store.jobs import HERE, all_of, at, check, founding, kinds, luck, open_store, seat


def statements_on(*engines):
    seen = []
    for engine in engines:
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: seen.append(a[2]))
    return seen


async def test_jobs_that_wait_together_share_a_commit_and_run_in_order(store):
    await seat(store)
    commits = []
    event.listen(store.database.writer.sync_engine, "commit", commits.append)
    results = await all_of(store, [check(key=n) for n in range(1, 101)])
    assert [result.entry.sequence for result in results] == list(range(3, 103))
    assert len(commits) == 1
    assert await audit(store.database) == {None, *range(1, 101)}


async def test_a_roll_at_a_known_table_reads_only_its_sequence_and_its_key(store):
    await seat(store)
    seen = statements_on(store.database.writer, store.database.reader)
    await store.submit(check(key=1))
    # On PostgreSQL, the statement that sets a transaction's timeouts also checks the schema.
    reads = [each for each in seen if each.startswith("SELECT") and "set_config" not in each]
    assert len(reads) == 2


@pytest.mark.parametrize(
    ("failing", "kind"),
    [
        (check("agi sue:9"), "pool-short"),
        (Job(HERE, lambda ctx: 1 / 0), "ZeroDivisionError"),
        (check()._replace(entry_id=2**70), "StorageFailure"),
        (check(origin=at(user=2)._replace(user_name="\ud800")), "StorageFailure"),
    ],
    ids=["refusal", "bug", "unreadable id", "unwritable name"],
)
async def test_a_job_that_fails_takes_no_other_with_it(store, failing, kind):
    await seat(store)
    results = await all_of(store, [check("agi sue:1"), failing, check("agi sue:1")])
    assert kinds(results) == ["Outcome", kind, "Outcome"]
    assert await luck(store) == 1
    await audit(store.database)


async def test_a_damaged_table_harms_no_other(store, twin):
    await seat(store)
    damaged = await seat(store, at(channel=2))
    async with store.database.writer.begin() as connection:
        its_row = schema.tables.c.id == damaged.id
        await connection.execute(update(schema.tables).where(its_row).values(data="{"))
    results = await all_of(twin, [check(), check(origin=at(channel=2))])
    assert kinds(results) == ["Outcome", "ValidationError"]


async def test_a_key_is_played_once_in_a_batch_later_and_in_another_process(store, twin):
    await seat(store)
    job = check("agi sue:1", key=7)
    results = [*await all_of(store, [job, job]), await store.submit(job), await twin.submit(job)]
    assert [result.was_done_before for result in results] == [False, True, True, True]
    assert all(result.entry == results[0].entry for result in results)
    assert await luck(twin) == 2


async def test_a_key_is_found_though_its_job_closed_the_table(store):
    await seat(store)
    closing = Job(HERE, tables.close, key=7)
    first, again = await store.submit(closing), await store.submit(closing)
    assert again.entry == first.entry


async def test_two_processes_never_spend_a_point_twice_nor_show_a_stale_sheet(store, twin):
    await seat(store)
    await twin.submit(check())
    assert (await luck(store), await luck(twin)) == (3, 3)
    await store.submit(check("agi sue:1"))
    assert await luck(twin) == 2

    spends = [check("agi sue:1")] * 10
    ours, theirs = await asyncio.gather(all_of(store, spends), all_of(twin, spends))
    assert Counter(kinds(ours + theirs)) == {"Outcome": 2, "pool-short": 18}
    assert (await luck(store), await luck(twin)) == (0, 0)
    await audit(store.database)


async def test_two_processes_cannot_both_found_a_table_in_a_channel(store, twin):
    ours, theirs = await asyncio.gather(all_of(store, [founding()]), all_of(twin, [founding()]))
    assert sorted(kinds(ours + theirs)) == ["Outcome", "channel-taken"]


async def test_a_table_founded_or_closed_elsewhere_is_noticed(store, twin):
    assert kinds(await all_of(twin, [check()])) == ["no-table"]
    await seat(store)
    assert kinds(await all_of(twin, [check()])) == ["Outcome"]
    await store.submit(Job(HERE, tables.close))
    assert kinds(await all_of(twin, [check()])) == ["no-table"]


async def test_looks_and_bare_rolls_do_not_wait_for_the_lock(store):
    await seat(store)
    async with store.database.writer.begin() as holder:
        await holder.execute(select(schema.tables).with_for_update())
        spend = store.submit(check("agi sue:1"))
        assert await luck(store) == 3
        with pytest.raises(NoTable):
            await store.submit(check(origin=at(channel=2)))
        assert not spend.done()
    await spend
    assert await luck(store) == 2


async def test_where_a_card_is_shown_outlives_the_process(any_url):
    async with open_store(any_url) as store:
        await seat(store)
        card = (await store.submit(check())).entry.id
        store.locate((card, "location"), Location(1, 99))
    async with open_store(any_url) as store:
        assert (await store.submit(Job(HERE, entry_id=card))).story.location == Location(1, 99)


def break_commits(store, monkeypatch, *, times, after_committing):
    dialect = store.database.writer.dialect
    commit, left = dialect.do_commit, [None] * times

    def breaking(connection):
        if not left:
            return commit(connection)
        (commit if after_committing else dialect.do_rollback)(connection)
        left.pop()
        raise ConnectionResetError

    monkeypatch.setattr(dialect, "do_commit", breaking)


@pytest.mark.parametrize("after_committing", [True, False])
@pytest.mark.parametrize("key", [7, None])
async def test_a_commit_whose_answer_is_lost_counts_once(store, monkeypatch, after_committing, key):
    await seat(store)
    break_commits(store, monkeypatch, times=1, after_committing=after_committing)
    outcome = await store.submit(check("agi sue:1", key=key))
    assert not outcome.was_done_before
    assert (await store.submit(Job(HERE, entry_id=outcome.entry.id))).entry == outcome.entry
    assert await luck(store) == 2


async def test_commits_that_keep_failing_change_nothing_even_in_the_cache(store, twin, monkeypatch):
    await seat(store)
    break_commits(store, monkeypatch, times=2, after_committing=False)
    with pytest.raises(StorageFailure):
        await store.submit(check("agi sue:1"))
    # The table reaches the sequence that the lost commit would have given it.
    await twin.submit(check())
    assert await luck(store) == 3


async def test_a_commit_that_cannot_be_asked_about_is_not_called_a_failure(store, monkeypatch):
    async def unreachable(*_):
        raise ConnectionRefusedError

    await seat(store)
    break_commits(store, monkeypatch, times=1, after_committing=True)
    monkeypatch.setattr(store_module, "_PAUSES", (0, 0))
    monkeypatch.setattr(Batch, "is_stored", unreachable)
    with pytest.raises(UnknownOutcome):
        await store.submit(check("agi sue:1", key=7))
    assert (await store.submit(check("agi sue:1", key=7))).was_done_before
    assert await luck(store) == 2


async def test_play_goes_on_after_postgres_drops_every_connection(postgres_url):
    async with open_store(postgres_url) as store:
        await seat(store)
        async with open_store(postgres_url) as admin, admin.database.writer.begin() as connection:
            await connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        await store.submit(check("agi sue:1"))
        assert await luck(store) == 2


async def test_a_noisy_server_fills_only_its_own_queue_and_waits_its_turn(store, monkeypatch):
    quiet = at(channel=2, guild=2)
    await seat(store)
    await seat(store, quiet)
    monkeypatch.setattr(queue, "LARGEST_BATCH", 4)
    for limit in ("MOST_PER_SERVER", "MOST_IN_ALL"):
        with monkeypatch.context() as patch:
            patch.setattr(queue, limit, 20)
            flood = [store.submit(check()) for _ in range(22)]
            await store.submit(check(origin=quiet))
            assert sum(each.done() for each in flood[:20]) == 3
            results = await asyncio.gather(*flood, return_exceptions=True)
            assert kinds(results) == ["Outcome"] * 20 + ["Overloaded"] * 2


async def test_a_server_and_a_founder_have_room_for_so_many_tables(store, monkeypatch):
    monkeypatch.setattr(caps, "TABLES_PER_SERVER", 3)
    monkeypatch.setattr(caps, "TABLES_PER_FOUNDER", 2)
    await seat(store)
    # Playing at somebody else's table takes none of one's room.
    await store.submit(check(origin=at(user=2)))
    origins = [at(2), at(3, guild=2), at(4, user=2), at(5, user=2), at(6, user=2, guild=2)]
    assert kinds(await all_of(store, map(founding, origins))) == [
        *("Outcome", "founder-tables-limit", "Outcome", "server-tables-limit", "Outcome")
    ]


@pytest.mark.parametrize(
    ("cap", "size", "reason"),
    [("MEMBERS_PER_TABLE", 2, "members-limit"), ("ENTRIES_PER_TABLE", 3, "journal-limit")],
)
async def test_a_full_table_takes_no_more_but_can_be_closed(store, monkeypatch, cap, size, reason):
    await seat(store)
    monkeypatch.setattr(caps, cap, size)
    jobs = [check(origin=at(user=2)), check(origin=at(user=3)), Job(HERE, tables.close)]
    assert kinds(await all_of(store, jobs)) == ["Outcome", reason, "Outcome"]
