"""A database saved by the first release opens whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.view import View
from bot.ops.settings import database_url
from bot.store import copying
from bot.store.database import open_database
from bot.ui.actions import render_action
from mechanics.dice.source import ScriptedDice
from tests.demo.strict import StrictConsole
from tests.store.audit import all_rows, audit, journal_of, stored_tables

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def saved(tmp_path):
    return shutil.copyfile(FIXTURES / "campaign-0001.db", tmp_path / "saved.db")


async def test_every_row_loads_and_every_card_draws_for_everyone(saved):
    with closing(sqlite3.connect(saved)) as raw:
        [(rows,)] = raw.execute("SELECT count(*) FROM entries")
    loaded = 0
    async with open_database(database_url(saved.name, saved.parent)) as database:
        await audit(database)
        for table in await stored_tables(database):
            for entry, story in await journal_of(database, table):
                viewers = (None, *table.members.values())
                cards = [render_action(View.at(table, story, entry.id, v)) for v in viewers]
                assert any(card and card.page().text for card in cards), entry
                loaded += 1
    assert loaded == rows > 50


async def test_play_goes_on_where_it_stopped(saved, caplog):
    url = database_url(saved.name, saved.parent)
    async with StrictConsole(url, ScriptedDice(), saved.parent, caplog=caplog) as console:
        assert "le teme al mar" in await console.play("ana> /ficha ver\nana> [Notas]")
        assert "sótano" in await console.play("gm> /historial\ngm> [Markdown]")
        assert "sótano" not in await console.play("ana> /historial\nana> [Markdown]")
        assert "**9** contra Dif. 7" in await console.play("dice> 4\nana> /tirar trepar")
        assert "Ronda" in await console.play("gm> /combate siguiente")
        assert "Espíritu" in await console.play("channel> taberna\nbea> /pendientes")
        assert "Suerte 2/3" in await console.play("dice> 1 2 3\nana> /chequeo agi sue:1")
        await audit(console.database)


async def test_it_is_copied_into_postgres_row_for_row(saved, postgres_url):
    async with (
        open_database(database_url(saved.name, saved.parent)) as source,
        open_database(postgres_url) as target,
    ):
        await copying.copy(source, target)
        assert await all_rows(target) == await all_rows(source)
        await audit(target)
