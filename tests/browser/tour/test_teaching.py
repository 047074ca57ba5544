"""The three pictures of each game, and getting ready by a practice race."""

import pytest
from playwright.async_api import expect

from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.race import RACES
from tests.browser.tour.test_getting_in import host
from tests.browser.tour.tour import route

BIG_BUTTON = ".practice .control-main"


async def gather(tour):
    ann, code = await host(tour, "Ann")
    bob = await tour.player(code)
    await tour.type(bob, "#name", "Bob")
    return ann, bob


@route()
async def test_a_practice_slap(tour):
    ann, bob = await gather(tour)
    await tour.tap(bob, "practice.slap")
    await tour.stop(bob, "practice.waiting")
    await tour.server.pass_time(RACES["slap"].wait[0] - 100)
    await tour.tap(bob, BIG_BUTTON)
    await tour.stop(bob, "practice.stopped")
    await tour.server.pass_time(2000 + RACES["slap"].wait[1])
    await tour.stop(bob, ".practice .race-cued")
    await expect(bob.page.locator(".practice")).to_have_css("background-image", "none")
    await tour.sees(ann, ("lobby.waiting_for", "Bob"))
    await bob.key("Space")
    await tour.stop(bob, "practice.hit")
    await tour.sees(ann, "lobby.all_ready")

    # The host starts from inside a practice, and Bob's gives way.
    await tour.tap(bob, "practice.again")
    await tour.tap(ann, "practice.slap", ".practice header .button")
    for player in (ann, bob):
        await tour.sees(player, ".table")
        await expect(player.page.locator(".practice")).to_have_count(0)


@pytest.mark.everywhere
@route(every_language=True)
async def test_each_games_pictures(tour):
    ann, bob = await gather(tour)
    for name in EDITIONS:
        await tour.tap(ann, f".game-choice [value={name}]")
        await expect(bob.page.locator(".teaching .scene")).to_have_count(3)
        races = edition_named(name).race is not None
        await expect(bob.page.locator(".practise-button")).to_be_visible(visible=races)
        await tour.glance(bob, ".teaching")


@pytest.mark.everywhere
@route()
async def test_a_practice_duel_and_the_ways_out(tour):
    ann, bob = await gather(tour)
    await tour.tap(ann, ".game-choice [value=showdown]")
    await tour.tap(bob, "practice.duel")
    await bob.key("Escape")
    await expect(bob.page.locator(".practise-button")).to_be_focused()
    await bob.key("Enter")
    await tour.server.pass_time(RACES["duel"].wait[1])
    await tour.stop(bob, ".practice .race-cued")
    await tour.tap(bob, ".practice header .button")
    await tour.sees(bob, "lobby.waiting_for_host")

    await tour.tap(bob, "practice.duel")
    await tour.tap(ann, ".game-choice [value=classic]")
    await expect(bob.page.locator(".practice")).to_have_count(0)
