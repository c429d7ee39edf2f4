"""What a release stored and posted works in every later version."""

import hashlib
import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine
from sqlalchemy.ext.asyncio import create_async_engine

from bot.demo.posts import Post, nested
from bot.ops.settings import database_url
from bot.store.database import open_database
from mechanics.dice.source import FairDice, ScriptedDice
from tests.demo.strict import StrictConsole
from tests.properties.playing import table_of, use
from tests.store.audit import all_rows

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FIRST = HERE / "0.1.0"
MESSAGES = [
    Post(**each, ephemeral=each["only_for"] is not None)
    for each in json.loads((FIRST / "messages.json").read_text(encoding="utf-8"))
]
HISTORIES = json.loads((FIRST / "histories.json").read_text(encoding="utf-8"))
NO_FIGURES = re.compile(r"<#\d+>|empieza en 0, por su SUE; el 1|d%: de 1 a 100")


def test_no_frozen_file_has_changed():
    sums = dict(line.split("  ")[::-1] for line in (HERE / "SHA256SUMS").read_text().splitlines())
    folders = ["released/*.*", "store/fixtures", "features/*/fixtures", "features/*/files"]
    frozen = [path for each in folders for path in (ROOT / "tests").glob(f"{each}/*")]
    assert {path.relative_to(ROOT).as_posix() for path in frozen} == {
        name for name in sums if name.startswith("tests/")
    }
    assert {name: hashlib.sha256((ROOT / name).read_bytes()).hexdigest() for name in sums} == sums


@pytest.fixture
async def upgraded(tmp_path, caplog):
    """Today's bot on the release's database, with the release's messages still in the channels."""
    shutil.copytree(FIRST, tmp_path, dirs_exist_ok=True)
    url, dice = database_url("campaigns.db", tmp_path), ScriptedDice(then=FairDice())
    async with StrictConsole(url, dice, tmp_path, datetime.now(UTC), caplog=caplog) as console:
        for post in MESSAGES:
            console.discord.put_back(post)
        await console.play("#")
        yield console


def figures(history):
    """The numbers of each action, in any order and whatever the words around them."""
    actions = re.split(r"\n\*\d{4}-.*\n", NO_FIGURES.sub("", history))[1:]
    return [sorted(re.findall(r"\d+", action)) for action in actions]


async def history(console, channel, name):
    await console.play(f"channel> {channel}\n{name}> /historial\n{name}> [Markdown]")
    return figures(console.discord.posts()[-1].files[0].data.decode())


async def test_everyone_reads_the_history_that_they_read_then(upgraded):
    for reader, then in HISTORIES.items():
        assert await history(upgraded, *reader.split()) == figures(then)
        assert len(figures(then)) > 20


@pytest.mark.parametrize("channel", ["casa", "cristales"])
async def test_an_exported_campaign_comes_in_with_the_same_history(upgraded, channel):
    await upgraded.play(f"channel> nueva\ngm> /mesa importar {channel}.cubilete")
    for name in ("gm", "bea"):
        *same, _ = await history(upgraded, "nueva", name)
        assert same == figures(HISTORIES[f"{channel} {name}"])


async def test_the_d6_cards_that_were_open_play_on(upgraded):
    play = upgraded.play
    await play("channel> casa")
    # Elena has MEN 2, OCU 3, CON 3 and one Afortunado; Bruno, MEN 1 and SUB 1.
    assert "Éxito · **11** contra Dif. 9" in await play("dice> 6\nbea> [Afortunado]")
    assert "Sectario 2 · herido" in await play("gm> [Aplicar]")
    assert "Elena: **8**" in await play("dice> 2\nbea> [Tirar]")
    assert "Íñigo ya tiró" in await play("dice> 1 2 3\ncarlos> [Tirar]")
    assert "Bruno: **6** · ❌" in await play("ana> [toma 3]")
    assert "Bruno: **8** · ✅ se salva" in await play("dice> 6\nana> [Tirar] 2")
    assert "Bruno" in await play("gm> [Publicar]")
    assert "Ronda 1 · turno de" in await play("gm> [Siguiente]")
    assert "Éxito · **10** contra Dif. 7" in await play("dice> 5\nana> /tirar trepar")


