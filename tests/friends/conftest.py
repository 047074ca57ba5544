import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.browsers import Browsers
from tests.friends.chromium import launch
from tests.friends.network import is_closed
from tests.friends.site import SHORT_MATCH, open_site


@pytest.fixture(scope="session", autouse=True)
def closed_network():
    if not is_closed():
        pytest.skip("WebRTC is tested only on a closed network. Run: ./check tests/friends")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def driver():
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(driver, chromium_path):
    return await launch(driver, chromium_path)


@pytest_asyncio.fixture(loop_scope="session")
async def site():
    async with open_site(**SHORT_MATCH) as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def browsers(browser, site):
    """An error in any console fails the test, except the browser's own about a relay that is down."""
    opened = Browsers(browser, site)
    yield opened
    await opened.close()
    errors = [error for player in opened.players for error in player.errors]
    assert [error for error in errors if not error.startswith("WebSocket connection to")] == []


@pytest.fixture
def new_player(browsers):
    return browsers.new_player
