"""The lines of a table's own rules, as people type them and as the bot writes them."""

from random import Random

import pytest

from bot.games.own.system.grammars import GRAMMARS, POOLS, ROLLS, SCORES, lead_of
from bot.games.own.system.reading import read_rules, write_rule
from bot.games.own.system.texts import read_text
from bot.grammar.vocabulary import Vocabulary
from mechanics.own.rules import (
    DifficultyRule,
    Group,
    InitiativeRule,
    Measure,
    ModifierRule,
    OutcomeRule,
    PointsRule,
    PoolRule,
    Role,
    RoleRule,
    RollRule,
    ScoreRule,
    ValueRule,
)
from mechanics.refusal import Refusal
from tests.grammar.lines import Maker


def outcome(measure, low, high, label, **more):
    return OutcomeRule(measure=Measure(measure), low=low, high=high, label=label, **more)


# Each canonical line, with its rule and with other ways to type it.
LINES = {
    "atributo Fuerza (FUE) de 3 a 18": (
        ScoreRule(group=Group.ATTRIBUTES, name="Fuerza", short="FUE", low=3, high=18),
        "ATRIBUTO: Fuerza(FUE) 3-18",
        "Atributo Fuerza [FUE], entre 3 y 18.",
        "característica Fuerza (FUE) (3–18) # la de levantar cosas",
    ),
    "habilidad Cuerpo a cuerpo de -1 a 3": (
        ScoreRule(group=Group.SKILLS, name="Cuerpo a cuerpo", low=-1, high=3),
        "habilidad Cuerpo a cuerpo: −1 a +3",
        "habilidad «Cuerpo a cuerpo» desde -1 hasta 3",
    ),
    "habilidad Nadar y trepar de 0 a 99": (
        ScoreRule(group=Group.SKILLS, name="Nadar y trepar"),
        "habilidad Nadar y trepar",
    ),
    "valor Nivel de 1 a 20": (
        ScoreRule(group=Group.VALUES, name="Nivel", low=1, high=20),
        "valor Nivel: 1-20",
        "valor Nivel (1-20)",
    ),
    "valor Defensa = 10 + DES": (
        ValueRule(name="Defensa", formula="10 + DES"),
        "valor Defensa: 10 + DES",
        "valor Defensa 10 + DES.",
    ),
    "valor Clase de armadura (CA) = max(10, Cuerpo a cuerpo x 2)": (
        ValueRule(name="Clase de armadura", short="CA", formula="max(10, Cuerpo a cuerpo x 2)"),
        "valor Clase de armadura (CA) max(10, Cuerpo a cuerpo x 2)",
    ),
    "reserva Vida = 10 + Constitución": (PoolRule(name="Vida", formula="10 + Constitución"),),
    "reserva Estrés = 9, empieza en 0": (
        PoolRule(name="Estrés", formula="9", starts_at=0),
        "reserva Estrés 9 y empieza en 0",
        "reserva Estrés=9 empieza con 0",
    ),
    "reserva Maná = MEN, empieza en 1": (
        PoolRule(name="Maná", formula="MEN", starts_at=1),
        "reserva Maná: MEN empieza en 1",
    ),
    "reserva PG de 1 a 99": (PoolRule(name="PG", low=1, high=99), "reserva PG"),
    "puntos de atributo 6": (
        PointsRule(group=Group.ATTRIBUTES, points=6),
        "puntos de atributos: 6",
        "puntos atributo = 6",
    ),
    "puntos de habilidad 12": (PointsRule(group=Group.SKILLS, points=12),),
    "modificador = (atributo - 10) / 2": (
        ModifierRule(formula="(atributo - 10) / 2"),
        "modificador: (atributo - 10) / 2",
    ),
    "modificador -1, 0 desde 9, +1 desde 13": (
        ModifierRule(lowest=-1, steps=((9, 0), (13, 1))),
        "modificador: −1; +0 a partir de 9; 1 desde 13",
    ),
    "dificultad Difícil = 15": (
        DifficultyRule(name="Difícil", formula="15"),
        "dificultad Difícil 15",
        "dificultad Difícil: 15",
    ),
    "dificultad Difícil = $ - 25": (DifficultyRule(name="Difícil", formula="$ - 25"),),
    "dificultad Muy pobre = -1": (
        DifficultyRule(name="Muy pobre", formula="-1"),
        "dificultad Muy pobre=-1",
    ),
    "tirada 1d20 + $": (RollRule(formula="1d20 + $"), "tirada: 1d20 + $", "tirada = 1d20 + $"),
    "tirada 1d100 <= $": (RollRule(formula="1d100 <= $"),),
    "tirada 1d20>=$": (RollRule(formula="1d20>=$"),),
    "tirada ($)d10t8": (RollRule(formula="($)d10t8"),),
    "tirada ($)d6kh1": (RollRule(formula="($)d6kh1"),),
    "tirada 4dF + $": (RollRule(formula="4dF + $"),),
    "tirada 1d($)": (RollRule(formula="1d($)"),),
    "tirada {1d($)!, 1d6!}kh1": (RollRule(formula="{1d($)!, 1d6!}kh1"),),
    "tirada max(1d6, 1d8) + $": (RollRule(formula="max(1d6, 1d8) + $"),),
    "tirada Nivel + 1d20": (RollRule(formula="Nivel + 1d20"),),
    "tirada ventaja: 2d20kh1 + $": (
        RollRule(name="ventaja", formula="2d20kh1 + $"),
        "tirada ventaja 2d20kh1 + $",
        "tirada ventaja = 2d20kh1 + $",
    ),
    "tirada sin dados: 2d6kl1": (RollRule(name="sin dados", formula="2d6kl1"),),
    "resultado de 7 a 9: Éxito parcial": (
        outcome("resultado", "7", "9", "Éxito parcial"),
        "resultado 7-9: Éxito parcial.",
        "resultado 7 – 9 = Éxito parcial",
        "resultado entre 7 y 9 → Éxito parcial",
    ),
    "resultado 10 o más: ¡Sí, y además!": (
        outcome("resultado", "10", "", "¡Sí, y además!"),
        "resultado 10+: ¡Sí, y además!",
        "resultado >= 10 -> ¡Sí, y además!",
    ),
    "resultado 6 o menos: Fallo": (
        outcome("resultado", "", "6", "Fallo"),
        "resultado 6-: Fallo",
        "resultado hasta 6: Fallo",
    ),
    "resultado $/2 o menos: Éxito difícil": (outcome("resultado", "", "$/2", "Éxito difícil"),),
    "resultado $-5: Justo": (outcome("resultado", "$-5", "$-5", "Justo"),),
    "margen 5 o más: Éxito excepcional": (outcome("margen", "5", "", "Éxito excepcional"),),
    "margen de -4 a -1: Casi": (outcome("margen", "-4", "-1", "Casi"), "margen -4 - -1: Casi"),
    "natural 1: Pifia, fallo": (
        outcome("natural", "1", "1", "Pifia", verdict=False),
        "natural 1: Pifia (fallo)",
        "natural de 1 a 1 : Pifia , Fallo.",
    ),
    "natural doble 6: Crítico, éxito": (outcome("doble", "6", "6", "Crítico", verdict=True),),
    "natural doble: Giro, fallo menor": (outcome("doble", "", "", "Giro, fallo menor"),),
    "natural 20 al atacar: Crítico, éxito": (
        outcome("natural", "20", "20", "Crítico", verdict=True, is_for_attacks=True),
        "natural 20 al atacar: Crítico, exito",
    ),
    "natural 1 en ventaja: Pifia, fallo": (
        outcome("natural", "1", "1", "Pifia", verdict=False, roll="ventaja"),
    ),
    "iniciativa 1d20 + DES": (InitiativeRule(formula="1d20 + DES"), "iniciativa: 1d20 + DES"),
    "salud Vida": (RoleRule(role=Role.HEALTH, name="Vida"), "salud = Vida"),
    "defensa Defensa": (RoleRule(role=Role.DEFENCE, name="Defensa"),),
    "armadura Protección": (RoleRule(role=Role.ARMOUR, name="Protección"),),
}


