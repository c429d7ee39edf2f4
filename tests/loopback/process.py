"""The installed `cubilete` command as a child process that can reach only the loopback Discord."""

import asyncio
import os
import sys
from pathlib import Path

from bot.ops.settings import Settings
from tests.loopback.server import PATIENCE, TOKEN

LAUNCHER = Path(__file__).with_name("launch.py")
THIS_INSTALL = Path(sys.executable).parent
SETTINGS = (
    *map(str.upper, Settings.model_fields),
    "CUBILETE_ENV_FILE",
    "CUBILETE_FOLDER",
    "XDG_DATA_HOME",
)


class BotProcess:
    def __init__(self, discord, home, scripts=THIS_INSTALL, program=None):
        self.discord = discord
        self.home = home
        self.scripts = scripts
        self.program = program or [scripts / "cubilete"]
        """A Python script, and its first arguments."""
        self._process = None

    async def launch(self, *arguments, folder=None, port=None, **settings):
        inherited = {key: value for key, value in os.environ.items() if key.upper() not in SETTINGS}
        inherited["LOOPBACK_AHEAD"] = str(self.discord.ahead.total_seconds())
        self.discord.connected.clear()
        self._process = await asyncio.create_subprocess_exec(
            *(self.scripts / "python", "-I", LAUNCHER, str(port or self.discord.port)),
            *(*self.program, *arguments),
            cwd=folder or self.home,
            env=inherited | {"HOME": str(self.home), "DISCORD_TOKEN": TOKEN} | settings,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._output = asyncio.create_task(self._process.communicate())

    async def start(self, **options):
        """Launch it and wait until it is on the gateway."""
        await self.launch(**options)
        connected = asyncio.create_task(self.discord.connected.wait())
        await asyncio.wait(
            [connected, self._output], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED
        )
        connected.cancel()
        assert self.discord.connected.is_set(), await self.kill()

    async def run(self, *arguments, **options):
        """Run one of its subcommands to the end."""
        await self.launch(*arguments, **options)
        return await self.ending()

    @property
    def pid(self):
        return self._process.pid

    def signal(self, number):
        self._process.send_signal(number)

    async def ending(self):
        """Its exit status, and all that it printed."""
        output, _ = await asyncio.wait_for(asyncio.shield(self._output), PATIENCE)
        return self._process.returncode, output.decode()

    async def kill(self):
        """End it with no warning, and return what it printed."""
        if self._process is None:
            return ""
        if self._process.returncode is None:
            self._process.kill()
        return (await self.ending())[1]
