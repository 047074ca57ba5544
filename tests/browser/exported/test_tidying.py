"""Tidy up can be undone for 30 days, and only then does the table go."""

from datetime import datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.exported.visits import arrive, in_database, play

pytestmark = pytest.mark.asyncio(loop_scope="session")

_CODES = "(_, written) => written.getAllKeys()"
TIDIED = datetime(2040, 3, 1, 12)  # Long after the last move.


async def tidy_a_unit(ann):
    await play(ann, "Use real cards", "Showdown unit")
    await ann.tap("Scores", "Score a round")
    await ann.choose("Player 1")
    await ann.page.get_by_label("Points left for Player 2").fill("9")
    await ann.tap("Save", "Close", "Home")
    await ann.page.clock.set_fixed_time(TIDIED)
    await ann.tap("Tidy up", "Take off this list: Showdown unit")


async def until_erased(ann):
    await ann.page.wait_for_function("() => localStorage['flashdown.exported.games'] === '{}'")
    assert await in_database(ann, "(entries) => entries.count()") == 0
    assert await ann.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('seat'))") == []


async def test_a_unit_is_put_back_with_its_scores_on_the_last_day(ann):
    await tidy_a_unit(ann)
    await ann.page.clock.set_fixed_time(TIDIED + timedelta(days=29, hours=23))
    await arrive(ann)
    await ann.touch(ann.page.get_by_text("Recently removed"))
    await ann.touch(ann.page.get_by_role("button", name="Put back"))
    await play(ann, "Use real cards", "Showdown unit")
    await ann.tap("Scores")
    await expect(ann.page.locator(".standings .total")).to_have_text(["9", "0"])


@pytest.mark.everywhere
async def test_it_is_erased_after_30_days(ann):
    await tidy_a_unit(ann)
    await ann.page.clock.set_fixed_time(TIDIED + timedelta(days=30, hours=1))
    await arrive(ann)
    await expect(ann.page.locator(".games-panel")).to_be_hidden()
    await until_erased(ann)


@pytest.mark.everywhere
async def test_it_is_erased_at_once_when_asked(ann):
    await tidy_a_unit(ann)
    await ann.tap("Erase now: Showdown unit")
    await ann.sees("Erase this game and all its scores for good?")
    assert len(await in_database(ann, _CODES)) == 1
    await ann.tap("Erase")
    await until_erased(ann)
