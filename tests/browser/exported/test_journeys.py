"""The exported app's journeys, in Chromium. `tests/everywhere/` has them in Firefox and WebKit."""

import os
import signal

import pytest

from tests.browser.browsers import QUIET
from tests.browser.player import PHONE
from tests.everywhere.page import Page
from tests.export import journeys

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.everywhere]


class PlaywrightPage(Page):
    def __init__(self, page):
        self._page = page

    async def goto(self, url):
        await self._page.goto(url)

    async def reload(self):
        await self._page.reload()

    async def evaluate(self, code, *arguments):
        script = f"(given) => {{ const it = ({code}); return typeof it === 'function' ? it(...given) : it }}"
        return await self._page.evaluate(script, list(arguments))

    async def tap_at(self, x, y):
        await self._page.touchscreen.tap(x, y)

    async def type(self, text):
        await self._page.keyboard.type(text)


@pytest.fixture
def start(browser, chromium_path, tmp_path):
    """Starts a browser of its own, whose profile lasts for the test."""
    phone = {"viewport": {"width": PHONE[0], "height": PHONE[1]}, "has_touch": True, "is_mobile": True}
    return lambda: browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path, args=QUIET, locale="en-GB", reduced_motion="reduce", **phone
    )


async def kill(context):
    session = await context.browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    async with context.expect_event("close"):
        os.kill(next(each["id"] for each in processes if each["type"] == "browser"), signal.SIGKILL)


async def test_flash_is_played_offline_and_a_units_scores_outlast_a_killed_browser(host, start):
    async with await start() as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        player = await journeys.arrive(PlaywrightPage(context.pages[0]), host)
        assert host.sent < 5_000_000
        await journeys.finish_flash_offline(player, host)
        player = await journeys.arrive(player.page, host)
        await journeys.score_on_a_unit(player)
        assert [url for url in asked if not url.startswith((host.url, "blob:"))] == []
        await kill(context)
    async with await start() as context:
        player = await journeys.arrive(PlaywrightPage(context.pages[0]), host)
        await journeys.find_the_scores(player)
        await player.leave()
        assert player.errors == []


async def test_an_update_waits_for_a_break_in_the_match_and_loses_nothing(host, start):
    async with await start() as context:
        player = await journeys.arrive(PlaywrightPage(context.pages[0]), host)
        await journeys.update_in_a_match(player, host)
        await player.leave()
        assert player.errors == []
