"""What a round of five goblins and their loot cost the GM in taps, at a phone's width."""

from playwright.async_api import expect

from bot.demo.table import ready_table
from bot.ops.cli import Game
from tests.demo.browser import Tab, chromium
from tests.demo.test_page import needs_chromium


@needs_chromium
async def test_five_goblins_act_in_five_taps_and_their_loot_is_shared_in_two():
    async with ready_table(Game.FANTASIA) as (console, page), chromium() as browser:
        tab = await Tab.open(browser, page.url)
        await tab.become("Marta")
        await tab.type("/biblioteca guardar pnj Goblin pv8 de8 equipo: Daga 1d, 6 gil")
        # Edgar rolls first, and acts after all five.
        console.script_dice([1, 1, *[6, 6] * 5])
        await tab.type("/combate iniciar a:Edgar, Goblin x5")

        tab.taps = 0
        console.script_dice([6, 6, 1] * 5)
        for label in ("Atacan los 5", "Daga", "Edgar", "Aplicar", "Siguiente"):
            await tab.press(label)
        await expect(tab.messages.filter(has_text="aciertan 5")).to_contain_text("Aplicado: Edgar")
        await expect(tab.last).to_contain_text("Ronda 1 · turno de Edgar")
        assert tab.taps <= 5

        await tab.type("/ajustar pv -8 a:goblins")
        await tab.type("/combate terminar")
        tab.taps = 0
        await tab.press("Repartir")
        shared = tab.messages.filter(has_text="Edgar recoge Daga ×2, gil ×10").last
        await expect(shared).to_be_in_viewport()
        assert tab.taps <= 2
