import gc
import importlib

import pytest

from mechanics.dice.source import FairDice, ScriptedDice


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite-transcripts",
        action="store_true",
        help="save what the bot answers in tests/transcripts instead of comparing it",
    )


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    # One more than the cores, for the time that tests spend waiting on locks, timers and the disk.
    return (yield) + 1


def pytest_collection_modifyitems(items):
    # Begun late, the longest test would keep one worker busy long after the others are done.
    items.sort(key=lambda item: item.path.name != "test_benchmarks.py")


def pytest_collection_finish():
    # Importing the bot sets its own threshold, at which the collector takes a tenth of the run.
    importlib.import_module("bot")
    gc.set_threshold(200_000)
    # Modules and collected tests last for good, so no collection need go through them.
    gc.freeze()


@pytest.fixture
async def postgres_url():
    """A new database on the server of CUBILETE_TEST_POSTGRES, dropped after the test."""
    from tests.postgres import create_database, drop_database

    url = await create_database()
    yield url
    await drop_database(url)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'cubilete.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def any_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def console(request, tmp_path, caplog):
    """The real bot on a real SQLite file. Rolling more than `dice>` scripted is an error."""
    # Imported here so that the tests of the rules start without Discord or SQLAlchemy.
    from bot.ops.settings import database_url
    from tests.demo.strict import StrictConsole

    dice = ScriptedDice(then=FairDice() if request.node.get_closest_marker("random_dice") else None)
    url = database_url("console.db", tmp_path)
    async with StrictConsole(url, dice, tmp_path / "files", caplog=caplog) as console:
        yield console
    console.check_all_rolled()
