"""A table that is kept, over several evenings."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.kept import keep
from tests.browser.player import LAPTOP
from tests.table.harness import CODE
from tests.table.seasons import after_matches

pytestmark = pytest.mark.asyncio(loop_scope="session")

_A_WEEK_PASSES = """() => {
  const games = JSON.parse(localStorage["flashdown.games"]);
  for (const game of Object.values(games)) game.at -= 7 * 24 * 3600_000;
  localStorage["flashdown.games"] = JSON.stringify(games);
}"""
FAMILY = {"Ann": "r1", "Bob": "g1 g2", "Gran": "b1 b2"}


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


@pytest.mark.everywhere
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
    await ann.tap("Show it there")
    for player in (gran, tv):
        await player.sees("Season 1 · 3 matches")
        wins = await player.page.locator(".season-wins").all_text_contents()
        assert sum(int(each[0]) for each in wins) == 3
    await expect(tv.page.locator(".season-standings li", has_text="Gran")).to_contain_text("2 played")
    await expect(tv.page.locator(".season-past")).to_have_count(0)
    await expect(gran.page.locator(".season-past li")).to_have_count(3)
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


async def test_a_new_season_and_a_deleted_table_are_undone_or_erased(server, sit_down):
    ann, bob = await sit_down(FAMILY, 2, edition="classic", target=0)
    await ann.tap("red 1")
    await keep(ann, "Fridays")
    await ann.tap("New season", "New season")
    await bob.sees("Fridays · Season 2 · no match yet")
    await bob.touch(bob.page.get_by_text("Past matches"))
    await bob.sees("Season 1 · 1. Classic: Ann")
    await ann.tap("Undo new season")
    await ann.sees("Season 1 goes on")
    await ann.tap("Undo new season")
    await bob.sees("Fridays · Season 1 · 1 match")

    await ann.tap("Delete table", "Delete table")
    await bob.sees("This table has been deleted.")
    await expect(bob.button("Undo")).to_be_hidden()
    await ann.sees("For 30 days you can bring it back")
    await ann.tap("Home")
    await ann.touch(ann.page.get_by_text("Recently removed"))
    await ann.touch(ann.page.locator(".removed-games .button", has_text="Fridays"))
    await ann.tap("Undo")
    await ann.touch(ann.page.get_by_text("Name and season"))
    await bob.tap("Try again")
    await bob.sees("Fridays · Season 1 · 1 match")

    await ann.tap("New season", "New season", "Erase earlier seasons", "Erase earlier seasons")
    await expect(bob.page.locator(".season-past li")).to_have_count(0)
    await expect(ann.button("Undo new season")).to_be_hidden()
    await ann.tap("Delete table", "Delete table", "Erase now", "Erase now")
    await ann.sees("This table has been erased for good.")
    await ann.tap("Home")
    await expect(ann.page.locator(".games-panel")).to_be_hidden()
    assert not server.store.records[CODE]


async def test_the_standings_download_with_names_as_text(sit_down):
    ann, _ = await sit_down({"007": "r1", "Zoë": "g1 g2", "=1+1": "b1 b2"}, 2, edition="classic", target=0)
    await ann.tap("red 1")
    await keep(ann, "Fridays")
    await ann.touch(ann.page.get_by_text("Past matches"))
    async with ann.page.expect_download() as saving:
        await ann.tap("Download standings (CSV)")
    heading, first, *others = (await (await saving.value).path()).read_text("utf-8").splitlines()
    assert (heading, first) == ('\ufeff"Player","Wins","Matches"', '"\'007",1,1')
    assert sorted(others) == ['"\'=1+1",0,1', '"Zoë",0,1']


async def test_older_matches_are_listed_and_watched(server, new_player):
    table, host = after_matches(45)
    server.store.records[CODE], server.store.archives[CODE] = table.record, table.archive
    ann = await new_player(script=f"localStorage['flashdown.seat.{CODE}'] = '\"{host.token}\"'")
    await ann.go(CODE)
    await ann.touch(ann.page.get_by_text("Past matches"))
    while await ann.button("Older matches").is_visible():
        await ann.tap("Older matches")
    titles = await ann.page.locator(".season-past b").all_text_contents()
    assert [int(each.split(".")[0]) for each in titles] == list(range(45, 0, -1))
    await ann.touch(ann.page.locator(".season-past button").last)
    await expect(ann.page.locator(".open-cards")).to_have_count(3)
