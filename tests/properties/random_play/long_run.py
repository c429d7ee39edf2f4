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

import pytest

from bot.ui.presses import Press
from tests.properties.random_play.game import played

STEPS = 250


def main(first, last):
    logging.getLogger().addHandler(log := BufferingHandler(sys.maxsize))
    totals, pressed = Counter(), set()
    for seed in range(first, last):
        try:
            with TemporaryDirectory() as folder:
                caplog = SimpleNamespace(records=log.buffer)
                games, compared = asyncio.run(played(seed, Path(folder), caplog, STEPS))
        except (Exception, pytest.fail.Exception):
            totals["failed"] += 1
            print(f"Seed {seed} failed.", traceback.format_exc(limit=-4), flush=True)
        else:
            totals.update(games=len(games), steps=sum(len(g.log) for g in games), compared=compared)
            pressed |= games[0].pressed
    print(dict(totals), "Never pressed:", *sorted(Press.KINDS.keys() - pressed))
    return bool(totals["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
