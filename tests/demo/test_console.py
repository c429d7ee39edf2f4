"""The console's own syntax and output."""

from datetime import timedelta

import pytest
from discord import AllowedMentions, NotFound
from discord.utils import snowflake_time

from bot.demo.console import Console
from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice
from tests.demo import showcase


@pytest.fixture(autouse=True)
def _showcase_commands(monkeypatch):
    monkeypatch.setattr("bot.gateway.client.build_tree", showcase.build_tree)
    monkeypatch.setattr("bot.gateway.client.route", showcase.route)


ANSWERS = {
    "ana> /eco hola: mundo": "hola: mundo",
    "ana>/ECO texto:hola n: -2 a:Bruno, Elena": "hola n=-2 a=Bruno, Elena",
    "ana> /eco agi n:1 gd9 # salto": "agi gd9 # salto n=1",
    "ana> /eco hola secreta:sí": "🔒 hola",
    "ana> /eco hola secreta:No": "hola",
    "ana> /eco hola modo:ff": "hola modo=ff",
    "ana> /eco hola modo:la fantasia final": "hola modo=ff",
    "ana> /eco hola jugador:bruno": "hola jugador=@bruno",
    "ana> /eco hola jugador:@ANA": "hola jugador=@ana",
    f"ana> /eco {'x' * 9000}y": "x" * 98 + "y",
    "ana> ?/eco hola a:Br": "? hola/Br → v",
    "ana> ?/eco hola a:": "? hola/ → v",
    "# ana> /eco hola": "",
    "": "",
}
COMPLAINTS = {
    "ana> [hola": "Después del nombre va",
    "ana> /": "Aquí no existe /. Hay: eco, ver",
    "ana> /ver": "Aquí no existe /ver. Hay: controles",
    "ana> /ver lugar aquí": "/ver lugar no lleva texto",
    "ana> /eco": "Falta la opción «texto»",
    "ana> /eco hola texto:adiós": "«texto» aparece dos veces",
    "ana> /eco hola n:dos": "«n» espera un número, no «dos»",
    "ana> /eco hola n:6": "«n» está fuera de los límites",
    "ana> /eco hola secreta:quizá": "espera sí o no",
    "ana> /eco hola modo:d20": "No hay «d20» entre: La Fantasía Final",
    "ana> ?/eco hola": "«texto» no tiene autocompletado",
    "ana> /ver archivo no-existe.txt": "No se puede leer el archivo «no-existe.txt»",
    "ana> [Añadir]": "ana no ve aquí ningún botón «Añadir»",
    "ana> {Rojo}": "ningún menú",
    "ana> (Nombre: Bruno)": "ningún formulario",
    "ana> /ver nada": "El bot no respondió",
    "ana> /ver nada sí": "El bot no respondió",
    "dice> 3 y 2": "van las caras",
    "channel>": "va canal, canal/hilo",
    "channel> forum:tablón": "va canal, canal/hilo",
}


async def test_a_typed_command_fills_its_options(console):
    assert {line: await console.play(line) for line in ANSWERS} == ANSWERS


async def test_a_line_that_cannot_be_carried_out_says_why_and_play_goes_on(console):
    for line, reason in COMPLAINTS.items():
        answer = await console.play(line)
        assert "⚠" in answer, line
        assert reason in answer, line
    assert await console.play("/eco sigo") == "sigo"


async def test_controls_are_printed_under_their_message(console):
    assert await console.enter("ana> /ver controles sí") == [
        "  🔒 Elige",
        "  [Borrar todo] [🗑️ Borrar] [Añadir] [Formulario] ~~[Apagado]~~",
        "  {Colores: Rojo oscuro | Rojo ✓ | Añil}",
        "  {Quién: …}",
    ]


async def test_a_press_takes_the_newest_button_that_the_person_can_see(console):
    await console.play("ana> /ver controles\nana> /ver controles sí")
    assert await console.play("bruno> [anad]") == "(editado)\nElige+"
    assert "no ve" in await console.play("bruno> [anad]")
    assert await console.play("ana> [AÑADIR]") == "🔒 (editado)\nElige+"


