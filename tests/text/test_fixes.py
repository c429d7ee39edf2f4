"""Every fix that is offered succeeds when pressed, and keeps the line's comment and options."""

from random import Random

import pytest

from bot.demo.posts import nested
from tests.properties.playing import seed_dice
from tests.samples import D6_TABLE, FANTASIA_TABLE

TABLES = {
    "d6": D6_TABLE + "ana> /equipo poner escopeta\ngm> /ajustar xp +99 a:Bruno\n",
    "fantasia": FANTASIA_TABLE + "ana> /equipo poner Espada 2d\n",
}
LINES = {
    "d6": """tirar fis atl dif 7; tirar 3d-medio men 6; tirar 2d6 + 3 >= 9; tirar 4d6kh3
        atacar escopeta corta; atacar disparo; pedir percepción dif 6; comprar pan dif 4
        ajustar pv -3; ajustar estado +mal fis-1 2 turnos; equipo poner Katana arma mediana
        area granada; ficha editar dote: salvacion voluntad; probabilidad fis atl dif 7""",
    "fantasia": """chequeo agi gd9 sue:1; chequeo fuerza difícil; tirar 2d+1 daño; atacar espada +1
        atacar magia 2d pm1; equipo poner Anillo ma+1; equipo poner Poción x2 efecto: pv +2d
        equipo poner Piro magia 2d pm3; ajustar pm -1d; ficha editar tribu: Elfa agi+1""",
}
WHOSE = {"tirar": "como", "chequeo": "como", "atacar": "como", "comprar": "como", "area": "a"}
WHOSE |= {"pedir": "a", "ajustar": "a", "probabilidad": "como"}


def garbled(line, random):
    """With a word or a letter dropped, doubled, swapped or set apart."""
    parts = line.split() if random.random() < 0.5 else [*line]
    joint, at = " " * (len(parts) < len(line)), random.randrange(len(parts))
    parts[at : at + 2] = random.choice(
        [
            parts[at + 1 : at + 2],
            parts[at : at + 2][::-1],
            [parts[at], " ", *parts[at + 1 : at + 2]],
        ]
    )
    return joint.join(parts).strip() or line


@pytest.mark.random_dice
@pytest.mark.parametrize("game", TABLES)
async def test_a_fix_that_is_offered_works_and_loses_nothing(console, game):
    await console.play(TABLES[game])
    random, pressed, who = Random(game), 0, "Bruno" if game == "d6" else "Zeldarina"
    for typed in LINES[game].replace("\n", ";").split(";") * 8:
        words = typed.split()
        size = 1 + (words[0] in ("equipo", "ficha"))
        command, line = " ".join(words[:size]), garbled(" ".join(words[size:]), random)
        seed_dice(console, random)
        whole = f"gm> /{command} {line} # ojalá {WHOSE.get(command, 'personaje')}:{who}"
        shown = await console.play(whole)
        post = console.discord.posts()[-1]
        fixes = [c for c in nested(post.components) if c.get("custom_id", "").startswith("retry")]
        if fixes and "⚠️" in shown:
            await console.discord.press("gm", post, random.choice(fixes))
            shown, pressed = await console.play("#"), pressed + 1
            assert "🔒 >" not in shown and "🔒 ⚠️" not in shown, whole  # noqa: PT018
            assert who in shown, whole
            assert "ojalá" in shown or command == "probabilidad", whole
    assert pressed > 15
