"""`/sistema`: a GM writes her table's rules by line, by form, in a text box and in a file."""

import codecs

import pytest

from bot.games.own.system.texts import write_text
from bot.ui.steps import StartingPoint
from bot.ui.words import say_plain
from tests.properties.playing import table_of

FOUNDING = "gm> /mesa crear propio nombre:Mareas"
RULES = [
    "atributo Maña (MAÑ) de 0 a 5",
    "reserva Vida = 6 + Maña",
    "tirada 2d6 + $",
    "resultado 10 o más: Éxito",
    "resultado de 7 a 9: Éxito parcial",
]
TEXT = "\n".join(RULES)


async def rules_of(console):
    return write_text((await table_of(console)).rules.lines).splitlines()


def in_box(text):
    return "gm> (Una regla: {})".format(text.replace("\n", "\\n"))


@pytest.fixture
async def mareas(console):
    await console.play(f"{FOUNDING}\ngm> /sistema poner {'; '.join(RULES)}")
    await console.play("ana> /ficha crear Mara maña3")
    return console


@pytest.mark.parametrize("start", StartingPoint)
@pytest.mark.random_dice
async def test_a_starting_point_is_ready_to_roll_with_its_scores_or_with_hers(console, start):
    label = say_plain("step-start", start=start.value)
    await console.play(f"{FOUNDING}\ngm> [{label}]")
    attribute = (await table_of(console)).rules.lines[0]
    await console.play(f"ana> /ficha crear Mara {attribute.name}={attribute.high}")
    assert "⚠" not in await console.play(f"ana> /tirar {attribute.name}")

    await console.play(f"channel> otro\n{FOUNDING}\ngm> [Mis atributos]")
    dice = say_plain(f"rules-dice.{start}")
    shown = await console.play(f"gm> (Atributos: Sal y Viento | Cómo se tira: {dice})")
    assert f"atributo Viento de {attribute.low} a {attribute.high}" in shown
    await console.play(f"ana> /ficha crear Mara sal={attribute.high}")
    assert "⚠" not in await console.play("ana> /tirar sal")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("\n", "\r").encode("windows-1252"),
        TEXT.encode("utf-16"),
        "\n".join(f"•\t{line} " for line in RULES).encode("windows-1252"),
        "\n".join(f"{number}. {line}" for number, line in enumerate(RULES, 1)).encode(),
    ],
    ids=["utf-8", "bom", "windows", "utf-16", "bullets", "numbered"],
)
async def test_a_file_is_read_however_it_was_saved(console, tmp_path, data):
    (tmp_path / "reglas.txt").write_bytes(data)
    await console.play(f"{FOUNDING}\ngm> /sistema importar {tmp_path / 'reglas.txt'}")
    assert await rules_of(console) == RULES


async def test_a_file_that_is_no_text_is_refused(mareas, tmp_path):
    (tmp_path / "reglas.docx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00")
    assert "no es de texto" in await mareas.play(f"gm> /sistema importar {tmp_path}/reglas.docx")


async def test_an_export_is_imported_whole_and_in_order(mareas):
    await mareas.play("ana> /sistema exportar\ngm> /sistema quitar todo\ngm> [Hacerlo]")
    assert await rules_of(mareas) == []
    await mareas.play("gm> /sistema importar mareas-reglas.txt")
    assert await rules_of(mareas) == RULES
    assert "Vida 9/9" in (await mareas.play("ana> /ficha ver")).replace("*", "")


@pytest.mark.parametrize(
    ("label", "kept"), [("Hacerlo", []), ("Hacerlo sin quitar ninguna", RULES)]
)
async def test_a_file_that_lacks_some_rules_waits_for_a_tap(mareas, tmp_path, label, kept):
    (tmp_path / "otras.txt").write_text("atributo Sal de 0 a 3")
    assert "Quitar 5" in await mareas.play(f"gm> /sistema importar {tmp_path}/otras.txt")
    assert await rules_of(mareas) == RULES
    await mareas.play(f"gm> [{label}]")
    assert await rules_of(mareas) == [*kept, "atributo Sal de 0 a 3"]
    await mareas.play("gm> /deshacer\ngm> [Deshacer]")
    assert await rules_of(mareas) == RULES


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("atributo Sal de 3 a", "No entiendo «"),
        ("atributo Sal de 5 a 3", "de menor a mayor"),
        ("valor Uno = Sal + 1", "Ninguna regla define «sal»"),
        ("valor Eco = Eco + 1", "depende de sí mismo"),
        ("valor Mitad = 10 / Maña", "cero"),
        ("atributo kh de 0 a 3", "no sirve de nombre"),
        ("habilidad Nadar de 0 a 4", "La línea 1 ya dice otra cosa"),
        ("salud Maña", "no es una reserva"),
    ],
)
async def test_a_bad_line_is_named_and_nothing_changes(mareas, line, cause):
    await mareas.play("gm> /sistema poner +\ngm> [Escribir varias]")
    shown = await mareas.play(in_box(f"habilidad Nadar de 0 a 3\n\n{line}"))
    assert f"Línea 3, «{line}»" in shown
    assert cause in shown
    assert await rules_of(mareas) == RULES
    assert line in await mareas.play(f"gm> [{say_plain('draft-reopen')}]")


