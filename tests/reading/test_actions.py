"""The lines of attacks, uses, areas, horrors and corrections: read rightly, or asked about."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

# Bruno attacks with FIS 2 and COM 3.
D6 = f"""{D6_TABLE}
gm> /pnj crear Lobo x2 def5 pv30 ref3
gm> /escena entrar a:todos, lobos
ana> /equipo poner pistola
ana> /equipo poner 4 dinamitas
gm> /biblioteca guardar horror Cosa oculta 2d+1
gm> /biblioteca guardar horror "Dios menor" 3d
"""
# Zeldarina has FUE 1 and MEN 0. A wolf's DE and DM are 7.
FANTASIA = f"""{FANTASIA_TABLE}
gm> /pnj crear Lobo x2 pv30
gm> /pnj crear Fuego fatuo pv30
gm> /escena entrar a:todos, lobos, Fuego fatuo
ana> /equipo poner Espada de hielo 3d
ana> /equipo poner Espada 2d
ana> /equipo poner Fuego magia 1d pm1
ana> /equipo poner 3 Pociones efecto: pv +2
"""
RATS = f"""{FANTASIA}
gm> /pnj crear 3 ratas gigantes pv6
gm> /pnj crear Rey Rata 30 pv
gm> /escena entrar a:las ratas, Rey Rata
"""
BOW = f"""{FANTASIA}
ana> /equipo poner Arco 2d
ana> /equipo poner Espada
"""
TABLES = {"d6": D6, "fantasia": FANTASIA, "rats": RATS, "bow": BOW}
SHOT = "dice> 3; ana> /atacar pistola objetivo:Lobo 1"
CHECK = "dice> 3; ana> /tirar fis atl dif 7"
BLOW = "gm> /ajustar pv -1 a:Bruno"


async def played(console, table, lines):
    await console.play(TABLES[table])
    for line in lines.split("; "):
        shown = await console.play(line)
    return shown


@pytest.mark.parametrize(
    ("table", "lines", "expected"),
    [
        ("d6", "dice> 3; ana> /atacar lobo 1", "**10** contra DEF 5 · 5 de daño\nBruno → Lobo 1"),
        ("d6", "dice> 3; ana> /atacar le disparo con la pistola al lobo 2", "Lobo 2 · pistola"),
        ("d6", "dice> 3; ana> /atacar ataco con una patada def 8", "**8** contra DEF 8"),
        ("d6", "dice> 3 1; ana> /atacar dos dinamitas al lobo 1", "**8** de daño"),
        ("d6", "dice> 3; gm> /atacar patada def 3 como Lobo 2", "Lobo 2 · desarmado"),
        ("d6", "dice> 3 3; gm> /horror Cosa oculta", "Cosa oculta · **7**"),
        ("d6", "dice> 1 1 1; gm> /horror dios menor +2", "Dios menor · **5**"),
        ("d6", "dice> 3 3; gm> /horror menor a Bruno en secreto", "🔒 🕯️"),
        ("d6", "dice> 3 3; gm> /horror menor sale del pozo", "«sale del pozo»"),
        ("d6", f"{CHECK}; gm> /corregir no, era dif 9", "Fallo · **8** contra Dif. 9"),
        ("d6", f"{CHECK}; gm> /corregir men", "MEN +1 · ATL +3"),
        ("d6", f"{CHECK}; gm> /corregir Elena", "**2** contra Dif. 7\nElena"),
        ("d6", f"{SHOT}; gm> /corregir def 8 x2 al lobo 2", "contra DEF 8 · 4 de daño"),
        ("d6", f"{BLOW}; gm> /corregir -4 por la caída", "PV 13/17"),
        ("d6", f"{BLOW}; gm> /corregir era -2 a Elena", "Elena −2 · PV 2/4"),
        ("fantasia", "dice> 3 3 1 1; ana> /atacar espada a Edgar", "**7** contra DE 7 · 3 de daño"),
        ("fantasia", "dice> 3 3 1 1 1; ana> /atacar espada hielo lobo 2", "Espada de hielo"),
        ("fantasia", "dice> 3 3 1 1; ana> /atacar espada 2d+2 lobo 1", "· 5 de daño"),
        ("fantasia", "dice> 3 3 1 1; ana> /atacar espada +1 2d lobo 1", "**8** contra DE 7 · 3 de"),
        ("fantasia", "dice> 3 3 1 1; ana> /atacar le pego al lobo 1 con la espada", "→ Lobo 1"),
        ("d6", "dice> 3; ana> /atacar disparo al lobo 2 con la pistola", "Lobo 2 · pistola"),
        ("d6", "dice> 3; ana> /atacar pistola al segundo lobo", "Lobo 2 · pistola"),
        ("d6", "gm> /pedir que tire Elena men", "Falta Elena"),
        ("d6", "dice> 17; ana> /tirar un d20", "**17**"),
        ("d6", "ana> /ajustar dinamita -1", "×3"),
        ("fantasia", "dice> 4 4 2; ana> /atacar fuego al fuego fatuo", "→ Fuego fatuo · Fuego"),
        ("fantasia", "dice> 3 3 2 1 1; ana> /atacar espada 🍀", "**9**"),
        ("rats", "dice> 1 2; ana> /atacar con la espada a la rata 1", "→ ratas gigantes 1 ·"),
        ("rats", "dice> 1 2; ana> /atacar espada a rata gigante 2", "→ ratas gigantes 2 ·"),
        ("rats", "dice> 1 2; ana> /atacar lanzo fuego a las ratas", "2, ratas gigantes 3 ·"),
        ("rats", "dice> 1 2; ana> /atacar fuego a las ratas gigantes", "2, ratas gigantes 3 ·"),
        ("rats", "dice> 1 2; ana> /atacar espada al rey", "→ Rey Rata ·"),
        ("rats", "dice> 1 2; gm> /atacar garras 1d a Edgar como:rata 3", "gigantes 3 → Edgar"),
        ("rats", "ana> /atacar espada a la rata", "ratas gigantes 3, Rey Rata"),
        ("rats", "ana> /atacar espada objetivo:rata", "ratas gigantes 3, Rey Rata"),
        ("d6", "dice> 3; ana> /atacar le disparo al lobo 1 con la pistola", "Lobo 1 · pistola"),
        # A shotgun adds 1 at long range.
        ("d6", "dice> 3; ana> /atacar escopeta al lobo 1 de lejos", "**9** contra DEF 5"),
        ("d6", f"{CHECK}; gm> /corregir era dif 9 perdon", "**8** contra Dif. 9"),
        ("d6", f"{CHECK}; gm> /corregir me olvide del +1", "**9** contra Dif. 7"),
        ("d6", f"{SHOT}; gm> /corregir era para Elena", "Bruno → Elena"),
        ("d6", f"{SHOT}; gm> /corregir era a Elena no al lobo 1", "Bruno → Elena"),
        ("d6", "dice> 3; ana> /atacar pistola al lobo 1 y retrocedo", "«y retrocedo»"),
        ("d6", "dice> 9; ana> /tirar 1d20 - salto el foso", "«salto el foso»"),
        ("bow", "dice> 3 3 1 1; ana> /atacar le disparo al lobo 1 con el arco", "Lobo 1 · Arco"),
        ("bow", "ana> /equipo poner arco; dice> 3 3 1 1; /atacar le disparo al lobo 1", "· Arco"),
        ("fantasia", "ana> /usar una poción en Edgar", "Zeldarina → Edgar"),
    ],
)
async def test_a_plain_line_is_carried_out(console, table, lines, expected):
    assert expected in await played(console, table, lines)


@pytest.mark.parametrize(
    ("table", "lines", "button", "expected"),
    [
        (
            "d6",
            "ana> /atacar pistola mientras cubro a Elena; dice> 3",
            "Es un comentario",
            "Bruno · pistola",
        ),
        (
            "d6",
            "ana> /atacar pistola def 9 sin apuntar; dice> 3",
            "Es un comentario",
            "**10** contra",
        ),
        (
            "d6",
            "ana> /atacar pistola def 9 salgo corriendo; dice> 3",
            "Con «corriendo»",
            "**9** contra",
        ),
        (
            "d6",
            "ana> /atacar pistola def 9 restando dos; dice> 3",
            "Es un comentario",
            "**10** contra",
        ),
        ("d6", "ana> /atacar pistola una ráfaga de viento; dice> 3", "Es un comentario", "**10**"),
        ("d6", "ana> /atacar pistola al jefe; dice> 3", "A Lobo 1", "Bruno → Lobo 1"),
        ("d6", "ana> /atacar pistola def 9 que no lo vean; dice> 3", "Publicar", "**10** contra"),
        ("d6", "ana> /atacar pistloa lobo 1; dice> 3", "Es «pistola»", "Lobo 1 · pistola"),
        ("d6", "gm> /horror menor que no lo vean; dice> 3 3", "En secreto", "🔒 🕯️"),
        ("d6", "gm> /horror cosa ocluta; dice> 3 3", "Es «Cosa oculta»", "Cosa oculta · **7**"),
        ("d6", "gm> /horror menor al guardia; dice> 3 3", "A Bruno", "Bruno pierde **2**"),
        ("d6", f"{CHECK}; gm> /corregir 9", "Con «dif 9»", "**8** contra Dif. 9"),
        ("d6", f"{SHOT}; gm> /corregir +1 y cobertura", "Es un comentario", "**11** contra DEF 5"),
        (
            "fantasia",
            "ana> /atacar espada de hielp; dice> 3 3 1 1 1",
            "Es «Espada de hielo»",
            "4 de daño",
        ),
        ("bow", "ana> /atacar le disparo al lobo 1; dice> 3 3 1 1", "Con «Arco»", "Lobo 1 · Arco"),
        ("d6", "ana> /tirar 1d20 - espada; dice> 9", "Es un comentario", "**9**"),
        ("d6", "ana> /tirar fis dif nueve; dice> 3", "Es «9»", "**5** contra Dif. 9"),
        (
            "d6",
            "ana> /macro guardar espadazo tirada:1d8+3; ana> /tirar espadaso +1; dice> 5",
            "Es «espadazo»",
            "**9**",
        ),
        (
            "d6",
            "gm> /biblioteca guardar tabla Senda: nada;lobos; gm> /tirar senda en secreto; dice> 2",
            "Con «tabla»",
            "🔒",
        ),
        ("fantasia", "ana> /usar poción a edgr", "Es «Edgar»", "Zeldarina → Edgar"),
        ("fantasia", "ana> /usar poción de maná", "Es un comentario", "«de maná»"),
        ("fantasia", "ana> /atacar espada 2d +1 lobo 1; dice> 3 3 1 1", "Con «2d+1»", "4 de daño"),
        (
            "fantasia",
            "ana> /atacar espada de 9 palmos; dice> 3 3 1 1",
            "Es un comentario",
            "**7** · 3",
        ),
        ("fantasia", "ana> /equipo poner gil 300", "Con «x300»", "gil ×300"),
        ("fantasia", "ana> /equipo poner Diario secreto", "Publicar", "➕ Diario secreto"),
        ("fantasia", "ana> /macro guardar tajo tirada:espda al lobo 1", "Es «espada»", "espada al"),
        (
            "fantasia",
            "ana> /macro guardar tajo tirada:1d8; ana> /tirar 1d20 - tajo; dice> 9",
            "Es un comentario",
            "**9**",
        ),
        (
            "fantasia",
            "gm> /pnj crear Flan pv20 débil: fuego; gm> /ajustar pv -5 a Flan por el fuego",
            "Con «tipo: fuego»",
            "PV 10/20",
        ),
        (
            "d6",
            "ana> /atacar mientras cubro a Elena pistola; dice> 3",
            "Es un comentario",
            "Bruno · pistola",
        ),
        ("d6", "ana> /equipo poner Katana, arma mediana", "Es su tipo", "Katana (arma mediana)"),
        ("d6", "gm> /pedir men dif 7 a elna", "Es «Elena»", "Falta Elena"),
        ("d6", "gm> /ajustar pv -1 a elna", "Es «Elena»", "Elena −1"),
        ("fantasia", "ana> /usar poción x2", "Es un comentario", "×2"),
    ],
)
async def test_a_doubtful_line_is_asked_about_and_its_button_works(
    console, table, lines, button, expected
):
    lines, _, faces = lines.rpartition("; dice> ") if "; dice> " in lines else (lines, "", "")
    asked = await played(console, table, lines)
    assert asked.startswith("🔒")
    assert f"[{button}]" in asked
    if faces:
        await console.play(f"dice> {faces}")
    asker = lines.rpartition("; ")[2].partition(">")[0]
    assert expected in await console.play(f"{asker}> [{button}]")


async def test_a_player_is_told_nothing_of_the_librarys_horrors(console):
    await console.play(D6)
    for line in ("/horror cosa ocluta", "/probabilidad horror cosa ocluta"):
        shown = await console.play(f"ana> {line}")
        assert "⚠️" in shown
        assert "oculta" not in shown
