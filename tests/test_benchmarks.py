"""Every benchmark still runs. Nothing here is timed."""

import os
import subprocess
import sys
from pathlib import Path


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
