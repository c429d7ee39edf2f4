"""Every command, press and suggestion, one at a time: on a small table, and on large ones."""

from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from discord.app_commands import Command

from benchmarks import campaigns
from benchmarks.crowd import Crowd
from benchmarks.report import Figure, Result, ratios, table
from benchmarks.script import Visit, read_script
from benchmarks.stage import CUBILETE, USUAL, Failed, staged
from bot.gateway.client import Cubilete
from bot.ui.presses import Press

PLAIN, PICTURE, LARGE = 2, 15, 1.5
SMALL_JOURNAL = 100
SMOKE_STEPS = ("gm> /mesa ver", "gm> /mesa ajustes", "gm> /estadisticas")


def features():
    commands = [each for each in Cubilete(None).tree.walk_commands() if isinstance(each, Command)]
    return {
        *Press.KINDS,
        *(f"/{each.qualified_name}" for each in commands),
        *(
            f"/{c.qualified_name} {p.name}:"
            for c in commands
            for p in c.parameters
            if p.autocomplete
        ),
    }


class Timings:
    """Seconds by step of the tour, and then by round."""

    def __init__(self):
        self._seconds = defaultdict(lambda: defaultdict(list))
        self._features = set()
        self.tags = {}

    def add(self, number, samples):
        for each in samples:
            self._seconds[each.label][number].append(each.seconds)
            self._features.add(each.feature)
            self.tags[each.label] = each.tags

    def rounds(self, label):
        return {number: median(each) for number, each in self._seconds[label].items()}

    def milliseconds(self, label):
        return Figure(label, [1e3 * each for each in self.rounds(label).values()], " ms")

    def against(self, label, others, **target):
        """None for a step that the dice never brought to both in the same round."""
        own = self.rounds(label)
        shared = own.keys() & others.keys()
        gaps = ratios([own[n] for n in shared], [others[n] for n in shared])
        return Figure(label, gaps, **target) if gaps else None

    def require_everything(self):
        if missing := features() - self._features:
            raise Failed(f"nothing in tour.txt succeeds at: {', '.join(sorted(missing))}")


async def commands(run):
    timings, usual = Timings(), defaultdict(list)
    home = await _small(run)
    async with staged(run, CUBILETE, 1, home=home) as stage, staged(run, USUAL, 1) as rival:
        crowd = await Crowd(rival, tables=1).sit_down()
        await _warm_up(stage)
        async with stage.measured():
            for number in range(1, (run.rounds or run.size(5, 3, 1)) + 1):
                visit = Visit(stage, number)
                for at, line in enumerate(read_script("tour.txt")):
                    timings.add(number, await visit.play(line, suggest=True))
                    if at % 3 == 0:
                        roll = crowd.tables[0][0].command("/chequeo agi gd9")
                        usual[number].append((await rival.succeed(roll)).seconds)
                        await rival.pause()
    timings.require_everything()
    plain_roll = {number: median(each) for number, each in usual.items()}
    groups = defaultdict(list)
    for label, tags in timings.tags.items():
        limit = None if "apart" in tags else PICTURE if "picture" in tags else PLAIN
        groups[limit].append(timings.against(label, plain_roll, at_most=limit))
    sections = {
        "Every command, press and suggestion, against the usual bot's plain roll": groups[PLAIN],
        "… those that draw a picture": groups[PICTURE],
        "… exports, imports and heavy odds": groups[None],
    }
    result = _summary(run, [(name, steps, timings) for name, steps in sections.items()])
    result.figures.append(
        Figure("… that plain roll", [1e3 * s for s in plain_roll.values()], " ms")
    )
    return result


async def scale(run):
    servers, length = run.size(5_000, 500, 2), run.size(100_000, 5_000, 2 * SMALL_JOURNAL)
    last = run.rounds or run.size(3, 2, 1)
    cast = campaigns.SMALL_CAST if run.is_smoke else campaigns.LARGE_CAST
    tour = read_script("tour.txt")
    if run.is_smoke:
        # The `commands` row plays all of it. Here, one step of each section is enough.
        tour = [line for line in tour if line.steps[0] in SMOKE_STEPS]
    homes = [
        await _small(run),
        await _small(run),
        await campaigns.played(run, cast),
    ]
    campaigns.multiply(homes[1], servers)
    campaigns.lengthen(homes[2], length)
    many_size = campaigns.census(homes[1])
    small, many, long = cases = Timings(), Timings(), Timings()
    async with AsyncExitStack() as stack:
        stages = [
            await stack.enter_async_context(staged(run, CUBILETE, count, home=home))
            for home, count in zip(homes, (1, servers, 1), strict=True)
        ]
        for stage in stages:
            await _warm_up(stage, skipping="journal" if stage is stages[2] else None)
        await stack.enter_async_context(stages[2].measured())
        for number in range(1, last + 1):
            visits = [Visit(stage, number) for stage in stages]
            for line in tour:
                for visit, timings in zip(visits, cases, strict=True):
                    # Reading the long journal takes too long to do in every round.
                    if timings is not long or "journal" not in line.tags or number == last:
                        timings.add(number, await visit.play(line, suggest=True))
    if not run.is_smoke:
        for timings in cases:
            timings.require_everything()
    # The tour lengthens the small journal too.
    small_size, long_size = map(campaigns.census, homes[::2])
    return _summary(run, _scaled(small, many, long, small_size, many_size, long_size))


def _scaled(small, many, long, small_size, many_size, long_size):
    def steps(large, limit, is_wanted):
        labels = [label for label, tags in large.tags.items() if is_wanted(tags)]
        return [large.against(label, small.rounds(label), at_most=limit) for label in labels], large

    cast = round(long_size.largest_cast / small_size.largest_cast)
    journal = round(long_size.longest_journal / small_size.longest_journal)
    return [
        (
            f"The same at {many_size.tables:,} tables and {many_size.entries:,} entries",
            *steps(many, LARGE, lambda _: True),
        ),
        (
            f"The same on a table of {long_size.largest_cast} characters, besides the tour's, "
            f"and {long_size.longest_journal:,} entries",
            *steps(long, LARGE, {"cast", "journal"}.isdisjoint),
        ),
        ("… jobs that grow with the characters", *steps(long, cast, lambda t: "cast" in t)),
        ("… jobs that grow with the entries", *steps(long, journal, lambda t: "journal" in t)),
    ]


async def _small(run):
    home = await campaigns.played(run, campaigns.SMALL_CAST)
    campaigns.lengthen(home, SMALL_JOURNAL)
    return home


async def _warm_up(stage, skipping=None):
    """Workers start, and some modules load, on first use."""
    if stage.is_smoke:
        return
    await stage.settle()
    visit = Visit(stage, 0)
    for line in read_script("tour.txt"):
        if skipping not in line.tags:
            await visit.play(line)


def _summary(run, sections):
    """The worst step stands for each section, and is listed with those that follow it."""
    result = Result([])
    for name, steps, timings in sections:
        steps = sorted(filter(None, steps), key=lambda step: -median(step.rounds))
        worst, limit = steps[0], steps[0].at_most
        over = f", {sum(median(s.rounds) > limit for s in steps)} over" if limit else ""
        title = f"{name}: the worst of {len(steps)}{over}"
        result.figures.append(Figure(title, worst.rounds, at_most=limit))
        rows = [
            [
                f"`{step.name.replace('|', '/')}`",
                timings.milliseconds(step.name).cells()[1],
                *step.cells()[1::2],
            ]
            for step in steps[: run.worst]
        ]
        result.details.extend([title, table(["Step", "Time", "Ratio", ""], rows)])
    return result
