"""What a release stored and posted works in every later version."""

import hashlib
import re
from pathlib import Path

import pytest

from bot.demo.posts import Post, nested
from bot.store.database import open_database
from tests.properties.playing import table_of, use
from tests.released.releases import only
from tests.store.audit import all_rows, audit_recap, stored_tables

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NO_FIGURES = re.compile(r"<#\d+>|empieza en 0, por su SUE; el 1|d%: de 1 a 100")
# A new sheet's card had lines such as `DEF = 3 + FIS 2 + COM 3`, which are now behind a tap.
FORMULAS = re.compile(r"^\w+ = .*\n", re.MULTILINE)


def test_no_frozen_file_has_changed():
    sums = dict(line.split("  ")[::-1] for line in (HERE / "SHA256SUMS").read_text().splitlines())
    folders = ["released/*.*", "store/fixtures", "features/*/fixtures", "features/*/files"]
    frozen = [path for each in folders for path in (ROOT / "tests").glob(f"{each}/*")]
    assert {path.relative_to(ROOT).as_posix() for path in frozen} == {
        name for name in sums if name.startswith("tests/")
    }
    assert {name: hashlib.sha256((ROOT / name).read_bytes()).hexdigest() for name in sums} == sums


def figures(history):
    """The numbers of each action, in any order and whatever the words around them."""
    actions = re.split(r"\n\*\d{4}-.*\n", NO_FIGURES.sub("", history))[1:]
    return [sorted(re.findall(r"\d+", action)) for action in actions]


def figures_then(release, reader):
    """The figures of a history as it was released, less the one total that is now left out.

    0.2.0 hid each total from its own first secret change. The table's one setting hides them all
    from the earliest, so bea no longer reads a count of Bruno's from between the two.
    """
    then = FORMULAS.sub("", release.histories[reader])
    return figures(then.replace("Petaca ×2", "") if reader == "casa bea" else then)


async def history(console, channel, name):
    await console.play(f"channel> {channel}\n{name}> /historial\n{name}> [Markdown]")
    return figures(console.discord.posts()[-1].files[0].data.decode())


async def test_everyone_reads_the_history_that_they_read_then(release, upgraded):
    for reader, then in release.histories.items():
        assert await history(upgraded, *reader.split()) == figures_then(release, reader)
        assert len(figures(then)) > 20


async def test_a_recap_finds_all_that_was_played_then(release, upgraded):
    for table in await stored_tables(upgraded.database):
        await audit_recap(upgraded.database, table)


@pytest.mark.parametrize("channel", ["casa", "cristales"])
async def test_an_exported_campaign_comes_in_with_the_same_history(release, upgraded, channel):
    await upgraded.play(f"channel> nueva\ngm> /mesa importar {channel}.cubilete")
    for name in ("gm", "bea"):
        *same, _ = await history(upgraded, "nueva", name)
        assert same == figures_then(release, f"{channel} {name}")


async def test_the_d6_cards_that_were_open_play_on(release, upgraded):
    play = upgraded.play
    await play("channel> casa")
    # Elena has MEN 2, OCU 3, CON 3 and one Afortunado; Bruno, MEN 1 and SUB 1.
    assert "Éxito · **11** contra Dif. 9" in await play("dice> 6\nbea> [Afortunado]")
    assert "Sectario 2 · herido" in await play("gm> [Aplicar]")
    assert "Elena: **8**" in await play("dice> 2\nbea> [Tirar]")
    assert "Íñigo ya tiró" in await play("dice> 1 2 3\ncarlos> [Tirar]")
    assert "Bruno: **6** · ❌" in await play("ana> [toma 3]")
    # In 0.2.0 he has drunk from a flask, which takes 1 from his Reflejos.
    save = {"0.1.0": 8, "0.2.0": 7}[release.version]
    assert f"Bruno: **{save}** · ✅ se salva" in await play("dice> 6\nana> [Tirar] 2")
    assert "Bruno" in await play("gm> [Publicar]")
    assert "Ronda 1 · turno de" in await play("gm> [Siguiente]")
    assert "Éxito · **10** contra Dif. 7" in await play("dice> 5\nana> /tirar trepar")


async def test_the_fantasia_cards_that_were_open_play_on(release, upgraded):
    play = upgraded.play
    await play("channel> cristales")
    assert "Fallo · **16** contra GD 30" in await play("dice> 6\nana> [Añadir un dado]")
    assert "12 de daño" in await play("dice> 6\ngm> /suerte premiar Terra\ndani> [más de daño]")
    # In 0.2.0 he has rested since he was last hit.
    health = {"0.1.0": "malherido", "0.2.0": "herido"}[release.version]
    assert f"Mago · {health}" in await play("gm> [Aplicar]")
    # The request was marked impossible, so a natural 2 is only its total. In 0.2.0 he is blessed.
    total = {"0.1.0": 2, "0.2.0": 3}[release.version]
    assert f"Sabin: **{total}** · ❌ Fallo\n" in await play("dice> 1 1\ncarlos> [Tirar]")
    assert "Empate" in await play("gm> [Sumar el nivel]")


