"""What a table of its own game is shown: its words, and the example lines of its rules."""

import re

import pytest
from discord.app_commands import Command

from bot.ui.steps import StartingPoint
from bot.ui.words import say_plain

FOUNDING = "gm> /mesa crear propio nombre:Mareas"
RULEBOOK_WORDS = re.compile(r"\b(?:PV|PM|XP|GD|Cordura|Suerte|Narradora|[Dd]otes?|[Hh]orror\w*)\b")
SCREENS = """
ana> /ayuda
ana> /mesa ver
ana> /ficha ver
ana> [Equipo]
ana> [Fórmulas]
ana> [Notas]
ana> [Editar]
ana> /panel
ana> /biblioteca ver
gm> /ayuda
gm> {Más temas: Dados y probabilidades}
gm> /mesa ajustes
gm> /mesa ajustes totales ocultos
gm> /mesa ver
gm> [Daño, cura o estado]
gm> [Nuevo PNJ]
gm> [Dar un objeto]
gm> /ajustar estado +cansada a:Mara
gm> /pnj crear Pirata
gm> /pnj lista
gm> /biblioteca ver
gm> /biblioteca guardar +
gm> [Estado]
gm> /avanzar descanso
gm> /sesion cerrar
gm> /sesion nueva
"""


@pytest.mark.parametrize("start", [None, *StartingPoint])
async def test_no_screen_speaks_of_the_rulebooks_games(console, start):
    await console.play(FOUNDING)
    if start:
        await console.play(f"gm> [{say_plain('step-start', start=start.value)}]")
    shown = await console.play("ana> /ficha crear Mara notas: marinera" + SCREENS)
    shown += await console.play("bea> /ficha crear Lía")
    assert "⚠" not in shown
    assert RULEBOOK_WORDS.findall(shown) == []


async def test_every_option_answers_with_its_suggestions(console):
    await console.play(f"{FOUNDING}\ngm> [d20]\ngm> /ficha crear Mara fue9")
    for command in console.bot.tree.walk_commands():
        for option in command.parameters if isinstance(command, Command) else ():
            if option.autocomplete:
                line = f"gm> ?/{command.qualified_name} {option.display_name}:"
                assert "⚠ " not in await console.play(line), line
    assert "Bandido" in await console.play("gm> ?/biblioteca guardar ")


# Mara's Destreza is 16, which adds 3 under this `modificador`.
BASE = [
    "atributo Fuerza (FUE) de 3 a 18",
    "atributo Destreza (DES) de 3 a 18",
    "atributo Constitución de 3 a 18",
    "habilidad Sigilo de 0 a 3",
    "modificador = (atributo - 10) / 2",
    "valor Defensa = 10 + DES",
    "valor Nivel de 1 a 20",
    "valor Protección de 0 a 9",
    "reserva Vida = 10 + Constitución",
    "reserva Estrés = 9, empieza en 0",
    "reserva PG de 1 a 99",
    "tirada 1d20 + $",
    "tirada ventaja: 2d20kh1 + $",
    "dificultad Difícil = 15",
    "iniciativa 1d20 + DES",
    "salud Vida",
    "defensa Defensa",
    "armadura Protección",
]
MARA = "ana> /ficha crear Mara fue9 des16 sigilo2 nivel5 pg38"
ATTACK = """ana> /equipo poner Estoque con DES daño: 1d8 + DES
gm> /pnj crear Gólem des8 protección2
gm> /pedir 1d6 a:Gólem
ana> /atacar estoque objetivo:Gólem"""


@pytest.mark.parametrize(
    ("rules", "faces", "line", "told"),
    [
        ("", "", "/ficha ver", "Vida 13/13"),
        ("", "", "/ficha ver", "PG 38/38"),
        ("", "", "/ficha ver", "Nivel 5"),
        ("", "", "/ajustar estrés +2", "Estrés 2/9"),
        ("", "4 9", "/tirar des sigilo +1 ventaja difícil", "Éxito · **15**"),
        ("", "10 5", ATTACK, "**13** contra Defensa 9 · 8 de daño (menos su Protección)"),
        ("", "10", "gm> /combate iniciar a:Mara", "13 **Mara**"),
        ("puntos de atributo 6", "", "bea> /ficha crear Lía fue18", "y hay 6 puntos"),
        ("modificador -1, 0 desde 9, +1 desde 13", "10", "/tirar des", "**11**"),
        ("resultado de 7 a 9: Éxito parcial", "4", "/tirar des", "Éxito parcial · **7**"),
        ("margen 5 o más: Éxito excepcional", "17", "/tirar des difícil", "Éxito excepcional"),
        ("natural 1: Pifia, fallo", "1", "/tirar des dif 2", "Pifia"),
        ("natural 20 al atacar: Crítico, éxito", "20 5", ATTACK, "Crítico"),
        ("natural 1 en ventaja: Pifia, fallo", "1 1", "/tirar des ventaja", "Pifia"),
        ("tirada ($)d6kh1; natural doble 6: Crítico, éxito", "6 6", "/tirar sigilo", "Crítico"),
        ("tirada ($)d6kh1; tirada sin dados: 2d6kl1", "5 2", "/tirar sigilo -2", "**2**"),
        ("tirada 1d100 <= $; resultado $/2 o menos: Éxito difícil", "8", "/tirar des", "difícil"),
        ("tirada 1d100 <= $; dificultad Difícil = $ - 25", "2", "/tirar des +10 difícil", "Fallo"),
        ("tirada 1d100 <= $; dificultad Difícil = $ - 25", "1", "/tirar des +10 difícil", "Éxito"),
        ("tirada ($)d10t8", "8 7 10", "/tirar des", "**2**"),
        ("tirada 4dF + $", "3 3 2 1", "/tirar sigilo", "**3**"),
        ("tirada 1d($)", "2", "/tirar sigilo +3", "**5**"),
    ],
)
async def test_each_kind_of_rule_does_what_it_says(console, rules, faces, line, told):
    await console.play(FOUNDING)
    for lines in BASE[:9], BASE[9:]:
        await console.play(f"gm> /sistema poner {'; '.join(lines)}")
    assert "entra en juego" in await console.play(MARA)
    for rule in filter(None, rules.split("; ")):
        if "[Hacerlo]" in await console.play(f"gm> /sistema poner {rule}"):
            await console.play("gm> [Hacerlo]")
    speaker = "ana> " if line.startswith("/") else ""
    assert told in await console.play(f"dice> {faces}\n{speaker}{line}")
