"""A guest who cannot get through is told why, and gets in once that is mended."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.browser.browsers import Browsers
from tests.friends.evening import WHOLE_MATCH, by_selector, deal, finish_match, give_name, join, make_table
from tests.friends.network import TURN, browser_at_home, published, running_turn
from tests.friends.site import SHORT_MATCH, open_site

pytestmark = [pytest.mark.everywhere, pytest.mark.asyncio(loop_scope="session")]


async def test_no_host_and_no_relay_are_told_apart_and_mend_by_themselves(new_player, site):
    ann, ben = by_selector(await new_player()), by_selector(await new_player())
    invitation = await make_table(ann)
    await ann.leave()
    await ben.go(invitation)
    await ben.sees(".finding h1", "The table is not open.")

    for relay in site.relays:
        await relay.kill()
    await ben.sees(".finding h1", "No relay answers.")
    await ann.go(invitation)
    await ann.sees(".no-relay")

    await site.relays[1].start()
    await give_name(ben, "Ben")
    await ann.sees(".lobby", "Ben")
    await ann.page.locator(".no-relay").wait_until_gone()


@pytest_asyncio.fixture(loop_scope="session")
async def in_two_homes(driver, chromium_path, tmp_path):
    """Opens a site with these ICE servers, and gives a player in each home."""
    async with AsyncExitStack() as stack:

        async def visit(ice):
            site = await stack.enter_async_context(open_site(ice, **SHORT_MATCH))
            await stack.enter_async_context(published(site.ports))
            players = []
            for home in (1, 2):
                browser = await stack.enter_async_context(
                    browser_at_home(home, driver, chromium_path, tmp_path)
                )
                players.append(by_selector(await Browsers(browser, site).new_player()))
            return players

        yield visit


async def test_two_homes_with_no_route_between_them_are_told_so(in_two_homes):
    ann, ben = await in_two_homes(ice=[])
    await ben.go(await make_table(ann))
    await ben.sees(".finding h1", "The table is open, but this network cannot reach it.")


@WHOLE_MATCH
async def test_they_play_through_a_turn_server(in_two_homes, tmp_path):
    async with running_turn(tmp_path):
        ann, ben = await in_two_homes(ice=[TURN])
        await join(ben, await make_table(ann), "Ben")
        await deal(ann, [ben])
        await finish_match({"Ann": ann, "Ben": ben})