@only("0.1.0")
async def test_its_rolls_are_corrected_and_its_attacks_say_that_they_cannot_be(upgraded):
    await upgraded.play("channel> casa")
    assert "versión anterior" in await upgraded.play("gm> /corregir +1 accion:de daño →")
    shown = await upgraded.play("dice> 6\nbea> [Afortunado]\ngm> /corregir dif 30")
    assert "**11** contra Dif. 30" in shown


async def test_its_fight_keeps_one_board(upgraded):
    await upgraded.play("channel> casa\ngm> /combate siguiente")
    boards = [p for p in upgraded.discord.posts() if p.channel == "casa" and "'turn:" in str(p)]
    assert len(boards) == 1


# The rows are the same on both databases, so one campaign is enough to try PostgreSQL's queries.
@pytest.mark.parametrize(
    ("upgraded_url", "channel"),
    [("sqlite", "casa"), ("sqlite", "cristales"), ("postgres", "cristales")],
    indirect=["upgraded_url"],
)
async def test_all_that_it_played_can_be_undone(upgraded, channel):
    await upgraded.play(f"channel> {channel}")
    while "No encuentro" not in (asked := await upgraded.play("gm> /deshacer")):
        shown = await upgraded.play("gm> [Deshacer]")
        while "Deshaz primero" in shown:
            shown = await upgraded.play("gm> [Deshacer eso]")
        assert "↩️" in shown, asked
    assert not (await table_of(upgraded, channel)).characters


async def test_its_database_is_migrated_alike_on_postgresql(release, tmp_path, postgres_url):
    await release.load_into(postgres_url)
    async with (
        open_database(release.copy_to(tmp_path)) as sqlite,
        open_database(postgres_url) as postgres,
    ):
        assert await all_rows(postgres) == await all_rows(sqlite)


# Those that it posts only on a card of many pages, or where it may not post.
RARE_IN_BOTH = """
data:1 luck:1 macros:1 npcs:1 order:0 pending:1 perils:menor:0:1 sheets:1 table:1
publish:{entry} trace:{undo}
"""
RARE_BUTTONS = {"0.1.0": RARE_IN_BOTH, "0.2.0": RARE_IN_BOTH + "notes:0:llave scene:1"}
CONTROLS = {"0.1.0": 186, "0.2.0": 579}


async def test_every_button_that_it_posted_is_still_answered(release, upgraded):
    messages = release.messages
    controls = [(p, c) for p in messages for c in nested(p.components) if "custom_id" in c]
    ids = {c["custom_id"].partition(":")[0]: c["custom_id"].split(":")[-1] for _, c in controls}
    for number, rare in enumerate(RARE_BUTTONS[release.version].split(), 1):
        custom_id = rare.format(entry=ids["repeat"], undo=ids["redo"])
        button = {"type": 2, "style": 2, "label": "…", "custom_id": custom_id}
        row = {"type": 1, "components": [button]}
        post = Post(messages[-1].id + number, "casa", "gm", True, "…", [row])
        upgraded.discord.put_back(post)
        controls.append((post, button))

    for post, control in sorted(controls, key=lambda each: each[1]["custom_id"] == "erase:1"):
        upgraded.discord.put_back(post)
        shown = await use(upgraded, post.only_for or "gm", post, control)
        assert "ya no sirve" not in shown, control
    assert len(controls) == CONTROLS[release.version]


async def test_a_new_roll_spends_the_luck_that_was_left(upgraded):
    shown = await upgraded.play("channel> cristales\ndice> 2 4 6\nana> /tirar 3d-medio")
    assert "Resultado · **4**" in shown
    # Zeldarina has AGI 1, and four of her five points of Suerte.
    shown = await upgraded.play("dice> 1 2 3 4\nana> /chequeo AGI GD9 sue:2")
    assert "Éxito · **11** contra GD 9" in shown
    assert "Suerte 2/5" in shown


@only("0.2.0")
async def test_its_scenes_states_and_loot_play_on(upgraded):
    play = upgraded.play
    # Edgar has all his PV, and a poison that takes a die of them on each turn.
    assert "PV −4" in await play("channel> cristales/gruta\ndice> 4\ngm> [Siguiente]")
    await play("channel> cristales\nana> [Recoger Frasco]")
    assert "Frasco ígneo" in await play("ana> /ficha ver\nana> [Equipo]")


@only("0.2.0")
async def test_its_secrets_are_still_kept(upgraded):
    play = upgraded.play
    await play("channel> casa")
    assert "felpudo" in await play("bea> /nota ver")
    assert "felpudo" not in await play("carlos> /nota ver")
    assert "el altar" in await play("bea> /historial\nbea> [Markdown]")
    assert "el altar" not in await play("ana> /historial\nana> [Markdown]")
    assert "Talismán" in await play("ana> /ficha ver\nana> [Equipo]")
    assert "Talismán" not in await play("dice> 3\nana> /tirar voluntad")
    # Bruno is left with 53 of his 70 points of Cordura.
    await play("gm> /ajustar cordura -1 a:Bruno")
    public = upgraded.discord.seen_by("carlos")[-1].text
    assert "Bruno" in public
    assert "53" not in public
    assert "Cordura 53/70" in await play("ana> /ficha ver")
