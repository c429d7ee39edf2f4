"""The package as its users install it, away from this checkout."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import pytest

from tests.loopback.payloads import Place
from tests.loopback.players import Player, text_of
from tests.ops.scenes import luck_of, seat_zeldarina

CHECKOUT = Path(__file__).parents[2]


def run(*command, **environment):
    # Under a git hook, GIT_* would aim these commands at the real repository.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    done = subprocess.run(command, env=inherited | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def built_wheel(folder):
    run("uv", "build", "--python", sys.executable, "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    run("git", "init", folder)
    git = ("git", "--git-dir", folder / ".git", "--work-tree", CHECKOUT)
    run(*git, "add", "--all")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot")
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The locked dependencies, with no extras and without the project."""
    folder = tmp_path_factory.mktemp("environment")
    only_dependencies = ("--frozen", "--no-dev", "--no-install-project", "--python", sys.executable)
    run("uv", "sync", "--project", CHECKOUT, *only_dependencies, UV_PROJECT_ENVIRONMENT=str(folder))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def install(environment, tmp_path_factory):
    """Return a function that installs the package one way, unless that is how it is installed."""

    @lru_cache(maxsize=1)
    def install(make_package):
        package = make_package(tmp_path_factory.mktemp("package"))
        again = ("--reinstall-package", "cubilete")
        run("uv", "pip", "install", "--python", environment, *again, package)
        return environment / "bin"

    return install


@pytest.fixture(params=[built_wheel, git_url])
def installed(request, bot, install):
    bot.scripts = install(request.param)
    return bot


@pytest.mark.parametrize("installed", [built_wheel], indirect=True)
@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_it_plays_on_the_database_of_a_release(installed, discord, release):
    saved = shutil.copy(CHECKOUT / "tests/released" / release / "campaigns.db", installed.home)
    with closing(sqlite3.connect(saved)) as database:
        [(guild, channel, user)] = database.execute(
            "SELECT guild_id, channels.id, user_id FROM tables, channels, members"
            " WHERE tables.id = channels.table_id AND tables.id = members.table_id"
            " AND tables.data LIKE '%Cristales%' AND members.data LIKE '%\"ana\"%' LIMIT 1"
        )
    await installed.start(DATABASE_URL=saved)

    async def answer(line):
        interaction = Player(discord, "ana", Place(guild, channel)).command(line)
        interaction["member"]["user"]["id"] = str(user)
        await discord.deliver(interaction)
        return text_of(await discord.answer_to(interaction))

    assert "vale el del medio" in await answer("/tirar 3d-medio")
    # Zeldarina has SUE 5, and had spent one point.
    assert re.search(r"GD 9.*\nZeldarina.*\n.*\nSuerte 2/5", await answer("/chequeo AGI GD9 sue:2"))


async def test_it_plays_is_killed_and_comes_back_as_it_was(installed, discord):
    await installed.start()
    roll = await Player(discord, "ana").types("/tirar 3d-medio")
    assert "vale el del medio" in text_of(roll)
    _, ana = await seat_zeldarina(discord)
    check = await ana.types("/chequeo AGI GD9 sue:2")
    assert "GD 9" in text_of(check)
    assert "Suerte 1/3" in text_of(check)
    assert "Traceback" not in await installed.kill()

    (elsewhere := installed.home / "elsewhere").mkdir()
    await installed.start(folder=elsewhere)
    assert await luck_of(ana) == "1/3"
    amended = await ana.presses(check, "Añadir un dado")
    assert amended["id"] == check["id"]
    assert "Suerte 0/3" in text_of(amended)
    assert "vale el del medio" in text_of(await ana.presses(roll, "Repetir"))
    assert "Traceback" not in await installed.kill()

    await installed.launch("console")
    status, output = await installed.ending()
    assert status == 1
    assert 'pip install ".[demo]"' in output
