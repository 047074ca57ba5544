"""Retakes docs/pictures from the real game: `.venv/bin/python -m tests.browser.pictures`."""

import asyncio
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from scripts.chromium import find_chromium
from tests.browser.autoplay import finish_round, until_cue
from tests.browser.browsers import launch, serving
from tests.table.harness import CODE

FOLDER = Path(__file__).parents[2] / "docs/pictures"
_FRAME = """<body style="margin:0"><div style="display:inline-flex;gap:26px;padding:30px;align-items:center;
  border-radius:28px;background:linear-gradient(135deg,#6c4cf1,#2b2273 60%,#1a95ad)">{}</div>"""
_DEVICE = """<img src="data:image/png;base64,{}" style="height:{}px;border:9px solid #0a0722;
  border-radius:{}px;box-shadow:0 12px 30px #0008">"""
_FAMILY = {"Dad": "bear", "Mia": "fox", "Grandma": "owl"}
_PHONE = (390, 760)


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
    yield "game", [await device(mia), await device(tv, height=470, corner=12)]


async def showdown(server, browsers):
    hands = {"Mia": "r5x2 r-skip y9x3 g4 g-reverse b6 wild-showdown", "Grandpa": "g1 g2 b7 y4"}
    mia, _ = await browsers.sit_down(hands, edition="showdown", top="r8", scores=(64, 131))
    await mia.tap("red 5 (duel for 2)", "Start the race")
    await until_cue(server, mia)
    yield "game", [await device(mia)]


async def join(browsers, code, name):
    player = await browsers.new_player(_PHONE)
    await player.go(code)
    await player.touch(player.page.locator(f".name-form [value={_FAMILY[name]}]"))
    await player.page.get_by_label("Your name").fill(name)
    await player.tap("Join")
    await player.page.locator(".lobby").wait_for()
    return player


async def first_game(server, browsers):
    """Follows the steps of docs/playing/first-game.md."""
    tv = await browsers.new_player((1280, 720), touch=True)
    await tv.go()
    await tv.tap("Use this screen as the TV")
    code = await tv.page.locator(".code").inner_text()
    dad, mia, grandma = family = [await join(browsers, code, name) for name in _FAMILY]
    yield "lobby", [await device(tv, height=400, corner=12)]

    for name, help_ in (("Mia", "child"), ("Grandma", "unhurried")):
        await dad.touch(dad.page.locator(".seated li", has_text=name).locator(f"[value={help_}]"))
    yield "help", [await device(dad), await device(mia)]

    for guest in (mia, grandma):
        await guest.tap("I'm ready")
    server.dice.picks.append(1)
    await dad.tap("Play")
    await server.pass_time(3000)
    yield "turn", [await device(mia), await device(dad)]

    race = []

    async def tap_and_watch_the_first_race(player, target):
        if len(race) == 1 and await dad.page.locator("[data-race=cued]").count():
            race.append(await device(dad))
        await player.touch(target)
        if not race and await dad.page.get_by_text("Wait for green").count():
            race.append(await device(dad))

    await finish_round(server, family, tap_and_watch_the_first_race)
    assert len(race) == 2, "this deal has no race"
    yield "race", race

    podium = await device(dad)
    await dad.touch(dad.page.get_by_text("Keep this table"))
    await dad.page.get_by_label("The table's name").fill("Sunday cards")
    await dad.tap("Keep")
    await dad.page.locator(".host-link .qr").scroll_into_view_if_needed()
    yield "keep", [podium, await device(dad)]


async def main():
    async with async_playwright() as playwright:
        browser = await launch(playwright, find_chromium())
        pictures = {}
        for scene in (flash, showdown, first_game):
            async with serving(browser, device_scale_factor=2) as (server, browsers):
                async for name, devices in scene(server, browsers):
                    pictures.setdefault(name, []).extend(devices)
        page = await browser.new_page(viewport={"width": 2000, "height": 900})
        for name, devices in pictures.items():
            await page.set_content(_FRAME.format("".join(devices)))
            shot = await page.locator("div").screenshot(omit_background=True)
            Image.open(BytesIO(shot)).save(FOLDER / f"{name}.webp", quality=88)


if __name__ == "__main__":
    asyncio.run(main())