async def test_a_rule_is_removed_with_those_that_need_it(mareas):
    assert "- reserva Vida = 6 + Maña" in await mareas.play("gm> /sistema quitar maña")
    await mareas.play("gm> [Hacerlo]")
    assert await rules_of(mareas) == RULES[2:]


async def test_a_change_that_breaks_another_rule_names_it(mareas):
    await mareas.play("gm> /sistema poner salud Vida")
    shown = await mareas.play("gm> /sistema poner valor Vida = 3")
    assert "Dejaría de funcionar la regla «salud Vida»" in shown


async def test_a_change_that_costs_a_sheet_points_waits_for_a_tap(mareas):
    assert "Alguna ficha pierde" in await mareas.play("gm> /sistema poner reserva Vida = 2")
    assert await rules_of(mareas) == RULES


async def test_a_proposal_is_for_the_rules_that_it_was_shown_with(mareas):
    await mareas.play("gm> /sistema quitar todo\ngm> /sistema poner atributo Sal de 0 a 3")
    assert "cambiaron mientras tanto" in await mareas.play("gm> [Hacerlo]")
    assert "caducó" in await mareas.play("gm> /sistema quitar todo\nrestart>\ngm> [Hacerlo]")
    assert len(await rules_of(mareas)) == 6


async def test_the_text_box_reorders_the_rules(mareas):
    await mareas.play("gm> /sistema ver\ngm> [Editar]")
    assert "en otro orden" in await mareas.play(in_box("\n".join(reversed(RULES))))
    assert await rules_of(mareas) == RULES[::-1]


async def test_each_rule_comes_back_unchanged_from_its_form(mareas):
    more = [
        "puntos de atributo 6",
        "modificador -1, 0 desde 2, +1 desde 4",
        "valor Guardia (GUA) = 7 + MAÑ",
        "reserva Estrés de 1 a 9, empieza en 0",
        "tirada ventaja: 3d6kh2 + $",
        "dificultad Dura = $ - 2",
        "natural doble 6 al atacar en ventaja: Crítico, éxito",
        "iniciativa 1d6 + Maña",
        "salud Vida",
        "defensa Guardia",
    ]
    await mareas.play(f"gm> /sistema poner {'; '.join(more)}")
    for line in RULES + more:
        await mareas.play(f"gm> /sistema ver\ngm> {{Editar una regla: {line}}}")
        assert "Ya estaba así" in await mareas.play("gm> [Guardar]"), line


async def test_the_most_rules_fit_in_cards_and_one_more_is_refused(console, tmp_path):
    lines = [f"resultado {number}: {'Muy largo ' * 5}y más" for number in range(200)]
    (tmp_path / "muchas.txt").write_text("\n".join(lines), encoding="utf-8")
    await console.play(f"{FOUNDING}\ngm> /sistema importar {tmp_path}/muchas.txt")
    shown = await console.play("gm> /sistema ver" + "\ngm> [Siguiente]" * 7)
    assert lines[-1] in shown
    assert "hasta 200 reglas" in await console.play("gm> /sistema poner tirada 1d6")
    assert "de una en una" in await console.play("gm> [Editar]")
    assert "y 188 más" in await console.play("gm> /sistema quitar todo")


async def test_rules_and_their_undo_outlast_an_export_and_their_author(mareas):
    await mareas.play("gm> /sistema poner tirada 3d6 + $\ngm> /mesa exportar")
    await mareas.play("channel> copia\neva> /mesa importar mareas.cubilete")
    await mareas.play("gm> /datos borrar\ngm> [Borrar mis datos]")
    assert "tirada 3d6 + $" in await mareas.play("eva> /sistema ver")
    await mareas.play("eva> /deshacer\neva> [Deshacer]")
    assert "tirada 2d6 + $" in await mareas.play("eva> /sistema ver")
