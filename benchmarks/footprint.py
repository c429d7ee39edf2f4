"""How long the bot takes to start, and how much memory it keeps."""

from time import perf_counter

from benchmarks.crowd import Crowd
from benchmarks.report import Figure, Result, ratios
from benchmarks.stage import CUBILETE, REPLY_ONLY, staged


async def start(run):
    home = run.new_home()
    async with staged(run, CUBILETE, run.tables, home=home) as stage:
        await Crowd(stage, run.tables).sit_down()
    rounds = [
        (*await _start(run, CUBILETE, home), *await _start(run, REPLY_ONLY, home))
        for _ in range(run.rounds or run.size(5, 2, 1))
    ]
    seconds, megabytes, least_seconds, least_megabytes = zip(*rounds, strict=True)
    return Result(
        [
            Figure("Start to first reply", seconds, " s"),
            Figure("… against the reply-only bot", ratios(seconds, least_seconds), at_most=5),
            Figure("Idle memory", megabytes, " MB"),
            Figure("… against the reply-only bot", ratios(megabytes, least_megabytes), at_most=2.5),
        ]
    )


async def _start(run, program, home):
    began = perf_counter()
    async with staged(run, program, run.tables, home=home) as stage:
        await stage.succeed(Crowd(stage, tables=1).tables[0][0].command("/chequeo agi gd9"))
        seconds = perf_counter() - began
        await stage.settle()
        return seconds, stage.megabytes()


async def memory(run):
    early, a_round = run.size(20_000, 2_000, 2), run.size(2_000, 2_000, 2)
    async with staged(run, CUBILETE, run.tables) as stage:
        crowd, sizes = await Crowd(stage, run.tables).sit_down(), {}
        for done in range(a_round, 10 * early + 1, a_round):
            await crowd.roll(a_round // run.tables)
            sizes[done] = stage.megabytes()
    growth = 100 * (sizes[10 * early] / sizes[early] - 1)
    name = f"Memory after {10 * early:,} commands, over that after {early:,}"
    course = ", ".join(f"{sizes[early * step]:.1f}" for step in range(1, 11))
    return Result([Figure(name, [growth], "%", at_most=10)], [f"MB, every {early:,}: {course}"])
