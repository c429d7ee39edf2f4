"""Starting with no token, on a terminal."""

import asyncio
import os
import pty
import stat
import sys
import termios
from contextlib import asynccontextmanager, suppress

from tests.loopback.process import LAUNCHER, SETTINGS, THIS_INSTALL
from tests.loopback.server import PATIENCE, TOKEN


class Terminal:
    def __init__(self, keyboard):
        self.keyboard, self.screen, self._read_up_to = keyboard, "", 0

    async def shows(self, text):
        async with asyncio.timeout(PATIENCE):
            while (found := self.screen.find(text, self._read_up_to)) < 0:
                await asyncio.sleep(0.01)
                with suppress(BlockingIOError):
                    self.screen += os.read(self.keyboard, 4096).decode(errors="replace")
        self._read_up_to = found + len(text)

    async def pastes(self, text):
        await self.shows("Pega el token")
        # What is typed before the echo goes off is thrown away.
        async with asyncio.timeout(PATIENCE):
            while termios.tcgetattr(self.keyboard)[3] & termios.ECHO:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        os.write(self.keyboard, f"{text}\n".encode())


@asynccontextmanager
async def on_a_terminal(home, *launcher):
    keyboard, device = pty.openpty()
    os.set_blocking(keyboard, False)
    inherited = {key: value for key, value in os.environ.items() if key.upper() not in SETTINGS}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", *launcher, THIS_INSTALL / "cubilete"),
        cwd=home,
        env=inherited | {"HOME": str(home), "TMPDIR": str(home), "BROWSER": "echo"},
        **dict.fromkeys(("stdin", "stdout", "stderr"), device),
        start_new_session=True,
    )
    try:
        yield Terminal(keyboard)
    finally:
        process.terminate()
        status = await process.wait()
        os.close(device)
        os.close(keyboard)
    assert status == 0


async def test_the_token_is_asked_unseen_until_it_works_and_saved_in_private(discord, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_bytes("\ufeffDISCORD_TOKEN=\r\n# días\r\nBACKUP_DAYS=3".encode())
    async with on_a_terminal(tmp_path, LAUNCHER, str(discord.port)) as terminal:
        await terminal.shows("«Reset Token»")
        await terminal.pastes("loopback.token.revoked")
        await terminal.shows("Discord no acepta eso")
        assert b"loopback" not in env_file.read_bytes()
        await terminal.pastes(f' "Bot {TOKEN}" ')
        await terminal.shows("oauth2/authorize?client_id=501")
        await asyncio.wait_for(discord.connected.wait(), PATIENCE)
    assert "loopback.token" not in terminal.screen
    saved = env_file.read_text(encoding="utf-8-sig").splitlines()
    assert saved == [f"DISCORD_TOKEN={TOKEN}", "# días", "BACKUP_DAYS=3"]
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_enter_alone_opens_the_demo_which_leaves_nothing_behind(tmp_path):
    # With no token no client is started, and simcord knows its routes only by their usual host.
    async with on_a_terminal(tmp_path) as terminal:
        await terminal.pastes("")
        await terminal.shows("La mesa está lista")
        await terminal.shows("\nhttp://127.0.0.1:")  # from `echo`, which stands in for the browser
    assert list(tmp_path.iterdir()) == []
