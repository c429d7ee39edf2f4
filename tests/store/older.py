"""Databases in the states that earlier versions leave them in."""

import sqlite3
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, make_url
from sqlalchemy.ext.asyncio import create_async_engine

from tests.released.releases import REVISIONS, Release

FIRST_RELEASE = Release("0.1.0").folder / "campaigns.db"
FIRST, SECOND = REVISIONS["0.1.0"], REVISIONS["0.2.0"]


async def as_first_release(url):
    """Fill an empty database with what 0.1.0 played."""
    await Release("0.1.0").load_into(url)
    if make_url(url).get_backend_name() == "sqlite":
        with closing(sqlite3.connect(make_url(url).database)) as database:
            database.execute("PRAGMA journal_mode=WAL")


async def migrated_under_first_release(url, is_late=lambda number: True):
    """Fill an empty database as if 0.1.0 had gone on writing after 0.2.0 migrated it.

    `is_late` picks, by their number, the rows that were written after the migration.
    """
    await as_first_release(url)
    await _run(url, _migrate, SECOND)
    await _run(url, _write_again, is_late)


async def migrate(url, revision):
    await _run(url, _migrate, revision)


async def _run(url, step, *arguments):
    engine = create_async_engine(url)
    async with engine.begin() as connection:
        await connection.run_sync(step, *arguments)
    await engine.dispose()


def _migrate(connection, revision):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "cubilete_migrations:.")
    command.upgrade(config, revision)


def _released_rows(name):
    engine, schema = (
        create_engine(f"sqlite:///file:{FIRST_RELEASE}?immutable=1&uri=true"),
        MetaData(),
    )
    with engine.connect() as connection:
        schema.reflect(connection, only=[name])
        table = schema.tables[name]
        rows = connection.execute(table.select().order_by(*table.primary_key)).mappings().all()
    engine.dispose()
    return [dict(row) for row in rows]


def _write_again(connection, is_late):
    schema = MetaData()
    schema.reflect(connection)
    unknown_to_it = {
        "tables": {},
        "characters": {},
        "entries": {
            "dice": "[]",
            "children": "[]",
            "board_channel_id": None,
            "board_message_id": None,
        },
    }
    for name, defaults in unknown_to_it.items():
        table = schema.tables[name]
        for number, row in enumerate(_released_rows(name)):
            if is_late(number):
                same = [column == row[column.name] for column in table.primary_key]
                connection.execute(table.update().where(*same).values(row | defaults))
