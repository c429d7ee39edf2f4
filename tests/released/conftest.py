from datetime import UTC, datetime

import pytest

from mechanics.dice.source import FairDice, ScriptedDice
from tests.demo.strict import StrictConsole
from tests.released.releases import REVISIONS, Release


@pytest.fixture(params=REVISIONS)
def release(request):
    return Release(request.param)


@pytest.fixture
def dice():
    return ScriptedDice(then=FairDice())


@pytest.fixture
async def upgraded(release, any_url, dice, tmp_path, caplog):
    """Today's bot on the release's database, with the release's messages still in the channels."""
    url = release.copy_to(tmp_path)
    if not any_url.startswith("sqlite"):
        url = any_url
        await release.load_into(url)
    async with StrictConsole(url, dice, tmp_path, datetime.now(UTC), caplog=caplog) as console:
        for post in release.messages:
            console.discord.put_back(post)
        await console.play("#")
        yield console
