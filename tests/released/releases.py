"""The files that each release left in this folder."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine
from sqlalchemy.ext.asyncio import create_async_engine

from bot.demo.posts import Post
from bot.ops.settings import database_url

# Each release, and the last migration that it had.
REVISIONS = {"0.1.0": "0001", "0.2.0": "0003"}


def only(version):
    """Run a test on one release, where it would otherwise run on each."""
    return pytest.mark.parametrize("release", [version], indirect=True)


@dataclass(frozen=True)
class Release:
    version: str

    @property
    def folder(self):
        return Path(__file__).parent / self.version

    @property
    def messages(self):
        posted = json.loads(self.text("messages.json"))
        return [Post(**each, ephemeral=each["only_for"] is not None) for each in posted]

    @property
    def histories(self):
        return json.loads(self.text("histories.json"))

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def copy_to(self, folder):
        """Copy the release's files into a folder, and return the URL of the database there."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return database_url("campaigns.db", folder)

    async def load_into(self, postgres_url):
        """Give an empty PostgreSQL database the release's schema and rows."""
        engine = create_async_engine(postgres_url)
        async with engine.begin() as connection:
            await connection.run_sync(self._load)
        await engine.dispose()

    def _load(self, connection):
        config, schema = Config(attributes={"connection": connection}), MetaData()
        config.set_main_option("script_location", "cubilete_migrations:.")
        command.upgrade(config, REVISIONS[self.version])
        schema.reflect(connection)
        source = create_engine(f"sqlite:///file:{self.folder}/campaigns.db?immutable=1&uri=true")
        with source.connect() as released:
            for table in [each for each in schema.sorted_tables if each.name != "alembic_version"]:
                if rows := released.execute(table.select()).mappings().all():
                    connection.execute(table.insert(), [*map(dict, rows)])
        source.dispose()
