"""Notes and posts: who they name, what the history keeps of them, and what an export does."""

import gzip

import pytest

from bot.ui.markup import quote
from tests.samples import FANTASIA_TABLE

EXPORT, FILE = "gm> /mesa exportar", "cristales-rotos.cubilete"
IMPORT = f"channel> otro\ngm> /mesa importar {FILE}"


def exported(tmp_path):
    return gzip.decompress((tmp_path / "files" / FILE).read_bytes()).decode()


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Mira https://x.es/a_b_c?d=1&e=2.", "Mira <https://x.es/a_b_c?d=1&e=2>."),
        ("(en https://x.es/Faro_(torre))", "(en <https://x.es/Faro_(torre)>)"),
        ("*https://x.es/a* y ||https://x.es/b||", "*<https://x.es/a>* y ||<https://x.es/b>||"),
        ("[banco](https://x.es)", "\\[banco\\](<https://x.es>)"),
        ("https://discord.gg/x", "https:\u200b//discord.gg\u200b/x"),
    ],
)
def test_a_link_stays_a_link_unless_it_is_masked_or_an_invite(typed, sent):
    assert quote(typed) == [f"> {sent}"]


@pytest.mark.parametrize("command", ["/decir", "/nota crear"])
async def test_a_link_in_a_post_or_a_note_can_be_followed(console, command):
    shown = await console.play(f"{FANTASIA_TABLE}ana> {command} El mapa: https://x.es/el_mapa")
    assert "> El mapa: <https://x.es/el_mapa>" in shown


async def test_a_note_names_who_showed_it_to_all(console):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear El pozo para:Zeldarina")
    await console.play("ana> /nota ver\nana> {Leer: El pozo}\nana> [Mostrar a todos]")
    title = console.discord.seen_by("bea")[-1].text.split("\n")[0]
    assert title == "📝 **Nota** de gm · la muestra ana"
    assert "la muestra" not in await console.play("gm> /nota crear El mar\ngm> [Mostrar a todos]")


async def test_a_second_character_in_a_scene_is_listed(console):
    await console.play(
        f"""{FANTASIA_TABLE}ana> /ficha crear Celes fue1 agi1 sue1
ana> /escena entrar Zeldarina"""
    )
    assert "Zeldarina\nEdgar\nCeles" in await console.play("gm> /mesa ver")
    assert "Zeldarina | Edgar | Celes}" in await console.play("gm> /nota crear El pozo")


async def test_the_history_has_every_result_of_a_post(console):
    await console.play(f"{FANTASIA_TABLE}dice> 4 5 1 2 3\nana> /chequeo agi gd9; men gd7; 1d6")
    [line] = [
        x for x in (await console.play("bea> /historial")).split("\n") if x.startswith("🎲 **Z")
    ]
    assert "① ✅ Éxito · **10** contra GD 9" in line
    assert "② ❌ Fallo · **3** contra GD 7" in line
    assert line.endswith("③ 🎲 Resultado · **3**")


@pytest.mark.parametrize("line", ["/decir {} [[1d6]]", "/nota crear {} para:todos"])
async def test_the_history_has_the_start_of_a_long_text(console, line):
    await console.play(FANTASIA_TABLE + "dice> 3\n" * ("[[" in line))
    await console.play("ana> " + line.format("Abro la puerta " + "y miro " * 60))
    shown = await console.play("bea> /historial")
    assert "«Abro la puerta y miro y" in shown
    assert ("① 🎲 Resultado · **3**" in shown) == ("[[" in line)


@pytest.mark.random_dice
async def test_the_pages_of_the_history_lose_no_post_however_long(console):
    rolls = "[[agi gd9]] " * 10
    await console.play(FANTASIA_TABLE + "".join(f"ana> /decir Paso{n} {rolls}\n" for n in range(7)))
    shown = await console.play("bea> /historial\nbea> [Antes]\nbea> [Antes]")
    posts = [line for line in shown.split("\n") if line.startswith("💬")]
    assert [line.split("«")[1][:5] for line in posts] == [f"Paso{n}" for n in range(6, -1, -1)]
    assert all(line.count("contra GD 9") == 10 for line in posts)


async def test_a_deleted_note_is_in_no_export(console, tmp_path):
    await console.play(
        f"""{FANTASIA_TABLE}ana> /nota crear El pozo
ana> /nota crear Mi teléfono para:Edgar
ana> [Borrar]
{EXPORT}"""
    )
    assert "El pozo" in exported(tmp_path)
    assert "teléfono" not in exported(tmp_path)
    await console.play(IMPORT)
    assert "Una nota de ana se borró" in await console.play("gm> /historial")


async def test_a_note_whose_deletion_was_undone_is_exported(console, tmp_path):
    await console.play(f"{FANTASIA_TABLE}ana> /nota crear El pozo\nana> [Borrar]")
    await console.play(f"gm> /deshacer\ngm> [Deshacer]\n{EXPORT}")
    assert "El pozo" in exported(tmp_path)


@pytest.mark.parametrize("command", ["/ficha editar", "/ficha crear Celes fue1 agi1 sue1"])
async def test_a_portrait_takes_a_signed_link_of_discords(console, command):
    link = f"https://media.discordapp.net/attachments/{'1' * 19}/{'2' * 19}/{'retrato_' * 10}.png"
    signature = f"?ex=6790a1b2&is=678f5032&hm={'ab' * 32}&=&format=webp&quality=lossless&width=936"
    await console.play(f"{FANTASIA_TABLE}ana> {command} retrato: {link}{signature}&height=936")
    await console.play("ana> /decir Hola")
    assert f"'{link}'" in str(console.discord.requests[-1:])


@pytest.mark.random_dice
async def test_a_turn_that_moves_every_state_of_a_crowd_can_be_imported(console, tmp_path):
    await console.play(f"{FANTASIA_TABLE}gm> /pnj crear Rata pv50 x190")
    await console.play("gm> /combate iniciar a:Ratas")
    states = [f"estado +mal{letter} pv-1 por turno" for letter in "abcdefghijk"]
    for some in (states[:6], [*states[6:], "estado +sueño pierde el turno"]):
        await console.play(f"gm> /ajustar {', '.join(some)} a:Ratas")
    await console.play(f"gm> /combate siguiente\n{EXPORT}")
    assert exported(tmp_path).count('"felt":') > 2_000
    await console.play(IMPORT)
    assert "Rata" in await console.play("gm> /historial")
