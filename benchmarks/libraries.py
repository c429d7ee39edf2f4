"""How long another server waits while a GM writes a large library of random tables."""

import asyncio

from benchmarks.report import Figure, Result
from benchmarks.script import surname
from benchmarks.stage import CUBILETE, server, staged
from tests.loopback.players import Player

# How many tables, how many rows in each, and what a row says.
LIBRARIES = {
    "2,000 tables of 100 links to missing tables": (2_000, 100, "tabla Zona {table}-{row}"),
    "2,000 plain tables of 100 rows": (2_000, 100, "un león, el número {row} de {table}"),
}
_SMALLEST = {"3 tables of 2 rows": (3, 2, "un león, el número {row} de {table}")}
_SECONDS_BETWEEN_ROLLS = 0.005


async def libraries(run):
    figures = []
    for name, shape in (_SMALLEST if run.is_smoke else LIBRARIES).items():
        count = run.rounds or run.size(3, 1, 1)
        rounds = [await _longest_waits(run, *shape) for _ in range(count)]
        worst = [max(waits.values()) for waits in rounds]
        figures.append(Figure(f"Longest wait of a roll, beside {name}", worst, " ms", at_most=100))
        for step in rounds[0]:
            figures.append(Figure(f"… during {step}", [waits[step] for waits in rounds], " ms"))
    return Result(figures)


def spreadsheet(tables, rows, wording):
    lines = ["tipo;nombre;definición"]
    for table in range(tables):
        texts = [wording.format(table=table, row=row) for row in range(rows)]
        lines.append(f'tabla;{_name(table)};"{"; ".join(texts)}"')
    return "\n".join(lines).encode("utf-8-sig")


async def _longest_waits(run, tables, rows, wording):
    """Return the longest that a roll at another server waited during each step, in milliseconds."""
    home, waits = run.new_home(), {}
    async with staged(run, CUBILETE, 2, home=home) as stage:
        gm, neighbour = Player(stage, "gm", server(0)), Player(stage, "ana", server(1))
        for player in (gm, neighbour):
            await stage.succeed(player.command("/mesa crear fantasia nombre:Cristales"))
        await stage.succeed(neighbour.command("/tirar 2d6"))
        stage.files["tablas.csv"] = spreadsheet(tables, rows, wording)
        await stage.settle()
        upload = gm.command("/biblioteca importar tablas.csv")
        proposal, waits["the upload"] = await _beside_rolls(upload, neighbour)
        accept = gm.button(proposal.message, "Importar")
        _, waits["the import"] = await _beside_rolls(accept, neighbour)
    async with staged(run, CUBILETE, 2, home=home) as stage:
        gm, neighbour = Player(stage, "gm", server(0)), Player(stage, "ana", server(1))
        await stage.succeed(neighbour.command("/tirar 2d6"))
        await stage.settle()
        for step, line in {
            "a table saved after a restart": f"/biblioteca guardar tabla {_name(0)}: sol; lluvia",
            "a table removed": f"/biblioteca quitar {_name(1)}",
            "a thing saved": "/biblioteca guardar objeto Pan",
            "a table shown": f"/biblioteca ver {_name(2)}",
            "a table rolled": f"/tirar tabla {_name(2)}",
        }.items():
            _, waits[step] = await _beside_rolls(gm.command(line), neighbour)
    return waits


async def _beside_rolls(interaction, neighbour):
    """Return the answer to an interaction, and the neighbour's longest wait until it came."""
    stage, longest = neighbour.discord, 0
    work = asyncio.create_task(stage.succeed(interaction))
    while not work.done():
        answer = await stage.succeed(neighbour.command("/tirar 2d6"))
        longest = max(longest, answer.seconds)
        await asyncio.sleep(_SECONDS_BETWEEN_ROLLS)
    return await work, 1e3 * longest


def _name(table):
    """Return a name that begins like the missing ones, which makes those the slowest to miss."""
    return f"Zona {surname(table)}"
