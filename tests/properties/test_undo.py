from random import Random

import pytest

from tests.properties.playing import press_any, seed_dice, table_of
from tests.samples import D6_TABLE, FANTASIA_TABLE

EITHER_GAME = """
ana> /ajustar pv -1d
bea> /ajustar pv +2
gm> /ajustar pv -3 a:todos
gm> /ajustar estado +herido a:todos
gm> /pnj crear Sombra x2 pv9
gm> /pnj quitar Sombra 1
gm> /sesion nueva
gm> /sesion cerrar
gm> /combate iniciar
gm> /combate siguiente
gm> /combate quitar Sombra
gm> /combate terminar
gm> /pedir men dif 7 oculta:dificultad
gm> /pedir men
carlos> /ficha crear Nuevo men1
carlos> /ficha retirar Nuevo
bea> /ficha editar ausente
gm> /mesa ajustes empates repetir
gm> /deshacer a
gm> /deshacer ajustar
gm> /corregir +2
gm> /corregir dif 3
"""
GAMES = {
    "d6": (
        D6_TABLE,
        """
        gm> /horror considerable mod:3
        gm> /horror gigante mod:20 secreto:sí
        gm> /deshacer horror personaje:Elena
        gm> /corregir a: Bruno
        ana> /locura tirar Bruno tabla:persistente
        gm> /locura quitar Bruno
        gm> /ajustar xp +6 a:todos
        gm> /ajustar cordura +9 descanso a:todos
        ana> /mejorar sub
        ana> /ficha editar fis=-2
        ana> /equipo poner armadura media
        ana> /comprar rifle dif 5
        bea> /tirar men ocu afortunado
        gm> /avanzar dia
        gm> /avanzar paga
        ana> /atacar rifle rafaga objetivo:Elena
        bea> /atacar derribo objetivo:Bruno
        ana> /maniobra apuntar
        gm> /area bomba a:todos
        ana> /opuesto fis contra:Elena
        """,
    ),
    "fantasia": (
        FANTASIA_TABLE,
        """
        ana> /chequeo agi gd9 sue:1
        ana> /chequeo fue secreta:sí
        ana> /suerte gastar 1
        gm> /suerte premiar Edgar
        gm> /suerte premiar Zeldarina
        ana> /ficha editar objeto: Trébol sue+2
        ana> /ficha editar sue=0
        gm> /mejorar nivel personaje:Edgar
        ana> /equipo poner Daga cuerpo a cuerpo 1d
        ana> /atacar daga 1d objetivo:Edgar
        bea> /atacar curar 1d pm2 objetivo:Zeldarina
        gm> /corregir a: Zeldarina
        ana> /opuesto fue contra:Edgar
        gm> /deshacer agilidad
        """,
    ),
}


@pytest.mark.parametrize("seed", [0, 7])
@pytest.mark.parametrize("game", GAMES)
async def test_undoing_everything_returns_the_first_state(console, game, seed):
    random = Random(seed)
    start, own = GAMES[game]
    lines = [line.strip() for line in (EITHER_GAME + own * 2).split("\n") if line.strip()]
    await console.play(start.split("\n")[1])
    first = await table_of(console)
    await console.play(start.split("\n", 2)[2])
    seed_dice(console, random)

    for _ in range(45):
        await console.play(random.choice(lines))
        await press_any(console, random, random.choice(["gm", "gm", "ana", "bea"]))
    played = await table_of(console)
    while "No encuentro esa acción" not in await console.play("gm> /deshacer"):
        shown = await console.play("gm> [Deshacer]")
        while "Deshaz primero esto" in shown:
            shown = await console.play("gm> [Deshacer eso]")
        assert "↩️" in shown

    assert played.sequence > 25
    assert await table_of(console) == first
    await console.play("restart>")
    assert await table_of(console) == first
