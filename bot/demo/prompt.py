"""The console on standard input, typed or piped."""

import asyncio
import io
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.console import INDENT, Console
from bot.ops.settings import database_url
from bot.ui.words import say_plain
from mechanics.dice.source import FairDice, ScriptedDice


def play_standard_input(database: str | None, files: Path | None) -> None:
    """Play each line of standard input, and print what answers it."""
    logging.basicConfig()  # without a handler, what discord.py logs goes nowhere
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="cubilete-")))
        console = Console(
            database_url(database or str(scratch / "console.db"), Path.cwd()),
            ScriptedDice(then=FairDice()),
            files or scratch / "files",
            # A throw-away game always starts at the same instant, so that its transcript repeats.
            start=datetime.now(UTC) if database else None,
        )
        # The loop runs only while a line is played, so that Ctrl+C reaches a waiting prompt.
        runner = stack.enter_context(asyncio.Runner())
        runner.run(console.__aenter__())
        stack.callback(lambda: runner.run(console.__aexit__()))
        lines = _typed_lines() if sys.stdin.isatty() else _piped_lines()
        for line in lines:
            for shown in runner.run(console.enter(line)):
                print(shown)
            sys.stdout.flush()


def _typed_lines() -> Iterator[str]:
    """Yield the lines typed at a terminal."""
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() a history; Windows has its own
    print(say_plain("terminal-welcome"))
    with suppress(EOFError):
        while True:
            yield input()


def _piped_lines() -> Iterator[str]:
    """Yield the lines of a pipe or a file, and echo each so that the output is a transcript."""
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8")
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        # Indented lines are the answers in a saved transcript, which is being played again.
        if not line.startswith(INDENT):
            print(line.removesuffix("\n"))
            yield line
