"""`python -m tests.properties.random_play.long_run FIRST LAST` plays the games of those seeds.

Seeds from 10000 on play a generated system of a table's own.
"""

import asyncio
import logging
import sys
import traceback
from collections import Counter
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.core.events import Event
from bot.gateway import registry
from bot.ui.presses import Press
from tests.properties.random_play.game import played

STEPS = 250


def main(first, last):
    logging.getLogger().addHandler(log := BufferingHandler(sys.maxsize))
    totals, pressed, happened = Counter(), Counter(), Counter()
    for seed in range(first, last):
        try:
            with (
                TemporaryDirectory() as folder,
                patch.object(registry, "read_press", wraps=registry.read_press) as reading,
            ):
                caplog = SimpleNamespace(records=log.buffer)
                games, compared = asyncio.run(played(seed, Path(folder), caplog, STEPS))
        except (Exception, pytest.fail.Exception):
            totals["failed"] += 1
            print(f"Seed {seed} failed.", traceback.format_exc(limit=-4), flush=True)
        else:
            totals.update(games=len(games), steps=sum(len(g.log) for g in games), compared=compared)
            pressed.update(call.args[0].partition(":")[0] for call in reading.call_args_list)
            stories = [story for game in games for story in game.watch.stories.values()]
            happened.update(entry.event.kind for story in stories for entry in story.entries)
    print(dict(totals))
    _print_counts("Buttons, menus and forms", pressed, Press.KINDS)
    _print_counts("Events", happened, Event.KINDS)
    return bool(totals["failed"])


def _print_counts(title, counts, kinds):
    """Print how often each kind was reached, the rarest first."""
    print(
        f"{title}:",
        ", ".join(f"{kind} {counts[kind]}" for kind in sorted(kinds, key=counts.__getitem__)),
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
