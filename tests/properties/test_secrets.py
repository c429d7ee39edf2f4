"""Two games that differ only in their secrets must look the same to someone outside them.

Everything that person is sent counts: text, button ids, menus, suggestions and files.
"""

import re
from random import Random

import pytest

from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice
from tests.demo.strict import StrictConsole
from tests.properties.playing import press_any, seed_dice
from tests.samples import D6_TABLE, FANTASIA_TABLE

# `{a|b}` is the part that differs. `SECRET` draws the dice of a line from that game's own seed.
EITHER_GAME = """
gm> /pnj crear {Vampiro x3 pv30|Rata pv2}
gm> {/pnj crear Espectro pv7|/pnj lista}
gm> {/ajustar pv -1 a:Espectro|/mesa ver}
gm> {/pnj quitar Espectro|/mesa ver}
gm> /ficha editar pv={40|50} personaje:Guardia
SECRET gm> {/tirar 3d6 # emboscada secreta:sí|/ficha lista}
SECRET gm> /tirar men dif {3|12} como:Guardia secreta:sí
SECRET ana> /tirar men dif {4|11} # {miento|robo} secreta:sí
SECRET ana> /tirar 1d20 secreta:sí; ana> /corregir {+1|dif 3}
SECRET ana> /tirar 1d20 secreta:sí; gm> /deshacer; gm> [Deshacer]
gm> /pedir men dif {2|13} oculta:dificultad a:{name}; ana> [Tirar]
gm> /pedir men dif {2|13} oculta:dificultad a:{name}; gm> /corregir dif {5|6}
gm> /pedir men dif {5|9} oculta:resultado a:{name}; SECRET ana> [Tirar]
gm> /pedir men dif {5|9} oculta:resultado a:Otro; SECRET carlos> [Tirar]
gm> /ajustar pv -{1|2} a:Guardia; gm> /ajustar pv max a:Guardia
bea> /tirar men dif 6
carlos> /tirar 2d6
gm> /sesion cerrar
gm> /sesion nueva
"""
GAMES = {
    "d6": (
        D6_TABLE,
        "Bruno",
        """
        SECRET gm> /horror {mundana|gigante} a:Bruno secreto:sí; gm> [Publicar]
        SECRET gm> /horror {menor|gigante} a:Bruno secreto:sí; gm> [Publicar]; gm> /deshacer; gm> [Deshacer]
        SECRET gm> {/horror menor secreto:sí|/pendientes}
        """,  # noqa: E501
    ),
    "fantasia": (
        FANTASIA_TABLE,
        "Zeldarina",
        """
        gm> /sesion nueva; SECRET ana> /chequeo agi sue:{1|2} secreta:sí; gm> /sesion nueva
        gm> /sesion nueva; SECRET ana> /chequeo agi secreta:sí; SECRET ana> {/suerte gastar 1|/suerte ver}; gm> /sesion nueva; gm> /deshacer; gm> [Deshacer]; gm> /sesion nueva
        """,  # noqa: E501
    ),
}
PRYING = """
/historial
/historial personaje:{name}
/historial personaje:Guardia
/historial personaje:Vampiro
/pendientes
/ficha lista
/ficha ver Guardia
/ficha ver {name}
/ficha exportar personaje:Guardia
/mesa ver
/pnj lista
/suerte ver
/corregir +1 accion:emboscada
/opuesto men contra:Rata
/estadisticas
/estadisticas personaje:{name}
/probabilidad men como:Guardia
/datos ver
?/opuesto men contra:
?/ajustar pv -1 a:
?/deshacer
?/corregir +1 accion:
?/tirar
"""


async def seen_by_an_outsider(tmp_path, caplog, game, seed, world):
    start, name, own = GAMES[game]
    choices, open_dice, secret_dice = Random(seed), Random(seed), Random(f"{seed} {world}")
    scenes = [line.strip() for line in (EITHER_GAME + own * 3).split("\n") if line.strip()]
    prying = PRYING.replace("{name}", name).strip().split("\n")
    url = database_url(f"{world}.db", tmp_path)
    seen = []
    async with StrictConsole(url, ScriptedDice(), tmp_path, caplog=caplog) as console:
        await console.play(start)
        seed_dice(console, open_dice)
        await console.play("carlos> /ficha crear Otro men1\ngm> /pnj crear Guardia men1 pv40")
        await console.play("gm> /tirar men como:Guardia")
        for _ in range(16):
            for line in choices.choice(scenes).replace("{name}", name).split("; "):
                seed_dice(console, secret_dice if line.startswith("SECRET") else open_dice)
                line = re.sub(r"\{(.*?)\|(.*?)\}", lambda found: found[world + 1], line)
                await console.play(line.removeprefix("SECRET "))
            seed_dice(console, open_dice)
            for line in choices.sample(prying, 2):
                seen.append(await console.play(f"carlos> {line}"))
                await press_any(console, choices, "carlos")
            seen += [(p.lines(), p.components) for p in console.discord.seen_by("carlos")[-12:]]
    return with_ids_in_order(repr(seen))


def with_ids_in_order(text):
    """Random ids differ between any two games. Where each comes back must not."""
    order = {}
    return re.sub(r"\b\d{11,}\b", lambda id_: f"#{order.setdefault(id_[0], len(order))}", text)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
async def test_secrets_change_nothing_that_an_outsider_is_sent(tmp_path, caplog, game, seed):
    one, other = [
        await seen_by_an_outsider(tmp_path, caplog, game, seed, world) for world in (0, 1)
    ]
    assert len(one) > 10_000
    assert one.split(", ") == other.split(", ")
