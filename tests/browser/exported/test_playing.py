"""Everything for one device, with no server."""

import json
import re

import pytest
from playwright.async_api import expect

from flashdown import Match
from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.exported.visits import arrive, play
from tests.browser.tiers import everywhere
from tests.browser.units import says
from tests.export.sites import site_on_our_clock
from tests.test_languages import catalogue

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("game", ["Showdown", *everywhere("Attack")])  # The journeys play the other two.
async def test_a_round_against_bots_is_played_and_downloaded(server, ann, game):
    await play(ann, f"Play {game}")
    await finish_round(server, [ann])
    async with ann.page.expect_download() as download:
        await ann.tap("Download this round")
    match = Match.load((await (await download.value).path()).read_text("utf-8"))
    assert (match.rules.edition, match.rules.hand_size) == (game.lower(), 3)


@pytest.mark.everywhere
async def test_each_lesson_unit_and_a_passed_screen_opens_and_answers(server, ann):
    for game in ("Flash", "Showdown", "Attack"):
        await play(ann, f"Learn {game}")
        await server.pass_time(timing.COUNT_IN)
        await ann.tap("red 5")
        await ann.sees("Good!")
        await ann.page.go_back()
    for unit, taps, words in (
        ("Flash unit", ["Player Button 1", "Player Button 2", "Play/Pause"], "turn"),
        ("Showdown unit", ["Timer"], "Go!|takes|again"),
        ("Attack launcher", ["Press the launcher"], "Take|Click"),
    ):
        await play(ann, "Use real cards", unit)
        await ann.tap(*taps)
        await server.pass_time(timing.COUNT_IN + timing.LIGHT_RACES + 1000)
        await says(ann, re.compile(words))
        await ann.page.go_back()
        await ann.tap("Home")
    await play(ann, "Pass and play", "Play")
    await server.pass_time(timing.COUNT_IN)
    await ann.touch(ann.page.locator(".hand-cover button"))
    await expect(ann.hand.first).to_be_visible()


@pytest.mark.everywhere
async def test_bots_and_rules_are_chosen_in_a_lobby_that_invites_nobody(server, ann):
    await play(ann, "Choose bots and rules")
    await expect(ann.page.locator(".invite:visible")).to_have_count(0)
    await ann.open_settings()
    await ann.choose("Showdown")
    await ann.tap("Add a bot", "Play")
    await expect(ann.page.locator(".table[data-edition=showdown] .seat")).to_have_count(4)


@pytest.mark.everywhere
async def test_play_with_friends_leads_to_the_server_that_the_site_names(host, new_player):
    host.files = site_on_our_clock(server="https://cards.example/")
    bob = await new_player()
    await bob.go()
    await bob.tap("Play with friends")
    link = bob.page.get_by_role("link", name="Play on the server")
    await expect(link).to_have_attribute("href", "https://cards.example/")


@pytest.mark.everywhere
async def test_it_can_be_installed_and_tells_an_iphone_how(host, new_player):
    ann = await arrive(await new_player(script="navigator.standalone = false"))
    await ann.sees("tap Share")
    session = await ann.page.context.new_cdp_session(ann.page)
    manifest = await session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], host.url)
    assert all(icon["src"] in host.files for icon in json.loads(manifest["data"])["icons"])


@pytest.mark.everywhere
async def test_a_round_in_pairs_with_runs_is_played_and_an_earlier_match_is_watched_again(server, ann):
    await play(ann, catalogue("en")["export.choose"]["other"])
    await ann.touch(ann.page.get_by_role("switch", name="Partners"))
    await ann.open_settings()
    for choice in ("Classic", "One round", "Party"):
        await ann.choose(choice)
    await ann.tap("Play")
    await server.pass_time(timing.COUNT_IN)
    await expect(ann.page.locator(".partner-hand")).to_be_visible()
    await finish_round(server, [ann])
    await expect(ann.page.locator(".score-rows li")).to_have_count(2)
    await ann.tap("Change game or players")
    await ann.touch(ann.page.get_by_text("Past matches"))
    await ann.touch(ann.page.locator(".season-past button"))
    await expect(ann.page.locator(".open-hand")).to_have_count(4)
