import asyncio
from datetime import UTC, datetime

import pytest

from bot.store.database import open_database, sqlite_file
from mechanics.dice.source import FairDice, ScriptedDice
from tests.demo.strict import StrictConsole
from tests.postgres import create_database, drop_database
from tests.released.releases import REVISIONS, Release


class Upgrades:
    """Each release's database after today's migrations, which run once for all the tests."""

    def __init__(self, folders):
        self._folders = folders
        self._files = {}
        self._templates = {}

    async def sqlite_bytes(self, release):
        if release not in self._files:
            url = release.copy_to(self._folders.mktemp("upgrade"))
            async with open_database(url):
                pass
            self._files[release] = sqlite_file(url).read_bytes()
        return self._files[release]

    async def postgres_template(self, release):
        if release not in self._templates:
            url = await create_database()
            await release.load_into(url)
            async with open_database(url):
                pass
            self._templates[release] = url
        return self._templates[release]

    async def drop_templates(self):
        for url in self._templates.values():
            await drop_database(url)


@pytest.fixture(scope="session")
def upgrades(tmp_path_factory):
    upgrades = Upgrades(tmp_path_factory)
    yield upgrades
    asyncio.run(upgrades.drop_templates())


@pytest.fixture(params=REVISIONS)
def release(request):
    return Release(request.param)


@pytest.fixture
def dice():
    return ScriptedDice(then=FairDice())


@pytest.fixture(params=["sqlite", "postgres"])
async def upgraded_url(request, release, upgrades, tmp_path):
    """A copy of the release's upgraded database. The release's other files are in `tmp_path`."""
    url = release.copy_to(tmp_path)
    if request.param == "sqlite":
        sqlite_file(url).write_bytes(await upgrades.sqlite_bytes(release))
        yield url
    else:
        url = await create_database(template=await upgrades.postgres_template(release))
        yield url
        await drop_database(url)


@pytest.fixture
def old_posts(release):
    return release.messages


@pytest.fixture
async def upgraded(upgraded_url, old_posts, dice, tmp_path, caplog):
    """Today's bot on the release's database, with the release's messages still in the channels."""
    now = datetime.now(UTC)
    async with StrictConsole(upgraded_url, dice, tmp_path, now, caplog=caplog) as console:
        for post in old_posts:
            console.discord.put_back(post)
        await console.play("#")
        yield console
