import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.browsers import Browsers, launch
from tests.browser.server import Server

_SHARED_KEYS = """new MutationObserver(() => {
  const keyOf = (each) => each.getAttribute("aria-keyshortcuts").toLowerCase();
  const all = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const repeated = (among) => among.filter((a) => among.some((b) => a !== b && keyOf(a) === keyOf(b)));
  const shown = (each) => each.checkVisibility({ visibilityProperty: true });
  const [shared] = repeated(repeated(all).filter(shown));
  if (shared) console.error(`Two controls have the key ${keyOf(shared)}`);
}).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-keyshortcuts", "hidden"] })"""


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium_path):
    async with async_playwright() as playwright:
        yield await launch(playwright, chromium_path)


@pytest_asyncio.fixture(loop_scope="session")
async def server(monkeypatch):
    started = Server(monkeypatch)
    await started.start()
    yield started
    await started.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def browsers(browser, server):
    """An error in any console fails the test."""
    opened = Browsers(browser, server, _SHARED_KEYS)
    yield opened
    await opened.close()
    assert [error for player in opened.players for error in player.errors] == []


@pytest.fixture
def new_player(browsers):
    return browsers.new_player


@pytest.fixture
def sit_down(browsers):
    return browsers.sit_down
