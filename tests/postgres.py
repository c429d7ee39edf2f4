"""Databases on the PostgreSQL server of CUBILETE_TEST_POSTGRES."""

import os
import secrets

import pytest
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.ops.settings import database_url


async def create_database(template=None):
    """Return the URL of a new database: an empty one, or a copy of the one at `template`."""
    name = f"cubilete_test_{secrets.token_hex(6)}"
    source = f" TEMPLATE {make_url(template).database}" if template else ""
    await _execute(f"CREATE DATABASE {name}{source}")
    return _server().set(database=name).render_as_string(hide_password=False)


async def drop_database(url):
    await _execute(f"DROP DATABASE {make_url(url).database} WITH (FORCE)")


def _server():
    if not (server := os.environ.get("CUBILETE_TEST_POSTGRES")):
        pytest.skip("needs a PostgreSQL server, which .ci/run starts")
    return make_url(database_url(server, None))


async def _execute(statement):
    engine = create_async_engine(_server(), isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.exec_driver_sql(statement)
    await engine.dispose()
