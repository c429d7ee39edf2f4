"""Reading, rolling and writing out plain dice, in this process."""

import itertools
from statistics import geometric_mean, median
from time import process_time

import d20

from benchmarks.report import Figure, Result, number, ratios, table
from bot.ui.card import ROOM
from bot.ui.faces import write_faces
from mechanics.dice.notation import parse
from mechanics.dice.roll import roll
from mechanics.dice.source import FairDice

LINES = ("1d6", "2d6+3", "4d6kh3", "10d6+2d8+5", "100d6")
_DICE = FairDice()


def ours(line):
    [outcome] = roll(parse(line), _DICE)
    return f"{write_faces(outcome, ROOM)} = {outcome.total}"


def theirs(line):
    return str(d20.roll(line))


async def dice(run):
    serial, count = itertools.count(1), run.size(300, 100, 1)
    kinds = {
        "repeated": lambda line: [line] * count,
        # A modifier that no cache has met.
        "never-seen": lambda line: [f"{line}+{next(serial)}" for _ in range(count)],
    }
    figures, rows = [], []
    for kind, batch in kinds.items():
        gains = []
        for line in LINES:
            batches = [batch(line) for _ in range(5)]
            pairs = [(_microseconds(ours, b), _microseconds(theirs, b)) for b in batches]
            own, other = zip(*pairs, strict=True)
            gains.append(ratios(other, own))
            rows.append([f"`{line}`, {kind}", number(median(own)), number(median(other))])
        means = [geometric_mean(each) for each in zip(*gains, strict=True)]
        figures.append(Figure(f"Plain dice against `d20`, {kind} lines", means, at_least=5))
    return Result(figures, [table(["Line", "Cubilete, µs", "`d20`, µs"], rows)])


def _microseconds(roller, lines):
    began = process_time()
    for line in lines:
        roller(line)
    return 1e6 * (process_time() - began) / len(lines)
