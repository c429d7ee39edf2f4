"""The demo's tables, and its page in Chromium."""

import asyncio
import os
import re
import socket
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo.page import Page
from bot.demo.table import ready_table, send_reminders
from bot.ops.cli import Game
from bot.ops.terminal import Problem
from bot.ui.words import say_plain
from tests.demo import showcase
from tests.demo.browser import CHROMIUM, Tab, chromium
from tests.loopback.process import THIS_INSTALL

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "odds.png"

needs_chromium = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CUBILETE_TEST_BROWSER")),
    reason="needs chromium on PATH, which .ci/run installs",
)


@pytest.mark.parametrize("game", Game)
async def test_a_table_is_laid_and_all_that_it_suggests_works(game):
    gm, player, *_ = say_plain("demo-people").split()
    async with ready_table(game) as (console, _):
        for name, text in zip(
            (player, gm), say_plain(f"demo-{game}").split(f"Como {gm}"), strict=True
        ):
            for line in re.findall(r"`(/.*?)`", text):
                await console.enter(f"{name}> {line}")
        posts = console.discord.posts()
    assert [post.text for post in posts if "⚠" in post.text] == []
    assert sum("entra en juego" in post.content and not post.ephemeral for post in posts) == 3
    assert any("Ronda 1" in post.content for post in posts)


async def test_the_command_prints_its_link_and_leaves_quietly():
    pipe = asyncio.subprocess.PIPE
    command = [THIS_INSTALL / "cubilete", "demo", "--no-browser"]
    process = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe)
    try:
        assert b"http://127.0.0.1:" in await asyncio.wait_for(process.stdout.readline(), 60)
    finally:
        process.terminate()
    _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")


async def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="--port"):
        async with ready_table(Game.D6, taken.getsockname()[1]):
            pass


@needs_chromium
@pytest.mark.parametrize("game", Game)
async def test_the_demo_opens_on_the_first_scene_and_says_what_to_tap(game, tmp_path):
    async with ready_table(game) as (_, page), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await expect(tab.last).to_contain_text("Toca un botón 🎲")
        await expect(tab.last).to_be_in_viewport(ratio=0.9)
        await expect(tab.messages.filter(has_text="📖 Narración")).to_be_in_viewport(ratio=0.9)
        await tab.page.screenshot(path=tmp_path / "opening.png")

        await tab.press("🎲")
        await tab.become("Ana")
        await expect(tab.last.get_by_role("button", name="Tirar")).to_be_in_viewport()
        await expect(tab.messages.filter(has_text="Solo tú ves esto")).to_have_count(0)


@needs_chromium
async def test_lines_buttons_menus_and_forms_work_for_each_person():
    async with ready_table(Game.FANTASIA) as (console, page), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await tab.become("Ana")

        console.script_dice([1, 2, 2, 1, 4])
        await tab.type("/chequeo AGI GD9 sue:2")
        await expect(tab.last).to_contain_text("Fallo · 7 contra GD 9")
        await expect(tab.last).to_be_in_viewport(ratio=0.9)
        await tab.press("Añadir un dado")
        await expect(tab.last).to_contain_text("Éxito · 11 contra GD 9")

        await tab.type("/ficha ver")
        await tab.page.reload()
        await tab.settled()
        await tab.type("/tirar 2d6 # de vuelta")
        await expect(tab.last).to_contain_text("de vuelta")
        await expect(tab.last).to_be_in_viewport()

        await tab.type("/cheqeo AGI")
        await expect(tab.notice).to_contain_text("Aquí no existe /cheqeo")
        await expect(tab.box).to_have_value("/cheqeo AGI")
        await tab.type("/chequeo agilidda")
        await expect(tab.last.locator("blockquote")).to_have_text("agilidda")

        await tab.become("Marta")
        await expect(tab.last).to_contain_text("de vuelta")
        await tab.type("/pedir men gd9")
        await expect(tab.last).to_be_in_viewport(ratio=0.9)
        await tab.become("Beto")
        console.script_dice([6, 3])
        await tab.press("Tirar")
        await expect(tab.messages.filter(has_text="Chequeo de Mente")).to_contain_text("Edgar: 10")

        await tab.type("/ficha crear Sabin")
        await tab.press("Siguiente")
        await tab.press("Tribu")
        await tab.page.get_by_role("textbox", name="Nombre").fill("Enano")
        await tab.press("Enviar")
        await tab.press("Siguiente")
        await tab.choose("DPV 4")
        await expect(tab.last).to_contain_text(re.compile("Enano.*dpv4"))


