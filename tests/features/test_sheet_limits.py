"""A sheet's limits hold however it gets there: a line, a file, «Aplicar» or an undo."""

import json

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE


@pytest.mark.parametrize(
    ("table", "line"),
    [
        (D6_TABLE, "N{} (rifle)"),
        (FANTASIA_TABLE, "habilidad: N{} ma+1"),
        (FANTASIA_TABLE, "N{} magia 1d pm1"),
    ],
)
async def test_no_list_takes_a_thirty_first(console, table, line):
    await console.play(f"{table}gm> /pnj crear Mula pv5")
    put = f"gm> /equipo poner {line} personaje:Mula"
    assert "⚠️" not in await console.play("\n".join(map(put.format, range(30))))
    assert "⚠️" in (refusal := await console.play(put.format(30)))
    assert "30" in refusal.partition("⚠️")[2]


async def test_experience_buys_no_dote_past_the_limit(console):
    await console.play(f"{D6_TABLE}gm> /ajustar xp +99 a:Bruno")
    await console.play("ana> /ficha editar dote: recio x38")
    assert "40" in (await console.play("ana> /mejorar dote evasion")).partition("⚠️")[2]


@pytest.mark.parametrize(
    ("field", "listed", "limit"),
    [
        ("dotes", [{"dote": "recio"}] * 41, "40"),
        ("objetos", [*map(str, range(31))], "30"),
        ("estados", [*"abcdefghijklm"], "12"),
    ],
)
async def test_a_file_brings_in_no_more(console, tmp_path, field, listed, limit):
    sheet = {"formato": "cubilete-ficha", "version": 1, "sistema": "d6", "nombre": "Zed"}
    (file := tmp_path / "zed.json").write_text(
        json.dumps(sheet | {"dado_de_vida": 3, field: listed})
    )
    await console.play(D6_TABLE)
    assert limit in (await console.play(f"zoe> /ficha importar archivo:{file}")).partition("⚠️")[2]


async def test_an_undo_brings_back_no_thirty_first_item(console):
    put = "ana> /equipo poner otro: cosa {}"
    await console.play(D6_TABLE + "\n".join(map(put.format, range(30))))
    await console.play(f"ana> /equipo quitar cosa 7\n{put.format(30)}")
    assert "30" in (await console.play("gm> /deshacer accion:cosa 7")).partition("⚠️")[2]


async def test_a_hold_leaves_no_thirteenth_condition(console):
    marks = [f"gm> /ajustar estado +raro{letter} a:Elena" for letter in "abcdefghijkl"]
    await console.play(D6_TABLE + "\n".join(marks))
    await console.play("dice> 1 6\nana> /atacar derribo objetivo:Elena")
    assert "12" in (await console.play("gm> [Aplicar]")).partition("⚠️")[2]
