"""A table with all the sheets, library and scenes that it may have, against a small one."""

from contextlib import AsyncExitStack
from statistics import median

from benchmarks import campaigns
from benchmarks.report import Figure, Result, ratios
from benchmarks.script import place_of, surname
from benchmarks.stage import CUBILETE, staged
from bot.core.library import MAX_DEFINITIONS
from bot.core.validity import MAX_SHEETS
from tests.loopback.players import Player

KINDS = (
    "objeto;Poción {};efecto: pv +2d;50 gil",
    "objeto;Espada {};cuerpo a cuerpo 2d at+1;120 gil",
    "pnj;Goblin {};pv8 de8 equipo: Daga 1d;",
    'tabla;Camino {};"1-3 nada; 4-6 [[1d]] goblins";',
)
# A line, and the option whose suggestions are asked for.
STEPS = {
    "A roll": ("/chequeo agi gd9 como:Pía", None),
    "… that spends luck": ("/chequeo agi gd9 sue:1 como:Pía", None),
    "Suggestions of `/comprar`": ("/comprar poc como:Pía", "tirada"),
    "… of `/equipo poner`": ("/equipo poner espa personaje:Pía", "objeto"),
    "… of `/pnj crear`": ("/pnj crear gob", "datos"),
    "… of `/tirar tabla`": ("/tirar tabla cam", "tirada"),
    "… of `/biblioteca ver`": ("/biblioteca ver z", "buscar"),
}
# Enough to fill every list of suggestions.
FEW = 100
# Sheets, library entries and scenes.
CROWDED = MAX_SHEETS - 2, MAX_DEFINITIONS, 30


async def crowded(run):
    async with AsyncExitStack() as stack:
        gms = [
            await _table(run, stack, campaigns.SMALL_CAST, FEW, 0),
            await _table(run, stack, *run.size(CROWDED, CROWDED, (campaigns.SMALL_CAST, FEW, 1))),
        ]
        figures, tries = [], run.size(15, 15, 1)
        for name, (line, option) in STEPS.items():
            small, large = seconds = [], []
            for _ in range(run.rounds or run.size(5, 3, 1)):
                for gm, rounds in zip(gms, seconds, strict=True):
                    rounds.append(median([await _timed(gm, line, option) for _ in range(tries)]))
            figures.append(
                Figure(f"{name}, on the crowded table", ratios(large, small), at_most=1.5)
            )
            figures.append(Figure("… which takes", [1e3 * each for each in large], " ms"))
    return Result(figures)


async def _table(run, stack, cast, size, scenes):
    home = await campaigns.played(run, cast)
    stage = await stack.enter_async_context(staged(run, CUBILETE, 1, home=home))
    gm = Player(stage, "gm", place_of("fantasia"))
    rows = [KINDS[n % len(KINDS)].format(surname(n // len(KINDS))) for n in range(size)]
    stage.files["grande.csv"] = "\n".join(["tipo;nombre;definición;precio", *rows]).encode()
    proposal = await stage.succeed(gm.command("/biblioteca importar grande.csv"))
    await stage.succeed(gm.button(proposal.message, "Importar"))
    await stage.succeed(gm.command("/pnj crear Pía agi1 sue99"))
    for number in range(scenes):
        there = Player(stage, "gm", place_of(f"escena {number}"))
        await stage.succeed(there.command("/mesa canal Cristales"))
        names = ", ".join(surname(500 + at) for at in range(number, cast, scenes))
        await stage.succeed(there.command(f"/escena entrar {names}"))
    await stage.settle()
    return gm


async def _timed(gm, line, option):
    answer = await gm.discord.succeed(gm.typing(line, option) if option else gm.command(line))
    await gm.discord.pause()
    return answer.seconds
