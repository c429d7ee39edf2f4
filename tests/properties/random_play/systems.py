"""Make up the rules of a table's own game from a seed, and more rules while it is played."""

import re

from bot.games.own.system.reading import write_rule
from mechanics.own.rules import DifficultyRule, Group, PoolRule, RollRule, ScoreRule

# Each name, with its short name if it has one.
ATTRIBUTES = {"Mente": "MEN", "Fuerza": "FUE", "Maña": "", "Ojo clínico": "OJO", "Tesón": "TES"}
SKILLS = ["Sigilo", "Nadar", "Esgrima", "Trato animal"]
VALUES = ["Nivel", "Guardia alta", "Protección"]
HEALTH_POOLS = ["PV", "Vida", "Aguante"]
OTHER_POOLS = ["Estrés", "Energía"]
ROLL_NAMES = ["ventaja", "a ciegas"]
DIFFICULTIES = ["Dura", "Muy fácil"]

# Any of these holds the 1 and the 3 that the cast is made with.
FIRST_RANGES = ["de 0 a 5", "de -1 a 3", "de 1 a 20", "de 1 a 99"]
RANGES = [*FIRST_RANGES, "de 3 a 18", "de 0 a 3", "de 1 a 4"]
ROLLS = [
    *("1d20 + $", "2d6 + $", "4dF + $", "2d20kh1 + $", "1d10! + $", "1d20 - $", "2d6 + $ >= 8"),
    *("1d100 <= $", "1d10 <= $ + 3", "3d6 <= 10", "1d20 >= $"),
    *("($)d10t8", "($)d6kh1", "($ + 1)d6!", "1d($)", "1d($ + 4)!"),
]
MODIFIERS = ["= (atributo - 10) / 2", "= atributo * 2", "-1, 0 desde 2, +1 desde 4"]
OUTCOMES = [
    *("resultado 10 o más: Éxito", "resultado de 4 a 9: Éxito parcial", "resultado 6: Seis"),
    *("resultado 3 o menos: Fallo", "resultado $/2 o menos: Éxito difícil"),
    *("margen 2 o más: Éxito claro", "margen -3 o menos: Desastre, fallo"),
    *("natural 1: Pifia, fallo", "natural doble 6: Crítico, éxito"),
    "natural 5 o más al atacar: Golpe certero, éxito",
]


