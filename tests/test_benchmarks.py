"""Every benchmark still runs. Nothing here is timed."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.script import SCRIPTS
from bot.gateway.registry import COMMANDS
from bot.gateway.tree import import_features


def test_every_command_is_in_the_tour():
    import_features()
    tour = (SCRIPTS / "tour.txt").read_text("utf-8")
    commands = [each for top in COMMANDS.values() for each in getattr(top, "commands", [top])]
    assert [each.qualified_name for each in commands if f"/{each.qualified_name}" not in tour] == []


def test_each_benchmark_plays_once(tmp_path):
    server = os.environ.get("CUBILETE_TEST_POSTGRES")
    command = [sys.executable, "-m", "benchmarks", "--smoke"]
    if server:
        command += ["--postgres", server]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert {"commands runs", "scale runs", "memory runs"} <= set(done.stdout.splitlines())
    assert ("postgres runs" in done.stdout) == bool(server)
