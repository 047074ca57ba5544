"""The units for real cards, their score pad, and a screen that is passed round."""

import pytest
from playwright.async_api import expect

from tests.browser.crowds import OTHERS
from tests.browser.tour.tour import route


async def open_unit(tour, edition):
    screen = await tour.player()
    await tour.tap(screen, "home.real_cards")
    await expect(screen.page.locator(".home")).to_have_count(0)  # It has such a button too.
    await tour.tap(screen, f".game-button[data-edition={edition}]")
    return screen


async def flash_unit(tour, players):
    screen = await open_unit(tour, "flash")
    await tour.tap(screen, *(f"[data-number='{number + 1}'] .player-button" for number in range(players)))
    return screen


@route(twice=True)
async def test_choosing_a_unit(tour):
    screen = await tour.player()
    await tour.tap(screen, "home.real_cards")
    await tour.stop(screen, "unit.about", twice=True)
    await tour.tap(screen, "guide.title")
    await tour.stop(screen, "guide.slap")


@route(twice=True)
async def test_the_flash_unit_and_its_guide(tour):
    screen = await flash_unit(tour, 2)
    await tour.stop(screen, "unit.start", twice=True)
    await tour.tap(screen, "rules.label")
    await tour.stop(screen, "unit.reset", twice=True)
    await tour.tap(screen, "menu.close", ".play-button", ".play-button")
    await tour.stop(screen, ".paused-offers", twice=True)


@route()
async def test_a_round_of_five_on_the_flash_unit(tour):
    screen = await flash_unit(tour, 5)
    await tour.glance(screen, "unit.start")
    await tour.tap(screen, ".play-button")
    await tour.server.pass_time(14_500)
    await tour.stop(screen, "[data-state=blinking]")
    await tour.tap(screen, ".play-button")
    await tour.glance(screen, ".paused-offers")
    await tour.tap(screen, ".paused-offers .primary", ".tally input", ".keypad button")
    await tour.tap(screen, ".tally .action-bar .primary")
    await tour.stop(screen, "pad.missing")


@pytest.mark.everywhere
@route(wide_font=True)
async def test_the_longest_names_on_the_flash_unit(tour):
    screen = await flash_unit(tour, 6)
    await tour.tap(screen, "pad.open")
    for number in range(1, 7):
        await tour.field(screen, ("pad.name_of", f".+{number}")).fill(f"{number:W>16}")
        await screen.key("Tab")
    await tour.tap(screen, "pad.back")
    await expect(screen.page.locator(".facing [data-drawn^=WWW]")).to_have_count(6)
    await expect(screen.page.locator(".leave:visible")).to_have_count(6)
    await tour.glance(screen, ".leave")


@route(twice=True)
async def test_the_showdown_unit_and_the_score_pad(tour):
    screen = await open_unit(tour, "showdown")
    await tour.stop(screen, ".duel-unit")
    await tour.tap(screen, "pad.open", "pad.add_player", "pad.enter", ".tally input")
    for number in (2, 3):
        await tour.field(screen, ("pad.points_of", f".+{number}")).fill("20")
    await tour.stop(screen, ".tally", twice=True)
    await tour.tap(screen, "pad.save")
    await tour.stop(screen, "pad.went_out", twice=True)
    await tour.tap(screen, "menu.close", "rules.label")
    await tour.stop(screen, "guide.showdown_1")


@route(twice=True)
async def test_the_launcher(tour):
    screen = await open_unit(tour, "attack")
    await tour.stop(screen, ".launcher-unit", twice=True)
    tour.server.dice.shots.extend([8, 8])
    await tour.tap(screen, ".fire-button")
    await tour.server.pass_time(1000)
    await tour.stop(screen, "launcher.take")


@route(twice=True)
async def test_choosing_who_plays_on_a_passed_screen(tour):
    screen = await tour.player()
    await tour.tap(screen, "home.more", "home.pass", "roster.add_bot", "roster.add_bot")
    await tour.stop(screen, "passing.about", twice=True)


@route()
async def test_a_covered_hand(tour):
    hands = dict(list(OTHERS.items())[:4])
    (screen,) = await tour.sit_down(hands, edition="showdown", mode="passed", idle_seconds=0)
    await tour.stop(screen, "passing.lift")
