"""Retakes the README's picture from the real game: `.venv/bin/python -m tests.browser.pictures`."""

import asyncio
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from scripts.chromium import find_chromium
from tests.browser.autoplay import until_cue
from tests.browser.browsers import Browsers, launch
from tests.browser.server import Server

PICTURES = Path(__file__).parents[2] / "docs/pictures"
_FRAME = """
<body style="margin:0"><div style="display:inline-flex;gap:28px;padding:32px;align-items:center;
  background:linear-gradient(135deg,#6c4cf1,#2b2273 60%,#1a95ad);border-radius:28px">{}</div>"""
_DEVICE = """<img src="data:image/png;base64,{}" style="height:{}px;border:9px solid #0a0722;
  border-radius:{}px;box-shadow:0 12px 30px #0008">"""


async def flash(server, browsers):
    hands = {"Mia": "r3 r-slap y7 g-draw2 b5 b8 wild", "Grandpa": "g1 g2 b7 y4 y5", "Sam": "r1 g5 b2"}
    mia, grandpa, _ = await browsers.sit_down(hands, top="b2", turn=1, scores=(112, 87, 140))
    server.dice.picks.append(0)
    await grandpa.tap("blue 7", "Player Button")
    await server.pass_time(1500)
    return [await mia.page.screenshot()]


async def showdown(server, browsers):
    hands = {"Mia": "r5x2 r-skip y9x3 g4 g-reverse b6 wild-showdown", "Grandpa": "g1 g2 b7 y4"}
    mia, _ = await browsers.sit_down(hands, edition="showdown", top="r8", scores=(64, 131))
    await mia.tap("red 5 (duel for 2)", "Timer")
    await until_cue(server, mia)
    return [await mia.page.screenshot()]


async def home(server, browsers):
    player = await browsers.new_player()
    await player.go()
    await player.sees("Play Flash")
    return [await player.page.screenshot()]


async def main():
    async with async_playwright() as playwright:
        browser = await launch(playwright, find_chromium())
        shots = []
        for scene in (home, flash, showdown):
            with pytest.MonkeyPatch.context() as monkeypatch:
                server = Server(monkeypatch)
                await server.start()
                browsers = Browsers(browser, server, device_scale_factor=2)
                shots += await scene(server, browsers)
                await browsers.close()
                await server.stop()
        page = await browser.new_page(viewport={"width": 2000, "height": 900})
        await page.set_content(
            _FRAME.format("".join(_DEVICE.format(b64encode(shot).decode(), 620, 34) for shot in shots))
        )
        await page.locator("div").screenshot(path=PICTURES / "game.png", omit_background=True)


if __name__ == "__main__":
    asyncio.run(main())