async def test_a_number_after_the_button_reaches_an_older_card(console):
    await console.play("ana> /ver controles sí\nana> /ver controles")
    assert await console.play("ana> [Añadir] 2") == "🔒 (editado)\nElige+"


async def test_an_exact_label_wins_and_a_disabled_button_stays_unpressed(console):
    await console.play("ana> /ver controles")
    assert "desactivado" in await console.play("ana> [Apagado]")
    assert await console.play("ana> [borrar]") == "(borrado) Elige"


async def test_menus_take_one_option_several_or_none(console):
    await console.play("ana> /ver controles")
    assert await console.play("ana> {rojo}") == "['2']"
    assert await console.play("ana> {colores: anil | oscuro}") == "['3', '1']"
    assert await console.play("ana> {colores:}") == "[]"
    assert await console.play("ana> {quien: @bruno}") == "@bruno"
    assert "de 0 a 2" in await console.play("ana> {colores: 1 | 2 | 3}")


async def test_a_form_keeps_what_is_not_typed_and_outlives_a_restart(console):
    await console.play("ana> /ver controles")
    assert (await console.play("ana> [Formulario]")).splitlines() == [
        "🔒 Formulario: Ficha",
        "(Nombre: )",
        "(Notas: ninguna)",
        "(Color: Rojo oscuro | Rojo ✓ | Añil)",
    ]
    assert "Falta la opción «Nombre»" in await console.play("ana> ()")
    old_bot, old_store = console.bot, console.store
    answer = await console.play("restart>\nana> (color: rojo | añil | nombre: Bruno\\nII)")
    assert answer == r"['Bruno\nII', 'ninguna', ['2', '3']]"
    assert console.bot is not old_bot
    assert console.store is not old_store
    assert "ningún formulario" in await console.play("ana> (nombre: Otra vez)")


async def test_embeds_and_files_are_printed_and_a_file_can_be_sent_back(console, tmp_path):
    assert (await console.play("ana> /ver archivo")).splitlines() == [
        *("**Título**", "Texto", "**PV**", "3", "-# Pie"),
        *("📎 a.txt", "uno", "año", "📎 b.png"),
    ]
    assert "año!" in await console.play("ana> /ver archivo a.txt")
    (tmp_path / "mío.txt").write_text("propio")
    assert "propio!" in await console.play(f"ana> /ver archivo adjunto:{tmp_path / 'mío.txt'}")


async def test_places_and_the_right_to_manage_the_server(console):
    assert await console.play("admin> /ver lugar") == "text None True"
    for place, seen in {
        "otro": "text None False",
        "otro/hilo": "public_thread text False",
        "forum:tablón/tema": "public_thread forum False",
        "dm": "private None False",
    }.items():
        assert await console.play(f"channel> {place}\nana> /ver lugar") == seen


async def test_a_direct_message_is_seen_and_pressed_only_by_its_reader(console):
    assert await console.play("ana> /ver aviso") == "🔒 Enviado\n───\n(en @ana)\nHola\n[Añadir]"
    assert console.discord.seen_by("bruno") == []
    assert "no ve" in await console.play("channel> dm\nbruno> [Añadir]")
    assert await console.play("ana> [Añadir]") == "(editado)\nHola+"


async def test_a_webhook_posts_under_a_name_in_a_thread_and_its_buttons_work(console):
    assert await console.play("ana> /ver voz Aria") == "🔒 403 50013"
    await console.play("permissions> webhooks\nchannel> general/hilo")
    shown = await console.play("ana> /ver voz Aria retrato:https://example.org/aria.png")
    assert shown == "🎭 Aria (retrato: aria.png)\nHola\n[Añadir]"
    assert (await console.play("bruno> [Añadir]")).endswith("aria.png)\nHola+")

    thread = console.bot.get_channel(console.discord.channel("general/hilo").id)
    posted = await showcase.post_as(
        thread, "Kael", "@everyone", allowed_mentions=AllowedMentions.all()
    )
    assert console.discord.posts()[-1].pings == ["everyone"]
    assert posted.application_id == console.bot.application_id
    await posted.edit(content="Adiós")
    assert await console.play("#") == "🎭 Kael\nAdiós"
    console.discord.delete_webhooks()
    with pytest.raises(NotFound, match="10015"):
        await posted.delete()


