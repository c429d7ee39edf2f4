"""Posts under a character's name: whose they are, and that their words are there exactly once."""

import gzip

import pytest
from discord import Permissions
from sqlalchemy import event, select

from bot.features.story.telling import rights
from bot.store.schema import post_messages
from bot.ui.markup import width
from bot.ui.splitting import split_message
from tests.properties.playing import table_of
from tests.samples import FANTASIA_TABLE

VOICES = (
    f"permissions> webhooks messages\ncontent> sí\n{FANTASIA_TABLE}gm> /mesa ajustes voces sí\n"
)
SILENT = "(el bot no responde)"
POSTS = "/webhooks/*/simcord_webhook_*"
LONG = " ".join(f"palabra{number}" for number in range(250))


@pytest.fixture
async def table(console):
    await console.play(VOICES)
    return console


def said(console, word, place="general"):
    """Return who says each message of a channel that holds a word, with its text."""
    return [(p.author, p.text) for p in console.discord.history("gm", place) if word in p.text]


def last_post_body(console):
    return [r.json for r in console.discord.requests if r.json and "username" in r.json][-1]


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("zeldarina:hola", "hola"),
        ("ZEL : hola", "hola"),
        ("**Zeldarina:** hola", "hola"),
        ("**Zeldarina**: hola", "hola"),
        ("*Zel: hola*", "*hola*"),
        ("Zel: hola\\n  - ||uno|| https://a.es/b_c", "hola\n  - ||uno|| https://a.es/b_c"),
        ("Zel: hola\\n> [[agi gd9]]", "hola\n> [[agi gd9]]"),
    ],
)
async def test_a_name_or_a_nickname_gives_the_voice(table, typed, posted):
    await table.play(f"ana> /ficha editar apodo: Zel\nana> {typed}")
    assert said(table, "hola") == [("Zeldarina", posted)]


async def test_a_server_that_lacks_the_permissions_is_told_how_to_grant_them(console):
    shown = await console.play(f"content> sí\n{FANTASIA_TABLE}gm> /mesa ajustes voces sí")
    asked = Permissions(int(shown.partition("permissions=")[2].partition(">")[0]))
    assert (asked.manage_webhooks, asked.manage_messages) == (True, True)
    assert "«Gestionar webhooks»" in await console.play("ana> Zeldarina: hola")
    assert await console.play("ana> Zeldarina: hola") == SILENT


async def test_other_chat_is_left_alone_and_costs_no_query(table):
    await table.play("gm> /pnj crear Sombra del rey pv9\nbea> /escena voz Edgar")
    statements = []
    for engine in (table.database.reader, table.database.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: statements.append(a))
    for line in (
        "ana> hola",
        "ana> Nota: hola",
        "ana> Edgar: hola",
        "ana> Zeldarina:",
        "ana> Sombra del rey: hola",
        "gm> Zeldarina: te toca",
        "gm> Sombra: hola",
        "bea> ((vuelvo enseguida))",
        "channel> general/hilo\nbea> hola",
        "channel> otro\nana> Zeldarina: hola",
    ):
        assert await table.play(line) == SILENT, line
    assert statements == []


async def test_a_hidden_npc_stays_hidden_until_it_speaks(table):
    await table.play("gm> /pnj crear Sombra del rey pv9\ngm> /escena voz Sombra")
    assert "Sombra" not in str(table.discord.seen_by("ana"))
    await table.play("restart>\ngm> Os esperaba")
    assert said(table, "esperaba") == [("Sombra del rey", "Os esperaba")]
    assert not any(each.is_hidden for each in (await table_of(table)).characters.values())


async def test_an_order_to_roll_is_asked_about_in_any_voice(table):
    await table.play("gm> /pnj crear Capitán pv9")
    assert "No tiré nada" in await table.play("gm> Capitán: ¡Todos tiren [[vit gd9]]!")
    assert said(table, "Todos") == [("gm", "Capitán: ¡Todos tiren [[vit gd9]]!")]


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("d6", "dice> 3\nana> /ficha crear Mara fis3"),
        ("propio", "ana> /ficha crear Mara\n[Crear la]"),
    ],
)
async def test_other_games_have_voices_and_so_do_forums(console, system, sheet):
    await console.play("permissions> webhooks messages\ncontent> sí\nchannel> forum:tablón/tema")
    await console.play(
        f"gm> /mesa crear {system} nombre:Mareas\ngm> /mesa ajustes voces sí\n{sheet}"
    )
    assert "**7**" in await console.play("dice> 3 4\nana> Mara: remo [[2d6]]")
    assert said(console, "remo", "forum:tablón/tema") == [("Mara", "remo ①")]


