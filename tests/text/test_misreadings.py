"""Lines that were once read as something else, and what each must come to."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

D6 = D6_TABLE + "ana> /equipo poner pistola\ngm> /pnj crear Goblin pv20 def5\n"
FANTASIA = FANTASIA_TABLE + "ana> /equipo poner Espada 2d\ngm> /pnj crear Goblin pv20\n"


@pytest.mark.parametrize(
    ("table", "lines", "told"),
    [
        # Bruno has FIS 2, SOC 0, COM 3 and 12 PV.
        (D6, "dice> 1; /atacar pistola def 5 desde el segundo piso", "**8** contra DEF 5"),
        (
            D6,
            "dice> 4; /tirar soc ret recuerdo el combate de ayer",
            "«recuerdo el combate de ayer»",
        ),
        (D6, "dice> 1; /atacar pistola +2 de daño def 5", "**8** contra DEF 5 · 5 de daño"),
        (D6, "dice> 1; /atacar ligera contra fortaleza objetivo:Elena", "contra Fortaleza 2"),
        (D6, "dice> 1; /atacar patada", "Bruno · desarmado"),
        (D6, "/atacar pistola mientras cubro a Elena", "[Con «a Elena»] [Es un comentario]"),
        (D6, "/atacar escopeta a Elena", "escopeta a Elena corta"),
        (D6, "/macro guardar bang tirada:pistola objetivo:Elena; dice> 1; /atacar bang", "→ Elena"),
        (D6, "/ajustar pv -3; dice> 1; /ajustar pv -(1d4-2)", "Bruno +0"),
        (D6, "dice> 3 4; /ajustar pv -2d6/2", "Bruno −3"),
        (D6, "/ajustar pv =3; /ficha editar fis=0", "→ **1/"),
        (D6, "/equipo poner navaja, ganzúas", "➕ navaja\n➕ ganzúas"),
        (D6, "gm> /pedir percepción dif 6", "Con «men»"),
        (D6, "gm> /area molotov a:Bruno", "con un explosivo (bomba"),
        (D6, "gm> /ajustar pv -4 a:Goblin; gm> /pnj crear Goblin x2", "PV 20/20 · DEF 5"),
        (D6, "/regla pistas", "**Atributos**"),
        (D6, "gm> /pnj crear D'Arcy pv5; gm> /ajustar pv -1 a:D’Arcy", "PV 4/5"),
        (D6, "gm> /pnj crear Cid pv5 equipo: chaleco antibalas", "chaleco antibalas"),
        # Zeldarina has FUE 1, AGI 1, MEN 0 and Suerte 3.
        (FANTASIA, "dice> 1 1; /chequeo ataque mágico gd9", "MA +0"),
        (FANTASIA, "dice> 1 1 1 1; /atacar espada +2 de daño", "**3** · 5 de daño"),
        (FANTASIA, "dice> 1 1 1 1 1; /atacar espada +1d", "**3** · 4 de daño"),
        (FANTASIA, "/macro guardar ojo tirada:men sue:1; dice> 1 1; /chequeo ojo sue:0", "3/3"),
        (
            FANTASIA,
            "/macro guardar espada tirada:fue gd7; dice> 1 1 1 1; /atacar espada",
            "de daño",
        ),
        (FANTASIA, "/equipo poner magia Cura 2d pm2", "cura 2d"),
        (FANTASIA, "/equipo poner Espada at+1", "**(cuerpo a cuerpo 2d, AT +1)**"),
        (FANTASIA, "/equipo poner habilidad: Morfeo pm4", "➕ Morfeo (4 PM)"),
        (FANTASIA, "/equipo poner Piedra pv+10", "empieza la línea por «puesto:»"),
        (FANTASIA, "/equipo poner Coraza de+3; /equipo poner Cota de+1", "DE 11 → **9**"),
        (
            FANTASIA,
            "/ficha editar notas: agente #7. Su nombre: Garnet; /ficha ver; [Notas]",
            "7. Su nombre",
        ),
        (FANTASIA, "/ficha crear Mary Sue", "paso 1"),
        (FANTASIA, "/regla morir", "**PV y PM**"),
        (FANTASIA, "/equipo poner Fulgor magia 4d pm1; ?/atacar fulgor", "Daño: 4d"),
        (
            FANTASIA,
            "/ficha crear Kupo; [Siguiente]; [Tribu]; (Nombre: Moguri | Modificadores: agi+1); "
            "[Tribu]; (Nombre: Mogri)",
            "tribu: Mogri agi+1",
        ),
        (
            FANTASIA,
            "/ficha crear Kupo; [Siguiente]; [Tribu]; (Nombre: Elfo | Modificadores: ninguno)",
            "tribu: Elfo||",
        ),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
async def test_a_line_comes_to_what_it_says(console, table, lines, told):
    await console.play(f"{table}ana> /ficha ver")
    for line in lines.split("; "):
        shown = await console.play(line)
    assert told in shown


@pytest.mark.parametrize(
    ("asker", "told", "untold"),
    [
        # 1d + 7 against DEF 5 takes 3 to 8 PV, and two faces in six take 7.
        (
            "gm",
            ["**100 %** de éxito", "fallos: **5,5**", "Goblin en 0 PV: **33,3 %**"],
            "No conoces",
        ),
        ("ana", ["Promedio: **10,5**", "No conoces"], "0 PV"),
    ],
)
async def test_the_odds_of_an_attack_tell_only_what_the_asker_may_know(
    console, asker, told, untold
):
    await console.play(D6 + "gm> /ajustar pv =7 a:Goblin\ndice> 1\ngm> /tirar fis como:Goblin")
    shown = await console.play(f"{asker}> /probabilidad pistola objetivo:Goblin como:Bruno")
    assert [each for each in told if each not in shown] == []
    assert untold not in shown
