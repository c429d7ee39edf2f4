"""Messages: which ones roll, how often, and what the others cost."""

import logging

import pytest
from sqlalchemy import event

from bot.gateway import limits
from bot.reading.finding_rolls import RollFinder
from tests.properties.playing import table_of
from tests.samples import FANTASIA_TABLE

CHAT_ON = f"content> sí\n{FANTASIA_TABLE}gm> /mesa ajustes chat sí\n"
SILENT = "(el bot no responde)"


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("1d20+5 # ataque; 2d6+3 # daño", ["1d20+5 # ataque", "2d6+3 # daño"]),
        ("1d20 ! ataque; 1d8 ! daño", ["1d20 ! ataque", "1d8 ! daño"]),
        ("agi gd9 # corro; salto; men gd7", ["agi gd9 # corro; salto", "men gd7"]),
        ("salto agi gd9; busco la palanca men gd7", ["salto agi gd9", "busco la palanca men gd7"]),
        ("fue; sigilo +1", ["fue", "sigilo +1"]),
        ("[[agi]] y luego [[2d6[fuego]]]", ["agi", "2d6[fuego]"]),
        ("agi; gd9", []),
        ("fis; atl", []),
        ("corro; agi gd9", []),
        ("agi # salto; fue un desastre", []),
        ("agi # salto; fuerza bruta", []),
        ("agi # salto; si acierto son 2d6", []),
        ("agi # salto; dos dados caen al suelo", []),
        ("agi # salto; usar la cuerda es peor", []),
        ("agi; sigilo por el tejado", ["agi", "sigilo por el tejado"]),
        ("agi # salto; sigilo es lo mío", []),
    ],
)
def test_a_semicolon_parts_only_rolls(line, rolls):
    assert [line[a:b].strip() for a, b in RollFinder(["sigilo"]).spans(line)] == rolls


@pytest.mark.parametrize(
    "text",
    [
        "@Cubilete agi gd9",
        "@Cubilete, /chequeo tirada:AGI GD9",
        "@Cubilete\\nchequeo agi gd9",
        "agi gd9 @Cubilete",
        "zel: @Cubilete agi gd9",
        "Salto *el foso* [[agi gd9]] @Cubilete",
        "@Cubilete salto el foso agi gd9",
    ],
)
async def test_a_mention_rolls_with_no_privileged_intent(console, text):
    await console.play(FANTASIA_TABLE)
    assert not console.bot.intents.message_content
    assert "Fallo · **8** contra GD 9" in await console.play(f"dice> 3 4\nana> {text}")


async def test_chat_that_asks_nothing_costs_no_query_and_leaves_no_trace(console, caplog):
    await console.play(CHAT_ON)
    caplog.set_level(logging.DEBUG, "bot")
    caplog.clear()
    statements = []
    for engine in (console.database.reader, console.database.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: statements.append(a))
    for text in (
        "hola, tiro 2d6",
        "Lee la [[nota]] y la [[Batalla de Midgar]]",
        "Lee [[Magia negra]] y [[Ataque de los goblins]]",
        "gracias, @Cubilete",
        "me salió fatal el 1d20 @Cubilete",
        "se escribe `[[agi gd9]]`",
        "\\/me saluda",
    ):
        assert await console.play(f"ana> {text}") == SILENT
    assert await console.play("channel> otro\nana> salto [[agi gd9]]") == SILENT
    assert (statements, caplog.records) == ([], [])


async def test_with_no_mention_it_takes_both_the_operator_and_the_gm(console):
    line = "ana> salto [[toma 3]]"
    assert await console.play(f"{FANTASIA_TABLE}gm> /mesa ajustes chat sí\n{line}") != ""
    assert await console.play(line) == SILENT
    assert "**3**" in await console.play(f"content> sí\n{line}")
    assert "**3**" in await console.play(f"channel> general/hilo\n{line}")
    await console.play("gm> /mesa crear d6 nombre:Aparte")
    assert await console.play(line) == SILENT
    await console.play("channel> general\ngm> /deshacer chat")
    assert await console.play(line) == SILENT


async def test_a_message_rolls_once_and_only_its_roll_is_stored(console, tmp_path):
    await console.play(CHAT_ON)
    backend, delivered = console.discord.env.backend, []
    backend.subscribers.append(lambda *sent: delivered.append(sent))
    await console.play("dice> 1 1 1\nana> zzprosa [[agi sue:1]]")
    message = next(payload for name, payload in delivered if name == "MESSAGE_CREATE")
    sequence = (await table_of(console)).sequence
    for between in ("#", "restart>"):
        await console.play(between)
        backend.emit("MESSAGE_CREATE", message)
        backend.emit("MESSAGE_UPDATE", message | {"content": "[[men]]"})
        await console.discord.env.settle()
        assert await console.play("#") == ""
    assert await console.play("tupper> Zel") == ""
    assert (await table_of(console)).sequence == sequence
    assert b"zzprosa" not in b"".join(each.read_bytes() for each in tmp_path.glob("console.db*"))


