"""Joining by a picture, the games' tiles and the grouped options, on phones and the TV."""

from playwright.async_api import expect

from tests.browser.crowds import CATALOGUES
from tests.browser.tour.tour import route


async def join_as(tour, code, picture):
    player = await tour.player(code)
    await tour.tap(player, f".name-form [value={picture}]", ".name-form > .big")
    await tour.sees(player, ".lobby")
    return player


@route()
async def test_a_family_gathers_by_pictures(tour):
    ann = await tour.player()
    await tour.tap(ann, "home.friends", ".name-form [value=owl]")
    await tour.stop(ann, "name.optional")
    await tour.tap(ann, "name.create")
    code = await ann.page.locator(".code").inner_text()
    tv = await tour.tv(code)
    await tour.glance(tv, ".tv-lobby .game-choice")
    child = await join_as(tour, code, "fox")
    animals = [CATALOGUES[tour.manner.language][f"picture.{each}"] for each in ("owl", "fox")]
    await expect(tv.page.locator(".seat-name")).to_have_text(animals)
    await tour.tap(ann, "roster.add_bot", ".seated li:nth-child(2) [value=child]")
    await tour.glance(ann, "help.gives.easy")
    await tour.glance(child, ".picture-guide")
    await tour.stop(tv, ".minutes")
    await tour.tap(ann, ".game-choice [value=showdown]", ".game-summary", "settings.more")
    await expect(ann.page.locator("#option-four_on_two")).to_be_hidden()
    await tour.tap(ann, "#option-stacking", "#option-four_on_two", "#option-draw_to_match")
    await tour.stop(ann, "settings.group.penalties")
    await tour.tap(ann, *["roster.add_bot"] * 5)
    await tour.glance(tv, ".tv-side[data-full]")
