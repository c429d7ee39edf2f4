"""Uploaded pictures at a table: who sees them, where they go, and when they are deleted."""

import gzip
import random
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from sqlalchemy import select

from bot.store import pictures, servers
from bot.store.schema import pictures as picture_rows
from mechanics.dice.source import ScriptedDice
from tests.demo.strict import StrictConsole
from tests.samples import FANTASIA_TABLE

PICTURE = "📎 imagen.webp"


@pytest.fixture
def photo(tmp_path):
    """Return what writes a different picture for each number, of some 9 kB once it is kept."""

    def write(number=0):
        path = tmp_path / f"foto{number}.png"
        Image.frombytes("RGB", (110, 110), random.Random(number).randbytes(110 * 110 * 3)).save(
            path
        )
        return path

    return write


async def stored(console):
    async with console.database.reader.connect() as connection:
        return (await connection.execute(select(picture_rows))).all()


async def sweep(console, days):
    for table_id in await pictures.table_ids(console.database):
        await pictures.sweep_table(console.database, table_id, days)


def attached(console, ending):
    posts = console.discord.posts()
    return next(f for post in posts[::-1] for f in post.files if f.name.endswith(ending)).data


async def test_a_roll_shows_an_uploaded_portrait_by_its_link_even_after_a_restart(console, photo):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha editar retrato imagen:{photo()}\nrestart>")
    requests = len(console.discord.requests)
    shown = await console.play("dice> 3 4\nana> /chequeo agi")
    assert "🖼️ imagen.webp" in shown
    assert "roto" not in shown
    assert PICTURE not in shown
    assert len(console.discord.requests) == requests + 1


async def test_an_absence_that_comes_with_a_portrait_is_counted_from_now(console, photo):
    shown = await console.play(
        f"{FANTASIA_TABLE}ana> /ficha editar ausente 3 días imagen:{photo()}"
    )
    # The clock starts at 1767225600, and three days are 259200 seconds.
    assert "Hasta el <t:17674848" in shown


async def test_a_link_typed_after_imagen_is_still_a_linked_portrait(console):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha editar Imagen=https://example.org/a.png")
    assert "a.png" in await console.play("bea> /perfil zel")
    assert await stored(console) == []


async def test_a_refused_command_keeps_no_picture(console, photo):
    await console.play(FANTASIA_TABLE)
    for line in "retrato personaje:Zeldarina", "fuerzza 3":
        assert "⚠️" in await console.play(f"bea> /ficha editar {line} imagen:{photo()}")
    assert await stored(console) == []


async def test_a_hidden_npcs_portrait_is_posted_only_once_it_speaks(console, photo):
    await console.play(
        f"{FANTASIA_TABLE}gm> /pnj crear Ogro pv9\n"
        f"gm> /ficha editar foto personaje:Ogro imagen:{photo()}\n"
        "ana> /perfil\nana> /perfil ogro"
    )
    assert "webp" not in str(console.discord.seen_by("ana"))
    await console.play("permissions> webhooks\ngm> /decir Grr como:Ogro")
    assert PICTURE in await console.play("ana> /perfil ogro")


async def test_a_secret_notes_picture_reaches_its_reader_alone(console, photo):
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"gm> /nota crear El mapa para:Zeldarina imagen:{photo()}")
    assert PICTURE in shown.partition("(en @ana)")[2]
    await console.play("bea> /nota ver\nbea> /historial\nbea> /datos exportar")
    assert "webp" not in str(console.discord.seen_by("bea"))
    assert "zip" not in str(console.discord.seen_by("bea"))
    await console.play("gm> [Mostrar a todos]")
    assert "webp" in str(console.discord.seen_by("bea"))


async def test_a_deleted_notes_picture_waits_for_an_undo_and_is_then_deleted(console, photo):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear El mapa para:todos imagen:{photo()}")
    await console.play("gm> [Borrar]\ngm> /mesa exportar")
    assert "webp" not in str(console.discord.seen_by("bea"))
    exported = gzip.decompress(attached(console, ".cubilete"))
    assert b"upload:" not in exported
    assert b'{"picture":' not in exported

    await sweep(console, days=7)
    assert PICTURE in await console.play("gm> /deshacer\ngm> [Deshacer]")
    await sweep(console, days=0)
    assert len(await stored(console)) == 1

    await console.play("gm> /nota ver\ngm> {El mapa}\ngm> [Borrar]")
    await sweep(console, days=0)
    assert await stored(console) == []


async def test_unwanted_pictures_make_room_and_wanted_ones_never_do(console, photo, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 2)
    await console.play(FANTASIA_TABLE)
    for number in range(3):
        assert "⚠️" not in await console.play(f"ana> /ficha editar retrato imagen:{photo(number)}")
    assert len(await stored(console)) == 2
    assert "⚠️" not in await console.play(f"gm> /nota crear Uno imagen:{photo(3)}")
    assert "No cabe" in await console.play(f"gm> /nota crear Dos imagen:{photo(4)}")
    assert PICTURE in await console.play("bea> /perfil zel")


