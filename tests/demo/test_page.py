"""The demo's tables, and its page in Chromium."""

import os
import re
import socket

import pytest
from playwright.async_api import expect

from bot.demo.table import ready_table
from bot.ops.cli import Game
from bot.ops.terminal import Problem
from bot.ui.words import say_plain
from tests.demo.browser import CHROMIUM, Tab, chromium

needs_chromium = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CUBILETE_TEST_BROWSER")),
    reason="needs chromium on PATH, which .ci/run installs",
)


@pytest.mark.parametrize("game", Game)
async def test_a_table_is_laid_and_all_that_it_suggests_works(game):
    player, *_, gm = say_plain(f"demo-{game}.people").split()
    async with ready_table(game) as (console, _):
        for name, text in zip(
            (player, gm), say_plain(f"demo-{game}").split("**Eres**"), strict=True
        ):
            for line in re.findall(r"`(/.*?)`", text):
                await console.enter(f"{name}> {line}")
        posts = console.discord.posts()
    assert [post.text for post in posts if "⚠" in post.text] == []
    assert sum("entra en juego" in post.content and not post.ephemeral for post in posts) == 3
    assert any("Ronda 1" in post.content for post in posts)


async def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="--port"):
        async with ready_table(Game.D6, taken.getsockname()[1]):
            pass


@needs_chromium
async def test_lines_buttons_menus_and_forms_work_for_each_person():
    async with ready_table(Game.FANTASIA) as (console, page), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await expect(tab.last).to_contain_text("Eres Ana")
        await expect(tab.last).to_be_in_viewport()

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
