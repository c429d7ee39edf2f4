"""Takes the README's pictures in Chromium: `uv run python -m scripts.screenshots`."""

import asyncio
from pathlib import Path

from bot.demo.table import ready_table
from tests.demo.browser import Tab, chromium

TALL = {"width": 390, "height": 780}
FOLDER = Path(__file__).parent.parent / "docs" / "images"

# Each picture's game, and the console lines that lead to it.
SCENES = {
    "check": (
        "fantasia",
        """dice> 3 4
        Beto> /chequeo men gd9 # busco la puerta secreta
        dice> 5 2
        Caro> /decir *Alzo el farol* y leo las runas del dintel [[men gd9]]
        dice> 2 1 4 3
        Ana> /chequeo AGI GD9 sue:2 # salto el foso""",
    ),
    "fight": (
        "d6",
        """Marta> /mesa ajustes aplicar automático
        Marta> /ajustar pv -2 a:Elena
        Marta> /ajustar estado +aturdido com-1 2 turnos a:Íñigo
        dice> 4 2 5 3
        Marta> /combate iniciar
        dice> 2 4 6
        Ana> /atacar pistola 3d-medio objetivo:Sectario""",
    ),
    "sheet": ("fantasia", "Ana> /ficha ver"),
    "odds": ("fantasia", "Ana> /probabilidad agi gd11"),
}


async def take(browser, path, game, lines):
    async with ready_table(game) as (console, page):
        for line in lines.splitlines():
            await console.enter(line)
        tab = await Tab.open(browser, page.url, device_scale_factor=1.5, viewport=TALL)
        await tab.become("Ana")
        await tab.page.wait_for_load_state("networkidle")
        await tab.page.screenshot(path=path)
        await tab.page.close()


async def main():
    async with chromium() as browser:
        for name, ctx in SCENES.items():
            await take(browser, FOLDER / f"{name}.png", *ctx)


if __name__ == "__main__":
    asyncio.run(main())
