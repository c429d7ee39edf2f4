"""`scripts/run console`, with its input piped."""

import re
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def piped(text, *arguments, folder):
    command = [CHECKOUT / "scripts" / "run", "console", *arguments]
    done = subprocess.run(command, input=text.encode(), cwd=folder, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout.decode()


def test_the_documented_session_plays_as_printed_and_leaves_nothing(tmp_path):
    page = (CHECKOUT / "docs" / "console.md").read_text(encoding="utf-8")
    [session] = re.findall(r"```transcript\n(.*?)```", page, re.DOTALL)
    saved_on_windows = "\ufeff" + session.replace("\n", "\r\n")
    assert piped(saved_on_windows, folder=tmp_path) == session
    assert list(tmp_path.iterdir()) == []


def test_a_kept_database_goes_on_in_the_next_run(tmp_path):
    table = "gm> /mesa crear fantasia nombre:Cristales\nana> /ficha crear Zel fue1 agi1 sue1\n"
    piped(table, "--database", "sqlite:///kept.db", folder=tmp_path)
    # The first line of each run would share an id, were ids to repeat.
    assert "Suerte 0/1" in piped("ana> /chequeo agi sue:1", "--database=kept.db", folder=tmp_path)
