"""Databases that a release left in a browser. Never write one again: a new layout adds its own."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests import export
from tests.browser.exported.visits import arrive, in_database, play
from tests.browser.tiers import everywhere

pytestmark = pytest.mark.asyncio(loop_scope="session")

STORED = Path(export.__file__).with_name("stored")
# The page goes on holding it open, as a tab of that release would.
_MAKE = """([layout, stores]) => new Promise((resolve) => {
  const request = indexedDB.open("flashdown", layout);
  request.onupgradeneeded = () => {
    for (const [name, rows] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of rows) store.add(value, key);
    }
  };
  request.onsuccess = () => {
    window.held = request.result;
    held.onversionchange = () => held.close();
    resolve();
  };
})"""


async def tab_of_layout(layout, new_player):
    old = await new_player()
    await old.go("licences.txt")
    await old.page.evaluate(_MAKE, [layout, json.loads((STORED / f"database-{layout}.json").read_bytes())])
    return old


async def open_oldest(player, title):
    """Returns its code."""
    await arrive(player)
    await expect(player.page.locator(".your-games .button")).to_have_count(4)
    await player.touch(player.page.locator(".your-games .button", has_text=title).last)
    return player.page.url[-5:]


@pytest.mark.parametrize("layout", [1, *everywhere(2)])
async def test_it_opens_and_no_season_or_unit_is_pruned_though_home_had_lost_it(new_player, layout):
    """Of five old tables, the first release listed only CDFHJ, and had lost the token of the season RRRRR."""
    ann = await tab_of_layout(layout, new_player)
    opened = []
    for _ in range(2):
        opened.append(await open_oldest(ann, "Flash unit"))
        await ann.tap("Scores")
        await expect(ann.page.locator(".standings .total")).to_have_text(["0", "31"])
        opened.append(await open_oldest(ann, "Sundays"))
        await ann.sees("Season 1 · 2 matches")
    stored = await in_database(ann, "(_, written) => written.getAllKeys()")
    assert sorted(opened) == stored == ["CDFHJ", "KKKKK", "NNNNN", "RRRRR"]


@pytest.mark.everywhere
async def test_a_game_in_a_tab_of_layout_1_is_stopped_since_it_could_store_no_more(new_player):
    old = await tab_of_layout(1, new_player)
    hold = """() => new Promise((held) => {
      const lock = navigator.locks.request("flashdown table CDFHJ", () => new Promise(() => held()));
      lock.catch((error) => (window.stoppedBy = error.name));
    })"""
    await old.page.evaluate(hold)
    await arrive(await new_player(beside=old))
    await old.page.wait_for_function("() => window.stoppedBy === 'AbortError'")


@pytest.mark.everywhere
async def test_a_frozen_tab_only_holds_up_the_upgrade_until_it_is_closed(new_player):
    old = await tab_of_layout(1, new_player)
    await old.page.evaluate("held.onversionchange = null")
    ann = await new_player(beside=old)
    await ann.go("#CDFHJ")
    await ann.sees("close that one")
    await old.page.close()
    # It comes from the spare copy.
    await ann.page.wait_for_function("() => localStorage['flashdown.exported.seat.CDFHJ']")
    await ann.tap("Try again", "Scores")
    await expect(ann.page.locator(".standings .total")).to_have_text(["0", "31"])


@pytest.mark.everywhere
async def test_a_game_stops_when_a_newer_release_upgrades_the_database(server, ann):
    await play(ann, "Play Classic")
    upgrade = """() => new Promise((resolve) => {
      sessionStorage["flashdown.reloaded"] = JSON.stringify({ at: Date.now() });
      indexedDB.open("flashdown", 99).onsuccess = () => resolve();
    })"""
    await ann.page.evaluate(upgrade)
    await ann.tap("Pause")
    await ann.sees("The game has been updated.")