async def test_webhooks_have_discords_limits(console):
    await console.play("permissions> webhooks")
    for name in ("Discordia", "CLYDE", "x" * 81):
        assert await console.play(f"ana> /ver voz {name}") == "🔒 400 50035"
    console.discord.add_webhooks("otro", 15)
    assert await console.play("channel> otro\nana> /ver voz Aria") == "🔒 400 30007"
    assert await console.play("permissions>\nana> /ver voz Aria") == "🔒 403 50013"


async def test_a_messages_menu_gets_its_files_and_what_it_answers(console, tmp_path):
    (tmp_path / "mapa.png").write_bytes(b"1")
    await console.play("content> sí\nbruno> ¿Dónde?\nbruno> ((otra cosa))")
    await console.play(f"ana> Aquí adjunto:{tmp_path / 'mapa.png'} responde:donde")
    assert await console.play("<examinar: aqui>") == "🔒 ana: Aquí [('mapa.png', b'1')] ¿Dónde?"
    assert "ningún mensaje que diga «nada»" in await console.play("<Examinar: nada>")
    assert await console.play("<Quitar: otra>") == "🔒 403 50013"
    await console.play("permissions> messages")
    assert await console.play("<Quitar: otra>") == "(borrado el mensaje de bruno)"


async def test_an_upload_has_a_limit_and_its_link_breaks_with_its_message(console, tmp_path):
    (tmp_path / "foto.png").write_bytes(b"\x89PNG")
    upload = f"ana> /ver subir\nana> (Imagen: {tmp_path / 'foto.png'})"
    assert (await console.play(upload)).endswith("Subida\n🖼️ copia.png\n📎 copia.png")
    link = console.discord.posts()[-1].pictures[0].url
    assert console.discord.download(link) == b"\x89PNG"

    await console.play("permissions> webhooks\nana> <Quitar: Subida>")
    assert console.discord.download(link) is None
    assert "copia.png, enlace roto" in await console.play(f"ana> /ver voz Aria retrato:{link}")
    console.discord.limit_files(3)
    assert "too large" in await console.play(upload)


async def test_people_can_be_restricted_and_moderated(console):
    console.discord.set_permissions("ana", "general", attach_files=False)
    console.discord.time_out("bruno", 10)
    assert "no lo permitiría" in await console.play(f"ana> mira adjunto:{__file__}")
    assert "no lo permitiría" in await console.play("bruno> hola")
    console.discord.remove_next_chat()
    await console.play("wait> 10\nbruno> uno\nbruno> dos")
    assert [post.text for post in console.discord.history("ana", "general")] == ["dos"]


async def test_names_keep_their_ids_from_run_to_run_and_nothing_else_does(tmp_path):
    named, passing = [], []
    for names in (["ana", "bruno"], ["bruno", "ana"]):
        async with Console(database_url("kept.db", tmp_path), ScriptedDice(), tmp_path) as console:
            for name in names:
                await console.enter(f"channel> {name}/hilo")
                await console.enter(f"{name}> /eco hola")
            discord = console.discord
            named.append(
                {n: (discord.member(n).id, discord.channel(f"{n}/hilo").id) for n in names}
            )
            callbacks = [call.path for call in discord.requests if call.path.endswith("/callback")]
            first, second = (int(path.split("/")[2]) for path in callbacks)
            assert snowflake_time(second) - snowflake_time(first) > timedelta(seconds=3)
            passing += [first, second, *(post.id for post in discord.posts())]
    assert named[0] == named[1]
    assert len(set(passing)) == 8


async def test_the_fixture_fails_on_a_logged_error_and_on_unrolled_faces(console):
    with pytest.raises(pytest.fail.Exception, match="a bug"):
        await console.play("ana> /ver fallo")
    with pytest.raises(AssertionError, match=r"never rolled: \[3, 2\]"):
        await console.play("dice> 3 2\ndice> 1")