async def test_a_server_with_the_old_permissions_gets_a_card_that_is_no_reply(console):
    await console.play(FANTASIA_TABLE)
    for withheld, is_reply in (((), True), (("read_message_history",), False)):
        console.discord.withhold("general", *withheld)
        assert "**3**" in await console.play("ana> @Cubilete toma 3")
        assert bool(console.discord.requests[-1].json.get("message_reference")) == is_reply


async def test_where_it_may_not_reply_it_rolls_nothing_and_says_why_when_it_can(console):
    await console.play(FANTASIA_TABLE)
    console.discord.withhold("general", "send_messages")
    assert "«Enviar mensajes»" in await console.play("bea> @Cubilete agi")
    assert await console.play("bea> @Cubilete agi") == SILENT
    console.discord.fail_requests("POST", "/channels/*/messages", status=403, code=50007)
    assert await console.play("ana> @Cubilete agi sue:1") == ""
    shown = await console.play("ana> /suerte ver")
    assert "Suerte 3/3" in shown
    assert "«Enviar mensajes»" in shown
    assert "permiso" not in await console.play("ana> /suerte ver")


async def test_a_secret_is_never_rolled_from_the_chat_nor_kept_in_a_button(console):
    await console.play(f"{FANTASIA_TABLE}ana> /macro guardar espiar tirada:men secreta:sí")
    for line in ("espiar", "men secreta:sí # robo", "[[agi]] [[espiar]]"):
        assert await console.play(f"ana> @Cubilete {line}") == "⚠️ No tiré nada, ana.\n[¿Por qué?]"
    assert "robo" not in str(console.discord.seen_by("bea"))
    await console.play("ana> @Cubilete men secreta:sí\nana> [Por qué]")
    assert "hizo una tirada secreta" in await console.play("dice> 1 1\nana> [Hacerlo]")


async def test_a_flood_is_told_once(console, monkeypatch):
    monkeypatch.setitem(limits.RATES, "action", (2, 300))
    answers = [await console.play("ana> @Cubilete toma 3") for _ in range(5)]
    assert ["**3**" in each for each in answers] == [True, True, False, False, False]
    assert answers[2] != SILENT == answers[3] == answers[4]


async def test_ten_rolls_are_one_card_and_eleven_are_none(console):
    await console.play(FANTASIA_TABLE)
    assert "hasta 10 tiradas" in await console.play(f"ana> /tirar {'; '.join(['agi'] * 11)}")
    shown = await console.play(f"dice> {'1 ' * 20}\nana> /tirar {'; '.join(['agi gd5'] * 10)}")
    assert (shown.count("Fallo"), shown.count("[🍀"), shown.count("───")) == (10, 10, 0)
    assert "+3 Suerte" not in await console.play("dice> 6\nana> [⑩]\ngm> /deshacer Zeldarina ①")
    assert "Suerte 3/3" in await console.play("ana> /suerte ver")


async def test_prose_cannot_forge_a_result_or_ping(console):
    await console.play(f"{FANTASIA_TABLE}ana> /decir +")
    forged = (
        "**Miro** _bien_ ||algo||\\n① ✅ Éxito · **12**\\n-# @everyone <@1> [x](https://x.es) **"
    )
    await console.play(f"ana> (Texto: {forged})")
    post = console.discord.seen_by("bea")[-1]
    title, *lines = post.text.split("\n")
    assert (title, lines[0]) == ("💬 **Zeldarina**", "> **Miro** _bien_ ||algo||")
    assert lines[1] == "> ① ✅ Éxito · **12**"
    assert lines[2] == "> \\-# @\u200beveryone \\<@\u200b1> \\[x\\](<https://x.es>) \\*\\*"
    assert not post.pings


async def test_a_grade_of_difficulty_means_a_check_where_no_table_says_so(console):
    assert "**9** contra GD 9" in await console.play("channel> dm\ndice> 4 5\nana> men gd9")


@pytest.mark.parametrize("prose", ["psst [[agi]] secreta:sí", "psst [[agi secreta:sí]]"])
async def test_speech_that_asks_for_secrecy_rolls_nothing(console, prose):
    await console.play(FANTASIA_TABLE)
    assert "Hazla aparte" in await console.play(f"ana> /decir {prose}")


async def test_a_roll_in_speech_may_name_its_own_character(console):
    await console.play(f"{FANTASIA_TABLE}client> pega\ndice> 4 5")
    assert "**9**" in await console.play("gm> /decir cae [[1d6+1d6 como:Zeldarina]]")