async def test_the_demo_sends_a_reminder_when_its_time_has_passed():
    async with ready_table("fantasia") as (console, page):
        await console.enter("Marta> /mesa ajustes recordar 1 h")
        await console.enter("Marta> /pedir men gd9")
        await send_reminders(console, page)
        assert console.discord.history("Ana", "dm") == []

        await console.discord.wait(3601)
        await send_reminders(console, page)
        assert len(console.discord.history("Ana", "dm")) == 1


async def test_the_page_answers_only_its_link_and_reads_no_file_from_the_disk(console):
    await console.play("ana> hola")
    page = Page(console.discord, ["ana"])
    async with page.serve(0), aiohttp.ClientSession() as http:
        host = page.url.rsplit("/", 2)[0]
        assert host.startswith("http://127.0.0.1:")
        assert (await http.get(page.url)).status == 200
        for path in ("/", "/view", "/otro/view"):
            assert (await http.get(host + path)).status == 404
        typed = {"line": f"/ficha importar {PICTURE}", "files": []}
        answer = await http.post(page.url + "act", json=typed)
        assert await answer.json() == {"problem": say_plain("demo-no-file")}


@needs_chromium
async def test_commands_are_picked_and_menus_stay_alive_on_a_phone():
    async with ready_table(Game.D6) as (console, page), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await tab.become("Ana")
        await expect(tab.last.locator("small")).to_contain_text("cambia de persona")
        await expect(tab.last).not_to_contain_text("-#")

        await tab.write("/atac")
        for offered in ("/atacar", "pistola", "objetivo:", "Sectario"):
            await tab.pick(offered)
        await expect(tab.send).to_be_in_viewport(ratio=1)
        console.script_dice([1])
        await tab.box.press("Enter")
        await expect(tab.last).to_contain_text("Bruno → Sectario · pistola")

        await tab.type("/ficha ver")
        await tab.press("Equipo")
        for uses in (1, 2):
            await tab.choose("pistola", menu="Editar")
            await expect(tab.messages.filter(has_text="Objeto · Bruno")).to_have_count(uses)

        await tab.type("/ficha cre")
        await expect(tab.box).to_have_value("/ficha crear ")
        await tab.type("/ficha crear Vera")
        await tab.choose("Físico 2")
        await tab.press("Siguiente")
        await tab.press("Anterior")
        await expect(tab.last.get_by_role("combobox").first).to_contain_text("Físico 2")

        await tab.go("taberna")
        await tab.type("Bruno: Pido una jarra")
        await expect(tab.messages.locator(".byline b")).to_have_text(["Demo", "Bruno"])
        await tab.use_menu("Pido una jarra", "¿Quién lo escribió?")
        await expect(tab.last).to_contain_text("Ana")


@needs_chromium
async def test_threads_direct_messages_voices_files_and_a_messages_menu(console, monkeypatch):
    monkeypatch.setattr("bot.gateway.client.build_tree", showcase.build_tree)
    monkeypatch.setattr("bot.gateway.client.route", showcase.route)
    await console.play("content> sí\npermissions> webhooks\nchannel> general/hilo\nana> buenas")
    page = Page(console.discord, ["ana", "bruno"])
    async with page.serve(0), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await tab.type("/ver subir")
        await tab.page.get_by_label("Imagen").set_input_files(PICTURE)
        await tab.press("Enviar")
        await expect(tab.last.locator(".card img")).not_to_have_js_property("naturalWidth", 0)
        portrait = console.discord.posts()[-1].pictures[0].url

        await tab.go("hilo")
        await tab.type(f"/ver voz Aria retrato:{portrait}")
        await expect(tab.last.locator(".byline b")).to_have_text("Aria")
        await expect(tab.last.locator(".portrait")).not_to_have_js_property("naturalWidth", 0)

        await tab.use_menu("buenas", "Responder")
        await tab.attach(PICTURE)
        await tab.type("<b>mira</b> [esto](javascript:x) ||oculto||")
        await expect(tab.last).to_contain_text("Responde a ana")
        await expect(tab.last.locator(".text")).to_have_text(
            "<b>mira</b> [esto](javascript:x) oculto"
        )
        await expect(tab.last.locator(".spoiler")).to_have_text("oculto")
        await expect(tab.last.get_by_role("link", name="odds.png")).to_be_visible()
        await tab.use_menu("Hola", "Examinar")
        await expect(tab.last).to_contain_text("Aria: Hola")

        await tab.attach(Path(showcase.__file__))
        await tab.type("/ver archivo")
        assert console.discord.posts()[-1].files[0].data.startswith(b'"""A small bot')
        await tab.type("/ver controles")
        await tab.tick("Añil")
        await expect(tab.last).to_contain_text("['2', '3']")

        await tab.type("/ver aviso")
        await expect(tab.page.locator("nav .unread")).to_contain_text("MD")
        await tab.go("MD")
        await tab.press("Añadir")
        await expect(tab.last).to_contain_text("Hola+")
        await tab.become("bruno")
        await expect(tab.messages).to_have_count(0)