@pytest.mark.parametrize("line", LINES)
def test_a_rule_is_read_however_it_is_typed_and_written_one_way(line):
    rule, *others = LINES[line]
    assert write_rule(rule) == line
    for typed in line, *others:
        assert read_rules(typed) == [rule], typed


@pytest.mark.parametrize("kind", GRAMMARS)
def test_any_rule_is_read_as_it_was_written(kind):
    names = {key: Vocabulary.of(["Vida", "Ojo de tigre"]) for key in (POOLS, SCORES, ROLLS)}
    maker = Maker("sistema poner", None, GRAMMARS[kind], names, Random(kind))
    for line, _ in maker.valid_lines(40):
        [rule] = read_rules(f"{lead_of(kind)} {line}")
        assert read_rules(write_rule(rule)) == [rule], line


def test_a_list_gives_a_rule_for_each_name():
    assert [
        *map(write_rule, read_rules("atributos Fuerza (FUE), Sangre fría y Mente de 1 a 5"))
    ] == [
        "atributo Fuerza (FUE) de 1 a 5",
        "atributo Sangre fría de 1 a 5",
        "atributo Mente de 1 a 5",
    ]


def test_a_text_may_be_a_list_with_notes():
    text = """# Mareas

    - salud Vida · defensa Defensa; armadura Protección
    ```
    2) `tirada 2d6*2`  # el doble
    • iniciativa 1d6
    ---"""
    assert [(line.number, write_rule(line.rule)) for line in read_text(text)] == [
        (3, "salud Vida"),
        (3, "defensa Defensa"),
        (3, "armadura Protección"),
        (5, "tirada 2d6*2"),
        (6, "iniciativa 1d6"),
    ]


@pytest.mark.parametrize(
    ("line", "reason", "text"),
    [
        ("Fuerza de 3 a 18", "rule-kind", None),
        ("atributo", "rule-incomplete", None),
        ("atributo Fuerza 10", "rule-unread", "10"),
        ("atributo Fuerza de 3 a 18 atributo Maña de 3 a 18", "rule-unread", "atributo Maña"),
        ("atributos Fuerza Maña Mente", "rule-one-or-several", None),
        ("valor Defensa DES +10", "rule-unread", "+10"),
        ("valor Nivel = 3 de 1 a 20", "rule-unread", "de"),
        ("dificultad Difícil", "rule-incomplete", None),
        ("modificador 0 desde 9", "rule-incomplete", None),
        ("resultado 10 o más", "rule-incomplete", None),
        ("resultado 10 o más Éxito", "rule-unread", "Éxito"),
        ("resultado 10+: Éxito resultado 7-9: Casi", "rule-unread", "Casi"),
        ("natural 1 o 2: Pifia", "rule-unread", "o 2"),
    ],
)
def test_a_doubtful_line_is_refused(line, reason, text):
    with pytest.raises(Refusal) as refused:
        read_rules(line)
    assert (refused.value.reason, refused.value.facts.get("text")) == (reason, text)
