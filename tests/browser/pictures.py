"""Retakes the README's picture from the real game: `.venv/bin/python -m tests.browser.pictures`."""

import asyncio
from base64 import b64encode
from pathlib import Path

from playwright.async_api import async_playwright

from scripts.chromium import find_chromium
from tests.browser.autoplay import until_cue
from tests.browser.browsers import launch, serving
from tests.table.harness import CODE

PICTURE = Path(__file__).parents[2] / "docs/pictures/game.png"
_FRAME = """<body style="margin:0"><div style="display:inline-flex;gap:26px;padding:30px;align-items:center;
  border-radius:28px;background:linear-gradient(135deg,#6c4cf1,#2b2273 60%,#1a95ad)">{}</div>"""
_DEVICE = """<img src="data:image/png;base64,{}" style="height:{}px;border:9px solid #0a0722;
  border-radius:{}px;box-shadow:0 12px 30px #0008">"""


async def device(player, height=560, corner=30):
    await player.page.wait_for_function("!document.querySelector('.shout')")
    return _DEVICE.format(b64encode(await player.page.screenshot()).decode(), height, corner)


async def flash(server, browsers):
    hands = {
        "Mia": "r3 r-slap y7 g-draw2 b5 b8 wild",
        "Grandpa": "g1 g2 b7 y4 y5",
        "Sam": "r1 g5 b2",
        "Dad": "r2 r4 y1 y9 g7 b0",
    }
    mia, grandpa, *_ = await browsers.sit_down(
        hands, top="b2", turn=1, scores=(112, 87, 140, 64), turn_seconds=10
    )
    tv = await browsers.new_player((1920, 1080), touch=True, device_scale_factor=1)
    await tv.go(f"{CODE}?screen")
    await tv.page.locator(".qr").wait_for()
    server.dice.picks.append(0)
    await grandpa.tap("blue 7", "Done")
    await mia.page.locator(".seconds", has_text="8").wait_for()  # So that the clock is seen to drain.
    return [await device(mia), await device(tv, height=470, corner=12)]


async def showdown(server, browsers):
    hands = {"Mia": "r5x2 r-skip y9x3 g4 g-reverse b6 wild-showdown", "Grandpa": "g1 g2 b7 y4"}
    mia, _ = await browsers.sit_down(hands, edition="showdown", top="r8", scores=(64, 131))
    await mia.tap("red 5 (duel for 2)", "Start the race")
    await until_cue(server, mia)
    return [await device(mia)]


async def main():
    async with async_playwright() as playwright:
        browser = await launch(playwright, find_chromium())
        devices = []
        for scene in (flash, showdown):
            async with serving(browser, device_scale_factor=2) as (server, browsers):
                devices += await scene(server, browsers)
        page = await browser.new_page(viewport={"width": 2000, "height": 900})
        await page.set_content(_FRAME.format("".join(devices)))
        await page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    asyncio.run(main())