async def test_dice_are_drawn_once_the_bot_has_uploaded_them():
    async with ready_table(Game.FANTASIA) as (console, _):
        for faces, line, names in [
            ([1, 2, 6], "/chequeo agi sue:1", "dado_1 dado_2 suerte_6"),
            ([3, 1, 5, 6], "/tirar 4d6kh3", "dado_3 descartado_1 dado_5 dado_6"),
            ([6, 2, 4], "/tirar 3d-medio", "descartado_6 descartado_2 dado_4"),
            ([4], "/tirar 1d8", ""),
            ([2] * 9, "/tirar 9d6", ""),
        ]:
            console.script_dice(faces)
            await console.enter(f"Ana> {line}")
            post = console.discord.posts()[-1]
            assert " ".join(re.findall(r"<:(\w+):", post.text)) == names
            assert "<:" not in post.content
        await console.bot.load_pictures()
        uploads = [r for r in console.discord.requests if r.method == "POST" and "emojis" in r.path]
        assert len(uploads) == 18


@needs_chromium
async def test_an_evening_takes_few_taps_on_a_phone():
    async with ready_table(Game.D6) as (console, page), chromium() as browser:
        for line in ("/mesa ajustes aplicar automático", "/ajustar pv -5 a:Elena"):
            await console.enter(f"Marta> {line}")
        await console.enter("Marta> /equipo poner Poción efecto: pv +4 personaje:Bruno")
        await console.enter("Marta> /pnj crear Rata pv30 def3")
        console.script_dice([6, 1, 1])
        await console.enter("Marta> /combate iniciar a:Bruno, Elena, Rata")
        tab = await Tab.open(browser, page.url)
        await tab.become("Ana")

        async def taps(*labels, shows):
            for label in labels:
                await tab.press(label)
            await expect(tab.messages.filter(has_text=shows).last).to_be_visible()

        # Bruno has FIS 2, COM 3, ATL 3 and a pistol of +2.
        console.script_dice([4, 2])
        await taps("Atacar o usar", "pistola", "Rata", shows="Aplicado: Rata · herido")
        await taps("Atacar o usar", "Poción", "Elena", shows="Aplicado: Elena")
        await tab.type("/panel")
        await taps("Físico", "+ Atléticas", shows="Resultado · 7")

        await tab.type("/ficha crear Vera")
        await taps("Estudio", "Crear la ficha", shows="Vera entra en juego")


@needs_chromium
async def test_a_gm_gets_to_a_roll_of_her_own_attributes_in_few_taps(tmp_path):
    async with ready_table(Game.D6) as (console, page), chromium() as browser:
        await console.enter("Marta> /mesa cerrar")
        tab = await Tab.open(browser, page.url)
        await tab.become("Marta")

        await tab.type("/mesa crear propio nombre:Mareas")
        await tab.page.screenshot(path=tmp_path / "founded.png")
        await tab.press("Mis atributos")
        await tab.fill("Atributos", "Fuerza, Maña, Mente")
        await tab.page.screenshot(path=tmp_path / "attributes.png")
        await tab.press("Enviar")
        await tab.page.screenshot(path=tmp_path / "rules.png")

        await tab.press("Crear mi personaje")
        await tab.fill("Nombre", "Mara")
        await tab.press("Enviar")
        await tab.choose("Fuerza 2")
        await tab.page.screenshot(path=tmp_path / "builder.png")
        await tab.press("Siguiente")
        await tab.press("Crear la ficha")

        console.script_dice([3, 4])
        await tab.press("Probar: Fuerza")
        await expect(tab.last).to_contain_text("Éxito parcial · 9")
        await expect(tab.last).to_be_in_viewport(ratio=0.9)
        await tab.page.screenshot(path=tmp_path / "roll.png")
    assert (tab.taps, tab.characters) == (13, 55)
