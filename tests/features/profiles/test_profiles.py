"""A profile's line, and what waits for the GM's approval."""

import json

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

OWN_TABLE = """
gm> /mesa crear propio nombre:Mareas
gm> /sistema poner atributo Edad de 1 a 99; habilidad Historia de 0 a 3; tirada 1d20 + $
ana> /ficha crear Mara edad30 historia2
"""


async def exported(console):
    await console.play("ana> /ficha exportar")
    return json.loads(console.discord.seen_by("ana")[-1].files[0].data)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("APODO:la roja,edad:40,descripcion:alta", {"apodo": "la roja", "edad": "40"}),
        ("apodo Zel edad 34", {"apodo": "Zel", "edad": "34"}),
        ("edad: más de 30", {"edad": "más de 30", "valores_fijos": {}}),
        ("edad: 16 años ausente", {"edad": "16 años", "ausente": True}),
        ("descripción: alta notas: espía", {"descripcion": "alta", "notas": "espía"}),
        ("historia: huyó, y está ausente", {"historia": "huyó, y está ausente", "ausente": False}),
        ("historia: «su nota: adiós» edad: 3", {"historia": "su nota: adiós", "notas": ""}),
        ("historia: uno ¶ dos", {"historia": "uno\ndos"}),
        (f"descripción: {'a ' * 499}aa", {"descripcion": f"{'a ' * 499}aa"}),
    ],
    ids=range(9),
)
async def test_each_text_ends_at_the_next_key(console, line, fields):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha editar {line}")
    assert (await exported(console)).items() >= fields.items()


async def test_only_a_profile_may_make_a_line_long(console):
    await console.play(FANTASIA_TABLE)
    assert "hasta 1000" in await console.play(f"ana> /ficha editar descripción: {'a' * 1001}")
    assert "es 300" in await console.play(f"ana> /ficha editar historia: a notas: {'a' * 300}")


async def test_a_tables_own_score_keeps_its_name(console):
    await console.play(f"{OWN_TABLE}ana> /ficha editar historia=3 edad: 31")
    await console.play("ana> /ficha editar historia: vino del mar")
    sheet = await exported(console)
    assert sheet["atributos"] == {"Edad": 31, "Historia": 3}
    assert (sheet["edad"], sheet["historia"]) == ("", "vino del mar")


async def test_no_undo_gives_two_characters_one_nickname(console):
    shown = await console.play(
        f"""{FANTASIA_TABLE}
ana> /ficha editar apodo: Chispa
ana> /ficha editar apodo: Fuego
bea> /ficha editar apodo: Chispa
gm> /deshacer fuego"""
    )
    assert "«Chispa» ya es el apodo de Edgar" in shown


async def test_a_hidden_npcs_nickname_is_free_for_a_player(console):
    await console.play(f"{FANTASIA_TABLE}gm> /pnj crear Kefka apodo: Sombra")
    assert "Su apodo es **Sombra**" in await console.play("ana> /ficha editar apodo: Sombra")


async def test_a_long_profile_travels_with_its_campaign_and_goes_with_an_erasure(console):
    history = "zzuno¶" + "a " * 900
    await console.play(
        f"""{OWN_TABLE}
ana> /ficha editar apodo: zzdos historia: {history}
gm> /mesa exportar
channel> otro
gm> /mesa importar archivo:mareas.cubilete"""
    )
    assert "> zzuno\n" in await console.play("gm> /perfil zzdos")
    await console.play("ana> /datos borrar\nana> [Borrar mis datos]")
    assert "zz" not in await console.play("gm> /perfil Mara\ngm> /historial")


async def test_a_change_is_approved_on_the_sheet_as_it_has_become(console):
    await console.play(
        f"""{OWN_TABLE}
gm> /mesa ajustes aprobación sí
ana> /ficha editar historia=3
ana> /ficha editar edad=40
ana> /ficha editar edad=50
ana> /ficha editar apodo: Sal
gm> [Aprobar]"""
    )
    assert "no apliqué nada" in await console.play("gm> [Aprobar]")
    await console.play("gm> [Rechazar]\ngm> [Aprobar]")
    sheet = await exported(console)
    assert (sheet["atributos"], sheet["apodo"]) == ({"Edad": 50, "Historia": 3}, "Sal")


async def test_a_file_waits_too(console):
    await console.play(f"{OWN_TABLE}ana> /ficha exportar\nana> /ficha editar edad=40 nombre: Sal")
    await console.play("gm> /mesa ajustes aprobación sí")
    assert "Falta aprobar" in await console.play("ana> /ficha importar mara.json personaje:Sal")
    assert "Falta aprobar" in await console.play("bea> /ficha importar mara.json")
    assert "Mara" not in await console.play("bea> /perfil")
    assert "todavía espera" in await console.play("bea> /ficha ver")
    assert "Crear mi personaje" in await console.play("carlos> /ficha ver")


async def test_the_gm_alone_is_told_of_a_secret_thing_that_waits(console):
    await console.play(f"{D6_TABLE}gm> /mesa ajustes aprobación sí")
    shown = await console.play("ana> /equipo poner escopeta secreto:sí")
    assert "Falta aprobar" in shown.partition("(en @gm)")[2]
    assert "escopeta" not in str(console.discord.seen_by("bea"))


@pytest.mark.parametrize(
    ("answer", "fields"),
    [
        ("Es parte del texto", {"historia": "Nació en el sur. Su edad: un misterio"}),
        ("Es otro dato", {"historia": "Nació en el sur. Su", "edad": "un misterio"}),
    ],
)
async def test_a_key_in_the_middle_of_a_sentence_is_asked_about(console, answer, fields):
    line = "historia: Nació en el sur. Su edad: un misterio apodo: Ari"
    assert "«edad:»" in await console.play(f"{FANTASIA_TABLE}ana> /ficha editar {line}")
    await console.play(f"ana> [{answer}]")
    assert (await exported(console)).items() >= (fields | {"apodo": "Ari"}).items()
