import pytest_asyncio

from tests.browser.exported.visits import arrive
from tests.export.clock import Clock
from tests.export.journeys import SHORT_ROUNDS
from tests.export.sites import Host, site_on_our_clock


@pytest_asyncio.fixture(loop_scope="session")
async def host():
    started = Host(site_on_our_clock(**SHORT_ROUNDS))
    await started.start()
    yield started
    await started.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def server(host):
    """In place of the real one, so that the usual `new_player` opens the exported app."""
    return Clock(host)


@pytest_asyncio.fixture(loop_scope="session")
async def ann(new_player):
    return await arrive(await new_player())
