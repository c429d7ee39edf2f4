"""Takes the README's pictures in Chromium: `uv run python -m scripts.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from bot.demo.table import ready_table
from tests.demo.browser import Tab, chromium

TALL = {"width": 390, "height": 780}
FOLDER = Path(__file__).parent.parent / "docs" / "images"

# Each picture's game, and the console lines that lead to it. Whoever speaks last is looking.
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
    "voice": (
        "fantasia",
        """Ana> /ficha editar retrato imagen:{Zeldarina}
        Caro> /ficha editar retrato imagen:{Lúa}
        Beto> /ficha editar retrato imagen:{Edgar}
        channel> general/taberna
        Caro> Lúa: Llevas toda la cena sonriendo. ¿Qué hiciste?
        Beto> Edgar: *Aparta su jarra, por si acaso.*
        Ana> Zeldarina: *Deja una llave oxidada sobre la mesa.* La llevaba el cocinero.
        Beto> Edgar: ¿Y te la dio sin más?
        Ana> Zeldarina: Digamos que todavía no la echa de menos.
        dice> 5 4
        Caro> Lúa: *La acerca a la vela.* Aquí hay algo escrito… [[men gd9]]
        Beto> Edgar: Dime que no pone «sótano».
        Ana> Zeldarina: *Ya está de pie, con el farol en la mano.*""",
    ),
    "horror": (
        "d6",
        """dice> 5 4 6
        Marta> /horror 3d # Treinta y un mineros muertos se quitan el sombrero
        dice> 3
        Ana> [Tirar Locura]""",
    ),
}
# The colours of each portrait: its background, its hood and its face.
PORTRAITS = {
    "Zeldarina": ("#d9c98a", "#2f6b45", "#f0c8a0"),
    "Lúa": ("#a9c4e8", "#4b3a8f", "#c68e62"),
    "Edgar": ("#d9a08a", "#59616e", "#e2b083"),
}


def draw_portrait(path, background, hood, face):
    """Draw a hooded figure, and return its path."""
    picture = Image.new("RGB", (256, 256), background)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((20, 185, 236, 360), hood)
    pen.ellipse((48, 28, 208, 215), hood)
    pen.ellipse((78, 76, 178, 194), face)
    for left in 100, 142:
        pen.ellipse((left, 120, left + 14, 138), "#222222")
    picture.save(path)
    return path


async def take(browser, path, game, lines):
    async with ready_table(game) as (console, page):
        for line in lines.splitlines():
            await console.enter(line)
        tab = await Tab.open(browser, page.url, device_scale_factor=1.5, viewport=TALL)
        await tab.become(lines.splitlines()[-1].partition(">")[0].strip())
        if "taberna" in lines:
            await tab.go("taberna")
        # The demo's own tips are not the bot's.
        tips = tab.messages.filter(has=tab.page.get_by_text("Demo", exact=True))
        await tips.evaluate_all("tips => tips.forEach(tip => tip.style.display = 'none')")
        await tab.page.wait_for_load_state("networkidle")
        await tab.page.screenshot(path=path)
        await tab.page.close()


async def main():
    with TemporaryDirectory() as scratch:
        portraits = {
            name: draw_portrait(Path(scratch, f"{name}.png"), *colours)
            for name, colours in PORTRAITS.items()
        }
        async with chromium() as browser:
            for name, (game, lines) in SCENES.items():
                await take(browser, FOLDER / f"{name}.png", game, lines.format(**portraits))


if __name__ == "__main__":
    asyncio.run(main())
