import pytest

from tests.browser.player import PHONE
from tests.browser.server import Server
from tests.everywhere.engines import firefox, webkit
from tests.everywhere.page import Page
from tests.everywhere.player import Player

# Each stays with one worker, so that it starts only once.
ENGINES = [pytest.param(each, marks=pytest.mark.xdist_group(each.__name__)) for each in (webkit, firefox)]


@pytest.fixture(scope="session", params=ENGINES)
def start_engine(request):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("SE_OFFLINE", "true")  # Selenium may fetch no driver,
        monkeypatch.setenv("SE_AVOID_STATS", "true")  # and may tell nobody that it ran.
        monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
        yield request.param


@pytest.fixture(scope="session")
def engine(start_engine, tmp_path_factory):
    with start_engine(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
async def server(monkeypatch):
    started = Server(monkeypatch)
    await started.start()
    yield started
    await started.stop()


@pytest.fixture
async def player(engine, server):
    """At a phone's size. An error in the page fails the test."""
    player = Player(Page(engine), server)
    await player.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    yield player
    await player.leave()
    assert player.errors == []