async def test_files_that_cannot_be_copied_keep_their_message(table, tmp_path, monkeypatch):
    monkeypatch.setattr(rights, "MOST_MEGABYTES", 1)
    (tmp_path / "mapa.bin").write_bytes(b"\xff" * (2 << 20))
    assert "pasan de 1 MB" in await table.play(f"ana> Zeldarina: mira adjunto:{tmp_path}/mapa.bin")
    assert said(table, "mira") == [("ana", "Zeldarina: mira")]


async def test_results_are_on_a_card_apart_that_never_gets_the_words(table):
    await table.play("dice> 3 4 6\nana> Zeldarina: salto [[agi gd9]]\nrestart>\nana> [🍀]")
    assert said(table, "salto") == [("Zeldarina", "salto ①")]
    [(author, _)] = said(table, "**14** contra GD 9")
    assert author is None


async def test_a_post_answers_a_request(table):
    await table.play("gm> /pedir agi gd9 a:Zeldarina\ndice> 3 4\nana> Zeldarina: salto [[agi]]")
    assert said(table, "salto") == [("Zeldarina", "salto 🎲")]
    assert any("Fallo" in text for _, text in said(table, "GD 9"))


@pytest.mark.parametrize("name", ["Discordia", "Clyde", "everyone", "Cubilete"])
async def test_a_name_that_discord_refuses_or_that_is_the_bots_is_posted_otherwise(table, name):
    await table.play(f"gm> /pnj crear {name} pv9\ngm> {name}: hola")
    [(author, text)] = said(table, "hola")
    assert text == "hola"
    assert author != name
    assert author.replace("\u200a", "").startswith(name)


async def test_a_deleted_webhook_is_replaced_and_its_posts_can_still_be_deleted(table, tmp_path):
    (tmp_path / "mapa.txt").write_text("norte")
    await table.play("ana> Zeldarina: uno")
    table.discord.delete_webhooks()
    assert "norte" in await table.play(f"ana> Zeldarina: dos adjunto:{tmp_path}/mapa.txt")
    assert said(table, "dos")[-1:] == [("Zeldarina", "dos")]
    assert "sigue como estaba" in await table.play("ana> <Editar: uno>\nana> (Texto: otro)")
    await table.play("ana> <Borrar: uno>")
    assert [each for each in said(table, "uno") if each[0]] == []


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("POST", POSTS, 429, 0),
        ("POST", POSTS, 400, 50035),
        ("POST", POSTS, 503, 0),
        ("POST", "/channels/*/webhooks", 400, 30007),
        ("DELETE", "/channels/*/messages/*", 403, 50013),
    ],
)
async def test_after_a_failure_the_original_is_the_only_copy(table, method, path, status, code):
    table.discord.fail_requests(method, path, status=status, code=code)
    shown = await table.play("dice> 3 4\nana> Zeldarina: salto [[agi gd9]]")
    assert "**8** contra GD 9" in shown
    assert "se queda como lo escribiste" in shown
    await table.play("restart>\ngm> /deshacer salto\ngm> [Rehacer]")
    assert said(table, "salto") == [("ana", "Zeldarina: salto [[agi gd9]]")]


async def test_speech_that_the_webhook_refuses_is_a_card(table):
    table.discord.add_webhooks("general", 15)
    assert "15 webhooks" in await table.play("ana> /decir hola")
    assert said(table, "hola") == [(None, "💬 **Zeldarina**\n> hola")]


async def test_what_a_moderator_removed_is_not_posted_again(table):
    table.discord.remove_next_chat()
    await table.play("ana> Zeldarina: insulto")
    assert said(table, "insulto") == []
    assert "insulto" not in await table.play("gm> /historial")


async def test_a_redelivered_message_is_posted_once(table):
    backend, delivered = table.discord.env.backend, []
    backend.subscribers.append(lambda *sent: delivered.append(sent))
    await table.play("ana> Zeldarina: hola")
    message = next(payload for name, payload in delivered if name == "MESSAGE_CREATE")
    for between in ("#", "restart>"):
        await table.play(between)
        backend.emit("MESSAGE_CREATE", message)
        await table.discord.env.settle()
    assert said(table, "hola") == [("Zeldarina", "hola")]


@pytest.mark.parametrize("line", ["ana> Zeldarina: ", "ana> /decir "])
@pytest.mark.parametrize("may", [False, True])
async def test_a_post_has_its_authors_mentions_and_previews(table, line, may):
    table.discord.set_permissions("ana", "general", mention_everyone=may, embed_links=may)
    await table.play(f"{line}@everyone mira https://a.es")
    post = [each for each in table.discord.posts() if each.author][-1]
    assert ("everyone" in post.pings) == may
    assert bool(last_post_body(table).get("flags", 0) & 4) != may


async def test_whoever_may_not_write_has_no_voice(table):
    await table.play("ana> /decir uno\nbea> /decir +")
    table.discord.set_permissions("ana", "general", send_messages=False)
    table.discord.time_out("bea", 10)
    for line in ("ana> /decir hola", "ana> <Editar: uno>", "bea> (Texto: hola)"):
        assert "no puedes escribir" in await table.play(line), line


