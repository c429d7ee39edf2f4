"""The demo's page in Chromium, used as a person would."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}

expect.set_options(timeout=15_000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


class Tab:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article")
        self.last = self.messages.last
        self.box = page.locator("#line")
        self.send = page.locator("#send")
        self.notice = page.locator("#notice")
        # What it has cost the person so far.
        self.taps = self.characters = 0
        self._errors = []
        page.on("pageerror", lambda error: self._errors.append(error))

    @classmethod
    async def open(cls, browser, url, **options):
        tab = cls(await browser.new_page(**{"viewport": PHONE} | options))
        await tab.page.goto(url)
        await tab.settled()
        return tab

    async def settled(self):
        """Wait until the page has drawn the answer to the last action, with no script error."""
        await self.page.locator("body[aria-busy=false]").wait_for()
        assert not self._errors

    async def tap(self, target):
        self.taps += 1
        await target.click()
        await self.settled()

    async def write(self, text):
        """Write in the box, and send nothing yet."""
        self.taps += 1
        self.characters += len(text)
        await self.box.fill(text)

    async def type(self, line):
        await self.write(line)
        await self.tap(self.send)

    async def attach(self, path):
        """Add a file to the next message or command."""
        self.taps += 2
        await self.page.locator("#files").set_input_files(path)
        await expect(self.page.locator("#extras")).to_contain_text(path.name)

    async def fill(self, label, text):
        """Write in a field of the open form, which `press("Enviar")` sends."""
        self.taps += 1
        self.characters += len(text)
        await self.page.get_by_role("textbox", name=label).fill(text)

    async def press(self, label):
        """Press the newest button that has this label: the open form's, if there is one."""
        await self.tap(self.page.get_by_role("button", name=label).last)

    async def pick(self, option):
        """Tap a command or a suggestion above the box, or an option of the open menu."""
        await self.tap(self.page.get_by_role("option", name=option).first)

    async def choose(self, option, menu=None):
        """Pick an option of the last message's first menu, or of the newest with that title."""
        await self._open_menu(menu)
        await self.pick(option)

    async def tick(self, *options, menu=None):
        """Tick or untick options in a menu that takes several."""
        await self._open_menu(menu)
        for option in options:
            await self.tap(self.page.get_by_role("checkbox", name=option).first)
        await self.press("Listo")

    async def _open_menu(self, title):
        if title:
            await self.tap(self.messages.get_by_role("combobox", name=title).last)
        else:
            await self.tap(self.last.get_by_role("combobox").first)

    async def use_menu(self, text, entry):
        """Use the menu of the newest message that says the text."""
        await self.tap(self.messages.filter(has_text=text).last.get_by_label("Menú del mensaje"))
        await self.pick(entry)

    async def go(self, place):
        """Open `general`, a thread by its name, or `MD`."""
        await self.tap(self.page.get_by_role("navigation").get_by_role("button", name=place))

    async def become(self, name):
        await self.page.locator("#people").select_option(label=name)
        await self.settled()
