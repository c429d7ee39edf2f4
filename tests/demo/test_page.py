"""The demo's tables, and its page in Chromium."""

import os
import re
import socket

import pytest
from playwright.async_api import expect

from bot.demo.table import ready_table
from bot.ops.cli import Game
from bot.ops.terminal import Problem
from bot.ui.words import plain
from tests.demo.browser import CHROMIUM, Tab, chromium


@pytest.mark.parametrize("game", Game)
async def test_a_table_is_laid_and_all_that_it_suggests_works(game):
    player, *_, gm = plain(f"demo-{game}.people").split()
    async with ready_table(game) as (console, _):
        for name, text in zip((player, gm), plain(f"demo-{game}").split("Viewing as"), strict=True):
            for line in re.findall(r"`(/.*?)`", text):
                await console.enter(f"{name}> {line}")
        posts = console.discord.posts()
    assert [post.content for post in posts if "⚠" in post.content] == []
    assert sum("entra en juego" in post.content and not post.ephemeral for post in posts) == 3
    assert any("Ronda 1" in post.content for post in posts)


async def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="--port"):
        async with ready_table(Game.D6, taken.getsockname()[1]):
            pass


@pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CUBILETE_TEST_BROWSER")),
    reason="needs chromium on PATH, which .ci/run installs",
)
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
        await expect(tab.last).to_contain_text("Aquí no existe /cheqeo")
        await tab.type("/chequeo agilidda")
        await expect(tab.last.locator("blockquote")).to_have_text("agilidda")

        await tab.become("Marta")
        await expect(tab.last).to_contain_text("Aquí no existe")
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
        await tab.press("Submit")
        await tab.press("Siguiente")
        await tab.last.get_by_role("combobox").first.click()
        await tab.page.get_by_role("option", name="DPV 4").click()
        await expect(tab.last).to_contain_text(re.compile("Enano.*dpv4"))
