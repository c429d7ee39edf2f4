"""Notes that are titled, edited, kept open as quests, or whispered to the GM."""

import pytest

from tests.features.test_notes_and_posts import EXPORT, IMPORT, exported
from tests.samples import FANTASIA_TABLE


async def test_an_edit_reaches_the_readers_and_can_be_undone(console):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear En el pozo titulo:La llave para:Edgar")
    shown = await console.play("gm> [Editar]\ngm> (Texto: En el faro)")
    assert "(en @bea)" in shown
    assert "para Edgar · editada\n> **La llave**\n> En el faro" in shown
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "> En el pozo" in await console.play("bea> /nota ver llave\nbea> {Leer: La llave}")


async def test_words_that_were_edited_away_are_in_no_export(console, tmp_path):
    await console.play(
        f"""{FANTASIA_TABLE}ana> /nota crear Mi teléfono titulo:Mi calle
ana> [Editar]
ana> (Texto: Mi correo | Título: Mi ciudad)
ana> [Editar]
ana> (Texto: El pozo | Título: La llave)
ana> /nota crear Mi edad titulo:Mi nombre
ana> [Editar]
ana> (Texto: Mi firma)
ana> [Borrar]
{EXPORT}"""
    )
    assert "Mi " not in exported(tmp_path)
    assert "Mi " not in await console.play("ana> /datos exportar\nana> /historial\nana> [Markdown]")
    assert "- La llave" in await console.play(f"{IMPORT}\ngm> /nota ver")


async def test_an_undone_note_withdraws_its_title(console):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear Él miente titulo:El farero para:todos")
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "farero" not in await console.play("ana> /historial\nana> [Markdown]")
    assert not [each for each in console.discord.seen_by("ana") if "farero" in each.text]


async def test_a_quest_is_listed_until_the_gm_closes_it(console):
    await console.play(
        f"{FANTASIA_TABLE}gm> /nota crear Llueve para:todos\ngm> /nota crear + para:todos"
    )
    await console.play("gm> (Texto: Hállenlo | Título: El farero | Misión: Sí)")
    listed = await console.play("ana> /nota ver misiones")
    assert "El farero" in listed
    assert "Llueve" not in listed
    assert "Misión cerrada" not in await console.play("ana> [Cerrar misión]")
    assert "Misión cerrada" in await console.play("gm> [Cerrar misión]")
    assert "No conoces ninguna" in await console.play("ana> /nota ver misiones")


@pytest.mark.parametrize("readers", ["gm", "La Narradora", "Edgar, GM"])
async def test_the_gm_is_told_of_a_whisper_and_the_table_is_not(console, readers):
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"ana> /nota crear Robo la llave para:{readers}")
    assert "de parte de ana" in shown.partition("(en @gm)")[2]
    assert ("llave" in await console.play("bea> /nota ver")) == ("Edgar" in readers)
    assert "(en @gm)" in await console.play("ana> [Editar]\nana> (Texto: Robo el mapa)")


async def test_a_whisper_that_does_not_arrive_is_reported(console):
    await console.play(FANTASIA_TABLE)
    console.discord.close_direct_messages("gm")
    assert "No pude avisar a gm" in await console.play("ana> /nota crear Robo la llave para:gm")
