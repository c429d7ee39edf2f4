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
        self.messages = page.locator(".channel-message")
        self.send = page.locator("#send-message")
        self.last = self.messages.last
        # What it has cost the person so far.
        self.taps = self.characters = 0

    @classmethod
    async def open(cls, browser, url, **options):
        page = await browser.new_page(**{"viewport": PHONE} | options)
        await page.goto(url)
        tab = cls(page)
        await tab.settled()
        return tab

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
        await expect(self.send).to_be_enabled()

    async def type(self, line):
        box = self.page.locator("#channel-composer-input")
        self.taps += 2
        self.characters += len(line)
        await box.fill(line)
        await self.send.click()
        await expect(box).to_have_value("")
        await self.settled()

    async def fill(self, label, text):
        """Write in a field of the open form."""
        self.taps += 1
        self.characters += len(text)
        await self.page.get_by_role("textbox", name=label).fill(text)

    async def choose(self, option):
        """Pick an option of the last message's first menu."""
        self.taps += 2
        await self.last.get_by_role("combobox").first.click()
        await self.page.get_by_role("option", name=option).click()
        await self.settled()

    async def press(self, label):
        self.taps += 1
        await self.page.get_by_role("button", name=label).last.click()
        await self.settled()

    async def become(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()
