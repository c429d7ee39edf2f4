"""A roll at a table whose own game has 100 scores, against a check of La Fantasía Final."""

from itertools import product

from benchmarks.crowd import DEEDS, NAMES, Crowd
from benchmarks.report import Figure, Result, ratios
from benchmarks.stage import CUBILETE, staged

_SYLLABLES = ("bra", "clo", "dru", "fle", "gri", "pla", "tre", "vo", "zu", "ña")
SCORES = [f"{first}{second}nia" for first, second in product(_SYLLABLES, repeat=2)]
ATTRIBUTES, SKILLS = SCORES[:10], SCORES[10:]
RULES = [
    *(f"atributo {name} de 3 a 18" for name in ATTRIBUTES),
    *(f"habilidad {name} de 0 a 5" for name in SKILLS),
    "modificador = (atributo - 10) / 2",
    f"reserva Vida = 10 + {ATTRIBUTES[0]}",
    "tirada 1d20 + $",
    "dificultad Difícil = 15",
    "natural 20: Crítico, éxito",
    "natural 1: Pifia, fallo",
    "margen 5 o más: Éxito excepcional",
]


class OwnGameCrowd(Crowd):
    """Each table has rules of its own. Half of the lines are habits, and half are new."""

    async def sit_down(self):
        await self._each_gm("/mesa crear propio nombre:Mareas")
        self.stage.files["reglas.txt"] = "\n".join(RULES).encode()
        for number, (gm, *_) in enumerate(self.tables, 1):
            await self.stage.succeed(gm.command("/sistema importar reglas.txt"))
            # Equal rules would share whatever is cached for them.
            await self.stage.succeed(gm.command(f"/sistema poner dificultad Local = {number}"))
        sheet = " ".join([*(f"{name}14" for name in ATTRIBUTES), *(f"{s}2" for s in SKILLS[:5])])
        for seat, name in enumerate(NAMES):
            await self._each(seat, f"/ficha crear {name} {sheet}")
        self._habits = [self._new_roll() for _ in range(40)]
        await self.roll(2)
        return self

    def _new_roll(self):
        pick = self._chance.choice
        bonus, goal = pick(("", "", "+1", "-1")), pick(("difícil", "dif 12", "dif 18"))
        return f"{pick(ATTRIBUTES)} {pick(SKILLS)} {bonus} {goal}"

    def next_roll(self, table):
        chance = self._chance
        line = f"{self._new_roll()} # {chance.choice(DEEDS)} {chance.randrange(10**9)}"
        if chance.random() < 0.5:
            line = chance.choice(self._habits)
        return chance.choice(table).command(f"/tirar {line}")


async def own_game(run):
    async with staged(run, CUBILETE, 2 * run.tables) as stage:
        fantasia = await Crowd(stage, run.tables).sit_down()
        own = await OwnGameCrowd(stage, run.tables, first_server=run.tables).sit_down()
        checks, rolls = [], []
        for _ in range(run.rounds or run.size(5, 3, 1)):
            checks.append((await fantasia.roll(run.size(20, 10, 1))).cpu_ms)
            rolls.append((await own.roll(run.size(20, 10, 1))).cpu_ms)
    return Result(
        [
            Figure(
                "CPU of a roll at 100 scores, against a check", ratios(rolls, checks), at_most=1.5
            ),
            Figure("… which takes", rolls, " ms"),
        ]
    )
