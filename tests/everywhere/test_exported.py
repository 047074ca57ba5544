"""The exported app's journeys, in Firefox and in WebKit."""

from contextlib import asynccontextmanager

import pytest

from tests.browser.player import PHONE
from tests.everywhere.engines import webkit
from tests.everywhere.page import Page
from tests.export import journeys
from tests.export.sites import Host, site_on_our_clock


@pytest.fixture
async def host():
    started = Host(site_on_our_clock(**journeys.SHORT_ROUNDS))
    await started.start()
    yield started
    await started.stop()


@pytest.fixture
def visit(start_engine, host, tmp_path):
    """Starts a browser of its own, whose home folder lasts for the test."""

    @asynccontextmanager
    async def visit():
        with start_engine(tmp_path) as engine:
            page = Page(engine)
            await page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
            yield (player := await journeys.arrive(page, host))
            await player.leave()
            assert player.errors == []

    return visit


async def test_flash_is_played_offline_and_a_units_scores_outlast_a_restart(host, visit, start_engine):
    async with visit() as player:
        await journeys.finish_flash_offline(player, host)
        await journeys.score_on_a_unit(await journeys.arrive(player.page, host))
        if (
            start_engine is webkit
        ):  # Its driver has only private windows, whose storage ends with the browser.
            await player.leave()
            await journeys.find_the_scores(await journeys.arrive(player.page, host))
            return
    async with visit() as player:
        await journeys.find_the_scores(player)


async def test_an_update_waits_for_a_break_in_the_match_and_loses_nothing(host, visit):
    async with visit() as player:
        await journeys.update_in_a_match(player, host)