async def test_the_fantasia_cards_that_were_open_play_on(upgraded):
    play = upgraded.play
    await play("channel> cristales")
    assert "Fallo · **16** contra GD 30" in await play("dice> 6\nana> [Añadir un dado]")
    assert "12 de daño" in await play("dice> 6\ngm> /suerte premiar Terra\ndani> [más de daño]")
    assert "Mago · malherido" in await play("gm> [Aplicar]")
    # The request was marked impossible, so a natural 2 is only its total.
    assert "Sabin: **2** · ❌ Fallo\n" in await play("dice> 1 1\ncarlos> [Tirar]")
    assert "Empate" in await play("gm> [Sumar el nivel]")


async def test_its_rolls_are_corrected_and_its_attacks_say_that_they_cannot_be(upgraded):
    await upgraded.play("channel> casa")
    assert "versión anterior" in await upgraded.play("gm> /corregir +1 accion:de daño →")
    shown = await upgraded.play("dice> 6\nbea> [Afortunado]\ngm> /corregir dif 30")
    assert "**11** contra Dif. 30" in shown


async def test_its_fight_keeps_one_board(upgraded):
    await upgraded.play("channel> casa\ngm> /combate siguiente")
    boards = [p for p in upgraded.discord.posts() if p.channel == "casa" and "turn:" in str(p)]
    assert len(boards) == 1


@pytest.mark.parametrize("channel", ["casa", "cristales"])
async def test_all_that_it_played_can_be_undone(upgraded, channel):
    await upgraded.play(f"channel> {channel}")
    while "No encuentro" not in (asked := await upgraded.play("gm> /deshacer")):
        shown = await upgraded.play("gm> [Deshacer]")
        while "Deshaz primero" in shown:
            shown = await upgraded.play("gm> [Deshacer eso]")
        assert "↩️" in shown, asked
    assert not (await table_of(upgraded, channel)).characters


async def test_its_database_is_migrated_alike_on_postgresql(upgraded, postgres_url):
    engine = create_async_engine(postgres_url)
    async with engine.begin() as connection:
        await connection.run_sync(load_as_released)
    await engine.dispose()
    async with open_database(postgres_url) as database:
        assert (
            await all_rows(database) | NO_SERVERS == await all_rows(upgraded.database) | NO_SERVERS
        )


NO_SERVERS = {"servers": None}


def load_as_released(connection):
    config, schema = Config(attributes={"connection": connection}), MetaData()
    config.set_main_option("script_location", "cubilete_migrations:.")
    command.upgrade(config, "0001")
    schema.reflect(connection)
    source = create_engine(f"sqlite:///file:{FIRST / 'campaigns.db'}?immutable=1&uri=true")
    with source.connect() as released:
        for table in [each for each in schema.sorted_tables if each.name != "alembic_version"]:
            if rows := released.execute(table.select()).mappings().all():
                connection.execute(table.insert(), [*map(dict, rows)])
    source.dispose()


# Those that it posts only on a card of many pages, or where it may not post.
RARE_BUTTONS = """
data:1 luck:1 macros:1 npcs:1 order:0 pending:1 perils:menor:0:1 sheets:1 table:1
publish:{entry} trace:{undo}
"""


async def test_every_button_that_it_posted_is_still_answered(upgraded):
    controls = [(p, c) for p in MESSAGES for c in nested(p.components) if "custom_id" in c]
    ids = {c["custom_id"].partition(":")[0]: c["custom_id"].split(":")[-1] for _, c in controls}
    for number, rare in enumerate(RARE_BUTTONS.split(), 1):
        custom_id = rare.format(entry=ids["repeat"], undo=ids["redo"])
        button = {"type": 2, "style": 2, "label": "…", "custom_id": custom_id}
        row = {"type": 1, "components": [button]}
        post = Post(MESSAGES[-1].id + number, "casa", "gm", True, "…", [row])
        upgraded.discord.put_back(post)
        controls.append((post, button))

    for post, control in sorted(controls, key=lambda each: each[1]["custom_id"] == "erase:1"):
        upgraded.discord.put_back(post)
        shown = await use(upgraded, post.only_for or "gm", post, control)
        assert "ya no sirve" not in shown, control
    assert len(controls) == 186