async def test_a_long_post_is_split_and_edited_as_one(table):
    await table.play(f"channel> general/hilo\nana> /decir {LONG}")
    parts = said(table, "palabra", "general/hilo")
    assert (len(parts), " ".join(text for _, text in parts)) == (2, LONG)
    await table.play("ana> <Editar: palabra249>\nana> (Texto: una palabra)")
    assert said(table, "palabra", "general/hilo") == [("Zeldarina", "una palabra")]


@pytest.mark.parametrize("text", [LONG * 2, "🎲" * 3000, "a" * 4000, "|" * 4000])
def test_every_part_fits_and_nothing_is_lost(text):
    parts = split_message(text)
    assert all(0 < width(part) <= 2000 for part in parts)
    assert "".join(parts).replace(" ", "").strip("|") == text.replace(" ", "").strip("|")


def test_a_spoiler_that_is_cut_stays_covered():
    first, second = split_message(f"Mira: ||{LONG}|| fin")
    assert first.startswith("Mira: ||palabra0")
    assert first.endswith("||")
    assert second.startswith("||palabra")
    assert second.endswith("palabra249|| fin")


@pytest.mark.parametrize("permissions", ["webhooks", ""])
async def test_withdrawn_words_leave_the_channel_the_history_and_exports(table, permissions):
    await table.play(f"permissions> {permissions}\ndice> 3 4\nana> /decir zzprimero [[agi gd9]]")
    await table.play("ana> <Editar: zzprimero>\nana> (Texto: zzsegundo ①)")
    await table.play("ana> <Editar: zzsegundo>\nana> (Texto: zztercero ①)")
    await table.play("ana> /decir zzborrado\nana> <Borrar: zzborrado>")
    shown = await table.play("gm> /historial\nana> /datos exportar\ngm> /mesa exportar")
    [file] = table.discord.seen_by("gm")[-1].files
    for text in (shown, gzip.decompress(file.data).decode(), str(said(table, "zz"))):
        words = ("zzprimero", "zzsegundo", "zztercero", "zzborrado")
        assert [word for word in words if word in text] == ["zztercero"]

    await table.play(f"channel> otro\ngm> /mesa importar {file.name}")
    assert "zztercero ①" in await table.play("gm> /historial")
    assert await table.play("ana> Zeldarina: hola") == SILENT


async def test_erasure_takes_the_words_and_what_ties_a_post_to_its_author(table, tmp_path):
    await table.play("ana> Zeldarina: zzuno\nana> <Editar: zzuno>\nana> (Texto: zzdos)")
    await table.play(
        "bea> Edgar: hola\nana> /escena voz Zeldarina\nana> /datos borrar\nana> [Borrar]"
    )
    assert (await table_of(table)).voices == {}
    async with table.database.reader.connect() as connection:
        assert len((await connection.execute(select(post_messages))).all()) == 1
    stored = b"".join(each.read_bytes() for each in tmp_path.glob("console.db*"))
    assert b"zzuno" not in stored
    assert b"zzdos" not in stored
    assert "no es de un personaje" in await table.play("bea> <¿Quién lo escribió?: zzdos>")


@pytest.mark.parametrize(
    ("role", "may_edit", "may_delete"),
    [("ana", True, True), ("bea", False, False), ("gm", False, True), ("admin", False, False)],
)
async def test_who_may_use_each_entry_of_a_posts_menu(table, role, may_edit, may_delete):
    await table.play("ana> Zeldarina: hola")
    assert "Lo escribió **ana**" in await table.play(f"{role}> <¿Quién lo escribió?: hola>")
    assert ("⚠️" not in await table.play(f"{role}> <Editar: hola>")) == may_edit
    assert ("⚠️" not in await table.play(f"{role}> <Borrar: hola>")) == may_delete
    assert bool(said(table, "hola")) != may_delete


async def test_a_misspelt_score_in_brackets_is_asked_about_before_it_is_posted(console):
    shown = await console.play(f"{VOICES}ana> Zeldarina: salto [[agilidda]]")
    assert "No tiré nada" in shown
    assert "(borrado el mensaje" not in shown
    fixed = await console.play("dice> 3 4\nana> [Por qué]\nana> [Es «agilidad»]")
    assert "🎭 Zeldarina\nsalto ①" in fixed
    assert "🎭 Zeldarina\nla [[fuente]]" in await console.play("ana> Zeldarina: la [[fuente]]")


async def test_a_message_after_two_slashes_is_nobodys(console):
    await console.play(f"{VOICES}ana> /escena voz Zeldarina")
    assert await console.play("ana> \\// ¿dónde está el [[mapa]]?") == SILENT
