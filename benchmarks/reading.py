"""Reading lines, in this process: a roll's with no cache, and the worst that each command takes."""

import gc
import itertools
from random import Random
from statistics import median
from time import process_time

from benchmarks.report import Figure, Result, number, table
from bot.core.registry import System
from bot.demo.console import Console
from bot.ops.settings import database_url
from bot.reading import roll_orders, rolls
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import FairDice, ScriptedDice
from tests.grammar.lines import hard_lines, makers
from tests.grammar.tables import GAMES, Table

_SCORES = {
    System.D6: ("fis atl", "men sub", "soc ret", "fis com", "voluntad", "3d-medio men ocu"),
    System.FANTASIA: ("agi", "men", "fuerza", "esp", "vit", "agilidad"),
}
_COMMENTS = ("salto el foso", "busco huellas junto al pozo", "para convencerla", "trepo")
# `{n}` and `{m}` make a line that no cache of the dice parser's has met either.
ROLLS = {
    "a game's test": ("{score}", "{score} dif {n}", "{score} +{m} dif {n}", "{score} en secreto"),
    "plain dice": ("{m}d{n}0", "{m}d6+{n}", "4d{n}0kh3", "1d20+{m} dif {n}", "{m}d8+1d6+{n} daño"),
    "a comment after `#`": ("{score} dif {n} # {comment}", "{m}d6+{n} # {comment}"),
    "an unmarked comment": ("{score} dif {n} {comment}", "{m}d6+{n} {comment}"),
}
_LONGEST_OPTION = 4_000


async def reading(run):
    figures = [
        Figure(f"Reading a roll with no cache: {kind}", _rounds(run, shapes), " µs", at_most=50)
        for kind, shapes in ROLLS.items()
    ]
    timed = [each for game in GAMES for each in await _hard_lines(run, game)]
    for length in (MAX_LENGTH, _LONGEST_OPTION):
        own = [taken for taken, size, *_ in timed if size == length]
        name = f"The worst of {len(own):,} hard lines of {length:,} characters, with its buttons"
        figures.append(Figure(name, [max(own)], " ms", at_most=100))
    worst = sorted(timed, reverse=True)[: run.worst]
    rows = [[command, f"`{line[:40]}…`", number(taken)] for taken, _, command, line in worst]
    return Result(figures, [table(["Command", "Line", "CPU, ms"], rows)])


def _rounds(run, shapes):
    """Return the mean time of a line in each round, in microseconds."""
    random, rounds = Random(0), []
    for _ in range(run.rounds or run.size(7, 3, 1)):
        lines = [_roll(random, shapes) for _ in range(run.size(1_000, 300, 2))]
        began = process_time()
        for line, setting in lines:
            roll_orders._read_once.cache_clear()
            roll_orders.read_roll(line, setting)
        rounds.append(1e6 * (process_time() - began) / len(lines))
    return rounds


def _roll(random, shapes):
    game, shape = random.choice([*_SCORES]), random.choice(shapes)
    line = shape.format(
        score=random.choice(_SCORES[game]),
        comment=random.choice(_COMMENTS),
        n=random.randint(5, 999),
        m=random.randint(1, 9),
    )
    # Plain dice go to `/tirar`, whatever the table's game.
    return line, rolls.Setting(game if "{score}" in shape else System.D6, game)


async def _hard_lines(run, game):
    """Return each line's milliseconds of CPU, the simulated Discord's among them, and the line."""
    home, timed = run.new_home(), []
    dice = ScriptedDice(then=FairDice())
    async with Console(database_url("reading.db", home), dice, home) as console:
        own = Table(console, game)
        every = [m for m in makers(await own.set_up(), 0) if m.grammar is m.syntax.grammars[0]]
        # A collection of all that was imported would pass for a slow line.
        gc.freeze()
        for maker, length in itertools.product(every, (MAX_LENGTH, _LONGEST_OPTION)):
            lines = list(hard_lines(maker, length))
            for line in lines[:: run.size(1, 5, len(lines))]:
                times = [await _milliseconds(own, maker, line)]
                if times[0] > 50:
                    # The first may have loaded a module or built a grammar.
                    times += [await _milliseconds(own, maker, line) for _ in range(2)]
                timed.append((median(times), length, f"`/{maker.command}`, {game}", line))
    return timed


async def _milliseconds(own, maker, line):
    began = process_time()
    await own.send(maker, line)
    return 1e3 * (process_time() - began)