class System:
    """One table's rules. The moves that all games share get its names for `men` and `pv`."""

    def __init__(self, random):
        self.attributes = random.sample([*ATTRIBUTES], random.randint(1, 4))
        self.health = random.choice(HEALTH_POOLS)
        self.is_health_typed = random.random() < 0.6
        # One table in eight starts with no rules at all.
        self.lines = [] if random.random() < 1 / 8 else self._first_rules(random)
        # Every line that the table has had, in order.
        self._seen = dict.fromkeys(self.lines)

    def _first_rules(self, random):
        first, *others = self.attributes
        names = [first, ATTRIBUTES[first] or first]
        health = "de 1 a 99" if self.is_health_typed else f"= 30 + {random.choice(names)}"
        lines = [
            _attribute(first, random.choice(FIRST_RANGES)),
            *[_attribute(name, random.choice(RANGES)) for name in others],
            *[f"habilidad {name} de 0 a 3" for name in random.sample(SKILLS, random.randrange(4))],
            f"reserva {self.health} {health}",
            *[_pool(random, name, names) for name in OTHER_POOLS[: random.randrange(3)]],
            f"tirada {random.choice(ROLLS)}",
            *random.sample(OUTCOMES, random.randrange(5)),
        ]
        optional = [
            [f"modificador {random.choice(MODIFIERS)}"],
            ["valor Nivel de 1 a 9"],
            ["puntos de habilidad 4"],
            [f"tirada ventaja: {random.choice(ROLLS)}", "natural 2 en ventaja: Tropiezo, fallo"],
            ["tirada sin dados: 2d6kl1"],
            *[[_difficulty(random, name)] for name in DIFFICULTIES],
        ]
        lines += [line for group in optional if random.random() < 0.5 for line in group]

        combat = [
            [f"salud {self.health}"],
            [f"iniciativa 1d6 + {names[1]}"],
            [f"valor Guardia alta = 4 + {names[1]}", "defensa Guardia alta"],
            ["valor Protección de 0 a 5", "armadura Protección"],
        ]
        if random.random() < 0.8:
            lines += [line for group in combat if random.random() < 0.85 for line in group]
        return lines

    def translate(self, move, rules):
        """Return a shared move in this table's names, without numbers that no sheet can take."""
        first = self.attributes[0]
        number = r"(\d+|\{\d+\|\d+\})"
        if " crear " in move and first not in rules.numbers:
            move = re.sub(rf" men{number}", "", move)
        if " crear " in move and not (self.is_health_typed and self.health in rules.numbers):
            move = re.sub(rf" pv{number}", "", move)
        # A bare name would open the builder.
        move = re.sub(r"(/ficha crear \w+)$", r"\1 presente", move)
        move = re.sub(r"\bmen(?![^\W\d])", (ATTRIBUTES[first] or first).lower(), move)
        return re.sub(r"\bpv(?![^\W\d])", self.health, move)

    def words(self, random, rules):
        """Return, for each word of `moves.txt` that needs the rules, what picks its text."""
        current = [write_rule(rule) for rule in rules.lines]
        self._seen |= dict.fromkeys(current)
        gone = [line for line in self._seen if line not in current]
        scores = rules.all(ScoreRule)

        def name_among(found, others):
            # Now and then it is a name that the table has lost, or never had.
            names = [rule.name for rule in found if rule.name not in ("", "sin dados")]
            return lambda: random.choice(names if names and random.random() < 0.9 else others)

        # These two are the same all through a move.
        score = random.choice(scores or [ScoreRule(name="Maña", group=Group.ATTRIBUTES)])
        pool = random.choice(rules.all(PoolRule) or [PoolRule(name="Estrés", formula="6")])
        return {
            "THE_SCORE": lambda: score.name,
            "THE_SCORE_RULE": lambda: write_rule(score),
            "THE_POOL": lambda: pool.name,
            "THE_POOL_RULE": lambda: write_rule(pool),
            "ATTRIBUTE": name_among([s for s in scores if s.group is Group.ATTRIBUTES], ["Maña"]),
            "SKILL": name_among([s for s in scores if s.group is Group.SKILLS], SKILLS),
            "SCORE": name_among(scores, SKILLS),
            "NUMBER": name_among(rules.numbers.values(), VALUES),
            "POOL": name_among(rules.all(PoolRule), OTHER_POOLS),
            "ROLL": name_among(rules.all(RollRule), ["", "", *ROLL_NAMES]),
            "GRADE": name_among(rules.all(DifficultyRule), ["dif 5", "dif 9", *DIFFICULTIES]),
            "RULE": lambda: random.choice(current or ["tirada"]),
            "NUMBER_RULE": lambda: random.choice(
                [*map(write_rule, rules.numbers.values())] or ["Maña"]
            ),
            "OLD_RULE": lambda: random.choice(gone[-4:] or [self._new_rule(random, rules)]),
            "NEW_RULE": lambda: self._new_rule(random, rules),
        }

    def _new_rule(self, random, rules):
        """Return a rule that adds to the table's, or takes the place of one of them."""
        pick = random.choice
        names = [text for r in rules.numbers.values() for text in (r.name, r.short) if text]
        names = names or ["2"]
        pool = pick([self.health, *OTHER_POOLS])
        # It may be of another kind than it was, or be spelt without its accent.
        any_name = pick([*SKILLS, *VALUES, *OTHER_POOLS, "Estres", "Teson", "Proteccion"])
        return pick(
            [
                _attribute(pick([*ATTRIBUTES]), pick(RANGES)),
                _attribute(self.attributes[0], pick(FIRST_RANGES)),
                f"habilidad {pick(SKILLS)} {pick(RANGES)}",
                f"{pick(['habilidad', 'valor'])} {any_name} {pick(RANGES)}",
                f"valor {pick(VALUES)} = {pick(names)} {pick(['+ 2', '/ 2', '* 2', '- 5'])}",
                _pool(random, pool, names),
                _pool(random, pick([pool, any_name]), names),
                f"puntos de {pick(['atributo', 'habilidad'])} {pick([2, 6, 40])}",
                f"modificador {pick(MODIFIERS)}",
                f"tirada {pick(ROLLS)}",
                f"tirada {pick(ROLLS)}",
                f"tirada {pick(ROLL_NAMES)}: {pick([*ROLLS, f'1d8 + {pick(names)} + $'])}",
                _difficulty(random, pick(DIFFICULTIES)),
                pick(OUTCOMES),
                f"iniciativa {pick(['1d20', f'1d6 + {pick(names)}', pick(names)])}",
                f"salud {pool}",
                f"{pick(['defensa', 'armadura'])} {pick(names)}",
            ]
        )


def _attribute(name, span):
    short = ATTRIBUTES[name]
    return f"atributo {name} ({short}) {span}" if short else f"atributo {name} {span}"


def _pool(random, name, names):
    sizes = ["de 1 a 99", "de 0 a 9", "= 6", "= 9, empieza en 0", "= 5, empieza en 2"]
    return f"reserva {name} {random.choice([*sizes, f'= 4 + {random.choice(names)}'])}"


def _difficulty(random, name):
    return f"dificultad {name} = {random.choice(['4', '9', '$ - 2', '$ / 2', '$ + 3'])}"
