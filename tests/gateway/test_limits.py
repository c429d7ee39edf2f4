"""Rate limits, turns at heavy work, and what is said when an action fails halfway."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.gateway import limits, sending
from bot.store import caps
from bot.store.writing import Writes
from tests.samples import FANTASIA_TABLE

pytestmark = pytest.mark.random_dice


async def test_a_flood_stops_only_its_author_and_only_for_a_while(console, monkeypatch):
    await console.play(FANTASIA_TABLE)
    # A console line takes 5 seconds.
    monkeypatch.setitem(limits.RATES, "action", (2, 24))
    await console.play("dani> /chequeo agi\ndani> [Repetir]")
    wait = "🔒 ⚠️ Vas demasiado rápido. Espera {} segundos y vuelve a intentarlo."
    assert await console.play("dani> /chequeo agi") == wait.format(14)
    assert await console.play("dani> [Repetir]") == wait.format(9)
    assert "Resultado" in await console.play("eva> [Repetir]")
    assert "Resultado" in await console.play("dani> /chequeo agi")


async def test_typing_and_heavy_work_each_have_their_own_allowance(console, monkeypatch):
    await console.play(FANTASIA_TABLE)
    monkeypatch.setitem(limits.RATES, "typing", (1, 60))
    monkeypatch.setitem(limits.RATES, "heavy", (1, 60))
    assert "? " in await console.play("ana> ?/chequeo agi")
    assert "? " not in await console.play("ana> ?/chequeo agi")
    assert "📎" in await console.play("ana> /historial\nana> [Markdown]")
    assert "demasiado rápido" in await console.play("ana> [Markdown]")
    assert "Resultado" in await console.play("ana> /chequeo agi")


async def test_servers_take_turns_at_heavy_work():
    gate, working, started, most = limits.Limits(), set(), [], 0

    async def export(guild):
        nonlocal most
        user, now = SimpleNamespace(id=guild), datetime.now(UTC)
        interaction = SimpleNamespace(guild_id=guild, user=user, created_at=now, extras={}, type=0)
        async with gate.heavy(interaction):
            assert guild not in working
            working.add(guild)
            started.append(guild)
            for _ in range(20):
                most = max(most, len(working))
                await asyncio.sleep(0)
            working.remove(guild)

    await asyncio.gather(*map(export, [1, 1, 1, 1, 2, 2, 2, 3]))
    assert (started[:3], most) == ([1, 2, 3], 2)


async def test_a_card_changes_only_so_many_times(console, monkeypatch):
    await console.play(FANTASIA_TABLE + "ana> /chequeo agi gd30")
    monkeypatch.setattr(caps, "ENTRIES_PER_CARD", 2)
    assert "Suerte 2/3" in await console.play("ana> [Añadir un dado]")
    assert "ese es el límite" in await console.play("ana> [Añadir un dado]")
    assert "2/3" in await console.play("ana> /suerte ver")


async def test_an_answer_waits_for_the_deferral_that_is_under_way(monkeypatch):
    begun, order = asyncio.Event(), []

    async def defer(**_):
        begun.set()
        await asyncio.sleep(0)
        order.append("deferred")

    response = SimpleNamespace(is_done=lambda: False, defer=AsyncMock(side_effect=defer))
    late = SimpleNamespace(extras={}, message=None, response=response)
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 0)
    sending.start_clock(late)
    await begun.wait()
    await sending.stop_clock(late)
    assert order == ["deferred"]
    response.defer.assert_awaited_once_with(ephemeral=True, thinking=True)


async def test_rolls_that_are_stored_only_in_part_are_not_called_undone(console, monkeypatch):
    await console.play(FANTASIA_TABLE + "gm> /pedir men gd9\ngm> [Tirar]")
    write = Writes.run

    async def once(writes, connection):
        await write(writes, connection)
        if connection.engine is console.database.writer:
            monkeypatch.setattr(Writes, "run", never)

    async def never(*_):
        raise ConnectionResetError

    monkeypatch.setattr(Writes, "run", once)
    answer = await console.play("gm> {Zeldarina | Edgar}", errors_expected=True)
    assert answer.startswith("🔒 ⚠️ Algo falló a medio camino")