async def test_a_persons_pictures_are_in_her_export_and_go_with_her_erasure(console, photo):
    await console.play(
        f"""{FANTASIA_TABLE}
ana> /ficha editar retrato imagen:{photo(1)}
ana> /ficha editar retrato imagen:{photo(2)}
ana> /nota crear Mi dibujo imagen:{photo(3)}
bea> /ficha editar retrato imagen:{photo(4)}
ana> /datos exportar"""
    )
    assert len(ZipFile(BytesIO(attached(console, ".zip"))).namelist()) == 2
    await console.play("ana> /datos borrar\nana> [Borrar mis datos]")
    assert len(await stored(console)) == 1
    assert PICTURE in await console.play("gm> /perfil edgar")


async def test_an_erasure_leaves_the_replaced_pictures_of_others(console, photo):
    await console.play(
        f"""{FANTASIA_TABLE}
ana> /ficha editar retrato imagen:{photo(1)}
gm> /decir hola como:Zeldarina
ana> /ficha editar retrato imagen:{photo(2)}
bea> /ficha editar retrato imagen:{photo(3)}"""
    )
    before = {row.key for row in await stored(console)}
    await console.play("bea> /ficha editar retrato:\nana> /datos borrar\nana> [Borrar mis datos]")
    assert (len(before), len(await stored(console))) == (3, 1)
    await console.play("gm> /deshacer edgar\ngm> [Deshacer]")
    assert PICTURE in await console.play("gm> /perfil edgar")


async def test_the_tables_of_a_server_share_a_limit(console, photo, monkeypatch):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear Uno imagen:{photo(1)}\ngm> /mesa exportar")
    [kept] = await stored(console)
    monkeypatch.setattr(pictures, "_SERVER_ROOM", kept.size * 3 // 2)
    for line in (
        "gm> /mesa importar cristales-rotos.cubilete",
        f"gm> /mesa crear d6 nombre:Otra\ngm> /nota crear Dos imagen:{photo(2)}",
    ):
        assert "250 MB" in await console.play(f"channel> otro\n{line}")
    assert await stored(console) == [kept]


async def test_a_table_that_is_deleted_takes_its_pictures(console, photo):
    await console.play(f"gm> /mesa crear d6\ngm> /nota crear El mapa imagen:{photo()}")
    await console.play("gm> /datos borrar\ngm> [Borrar mis datos]")
    assert await stored(console) == []


async def test_a_campaign_in_parts_comes_back_whole_in_any_order(console, photo):
    await console.play(
        f"""{FANTASIA_TABLE}
gm> /mesa ajustes nombre Mar
ana> /ficha editar retrato imagen:{photo(1)}
gm> /nota crear El mapa imagen:{photo(2)}"""
    )
    console.discord.limit_files(sum(row.size for row in await stored(console)) // 2)
    assert "**3 partes**" in await console.play("gm> /mesa exportar")

    await console.play("channel> otro")
    for number, answer in (3, "1 de 3"), (3, "1 de 3"), (1, "**parte 2**"), (2, "Importé"):
        assert answer in await console.play(
            f"gm> /mesa importar archivo:mar-{number}-de-3.cubilete"
        )
    rows = await stored(console)
    assert (len(rows), len({row.content for row in rows})) == (4, 2)
    console.discord.limit_files(1 << 20)
    assert PICTURE in await console.play("bea> /perfil zel")


async def test_a_portrait_is_posted_again_when_its_message_is_gone(console, photo):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha editar retrato imagen:{photo()}")
    assert PICTURE not in await console.play("permissions> webhooks\nana> /decir Uno")
    for restart in "", "restart>\n":
        [row] = await stored(console)
        await console.bot.http.delete_message(row.channel_id, row.message_id)
        shown = await console.play(f"{restart}ana> /decir Dos")
        assert PICTURE in shown
        assert "(retrato: imagen.webp)" in shown


async def test_pictures_are_kept_and_purged_on_any_database(any_url, tmp_path, photo, caplog):
    async with StrictConsole(any_url, ScriptedDice(), tmp_path / "files", caplog=caplog) as console:
        await console.play(
            f"""{FANTASIA_TABLE}
gm> /mesa ajustes nombre Mar
ana> /ficha editar retrato imagen:{photo(1)}
ana> /ficha editar retrato imagen:{photo(2)}
gm> /mesa exportar
restart>
channel> otro
gm> /mesa importar archivo:mar.cubilete"""
        )
        assert len(await stored(console)) == 3
        await sweep(console, days=0)
        assert len(await stored(console)) == 2
        assert PICTURE in await console.play("bea> /perfil zel")

        [guild] = console.bot.guilds
        await servers.note_present(console.database, 1, [guild.id], at=0)
        assert await servers.purge(console.database, guild.id, unseen_at=1)
        assert await stored(console) == []
