"""A table that is kept, over several evenings."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.player import LAPTOP
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

_A_WEEK_PASSES = """() => {
  const games = JSON.parse(localStorage["flashdown.games"]);
  for (const game of Object.values(games)) game.at -= 7 * 24 * 3600_000;
  localStorage["flashdown.games"] = JSON.stringify(games);
}"""
FAMILY = {"Ann": "r1", "Bob": "g1 g2", "Gran": "b1 b2"}


async def keep(player, name):
    await player.touch(player.page.get_by_text("Keep this table"))
    await player.page.get_by_label("The table's name").fill(name)
    await player.tap("Keep")


async def next_evening(server, *players):
    """Everyone goes home and the server is restarted, and then some come back by their own list."""
    await server.stop()
    await server.start()
    for player in players:
        await player.page.evaluate(_A_WEEK_PASSES)
        await player.go()
        await player.touch(player.page.locator(".your-games .button", has_text="<b>Fridays</b>"))
        await player.sees("<b>Fridays</b> · Season")


async def rematch(server, *players):
    for guest in players[1:]:
        await guest.tap("I'm ready")
    await players[0].tap("Play")
    await server.pass_time(timing.COUNT_IN)
    await finish_round(server, players)


async def test_three_evenings_with_a_restart_between_and_a_week_missed(server, sit_down, new_player):
    everyone = ann, bob, gran = await sit_down(FAMILY, edition="classic", target=0, hand_size=3)
    await ann.tap("red 1")
    await keep(ann, " <b>Fridays</b> ")
    await bob.sees("Season 1 · 1 match")
    await expect(bob.page.get_by_text("Name and season")).to_be_hidden()
    for player in everyone:
        await player.go("healthz")

    await next_evening(server, ann, bob)
    await rematch(server, ann, bob)
    await expect(ann.page.locator(".score-rows li")).to_have_count(2)
    await expect(bob.page.locator(".season-standings li", has_text="Gran")).to_contain_text(
        "1 played · not here today"
    )
    for player in (ann, bob):
        await player.go("healthz")

    await next_evening(server, *everyone)
    await rematch(server, *everyone)
    await ann.tap("Change game or players")
    tv = await new_player(LAPTOP)
    await tv.go(f"{CODE}?screen")
    for player in (gran, tv):
        await player.sees("Season 1 · 3 matches")
        await expect(player.page.locator(".season-past li")).to_have_count(3)
        wins = await player.page.locator(".season-wins").all_text_contents()
        assert sum(int(each[0]) for each in wins) == 3
    await expect(tv.page.locator(".season-standings li", has_text="Gran")).to_contain_text("2 played")
    await expect(tv.page.locator(".season-past button")).to_have_count(0)
    await gran.touch(gran.page.get_by_text("Past matches"))
    today = await gran.page.evaluate("new Date().toLocaleDateString('en', {day: 'numeric', month: 'short'})")
    await expect(gran.page.locator(".season-past small").first).to_contain_text(today)
    await gran.tap("Watch again: 1. Classic: Ann")
    await expect(gran.page.locator(".open-cards").first).to_have_accessible_name("red 1")
    pictures = await gran.page.locator(".open-hand .avatar").evaluate_all(
        "(all) => all.map((each) => each.innerHTML)"
    )
    assert len(set(pictures)) == 3
    await gran.tap("Close")
    guest = await new_player()
    await guest.go(CODE)
    await expect(guest.page.locator(".table-title")).to_have_text("<b>Fridays</b>")
    await gran.tap("Home")
    await expect(gran.page.locator(".your-games .avatar")).to_have_count(3)


async def test_the_host_starts_a_new_season_and_deletes_the_table(server, sit_down):
    ann, bob = await sit_down(FAMILY, 2, edition="classic", target=0)
    await ann.tap("red 1")
    await keep(ann, "Fridays")
    await ann.touch(ann.page.get_by_text("Name and season"))
    await ann.tap("New season", "New season")
    await bob.sees("Fridays · Season 2 · no match yet")
    await ann.tap("Delete table", "Delete table")
    await bob.sees("The host has deleted this table.")
    await bob.tap("Home")
    await expect(bob.page.locator(".games-panel")).to_be_hidden()
    assert server.store.records[CODE] == []
