"""`python -m benchmarks [ROW...]`"""

import argparse
import asyncio
import pstats
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.chat import chat
from benchmarks.commands import commands, scale
from benchmarks.crowded import crowded
from benchmarks.dice import dice
from benchmarks.footprint import memory, start
from benchmarks.libraries import libraries
from benchmarks.neighbours import neighbours
from benchmarks.own_game import own_game
from benchmarks.reading import reading
from benchmarks.reminders import reminders
from benchmarks.report import hardware, table
from benchmarks.stage import Run
from benchmarks.throughput import postgres, throughput

ROWS = {
    row.__name__: row
    for row in (
        throughput,
        chat,
        own_game,
        dice,
        reading,
        commands,
        scale,
        crowded,
        neighbours,
        libraries,
        reminders,
        start,
        memory,
        postgres,
    )
}


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; by default, all"
    )
    parser.add_argument("--quick", action="store_true", help="smaller and rougher, for tuning")
    parser.add_argument(
        "--smoke", action="store_true", help="play each row once, at its smallest, with no figures"
    )
    parser.add_argument("--postgres", metavar="URL", help="a server on which to make databases")
    parser.add_argument("--profile", metavar="FILE", help="save cProfile's view of the bot")
    parser.add_argument(
        "--worst", metavar="N", type=int, default=12, help="steps of the tour to list"
    )
    parser.add_argument("--rounds", metavar="N", type=int, help="more, for steadier medians")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    if "postgres" in arguments.rows and not arguments.postgres:
        parser.error("the postgres row needs --postgres URL")
    arguments.rows = arguments.rows or [r for r in ROWS if r != "postgres" or arguments.postgres]
    return arguments


def main():
    asked, figures = read_arguments(), []
    # Not the system's temporary folder, which may be in memory and make every commit free.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
        run = Run(
            Path(folder),
            asked.quick,
            asked.smoke,
            bool(asked.profile),
            asked.postgres,
            asked.rounds,
            asked.worst,
        )
        for name in asked.rows:
            began = perf_counter()
            result = asyncio.run(ROWS[name](run))
            figures += result.figures
            if asked.smoke:
                print(f"{name} runs", flush=True)
                continue
            print(f"## {name} ({perf_counter() - began:.0f} s)", *result.details, sep="\n\n")
            print(flush=True)
        if asked.profile:
            pstats.Stats(*map(str, run.folder.glob("*.prof"))).dump_stats(asked.profile)
    summary = table(["Work", "Median (range)", "Target", ""], [each.cells() for each in figures])
    if asked.smoke:
        return
    print(summary)
    print(f"\n`{' '.join(['python -m benchmarks', *asked.rows, *['--quick'] * asked.quick])}`")
    print(f"on {hardware()}.")
    if asked.profile:
        print("The profiler slowed the bot, so these figures do not count.", file=sys.stderr)


main()
