import pytest

from flashdown.server.assets import load_assets
from tests.browser.weight import first_load
from tests.test_languages import WHOLE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_first_load_is_small_and_all_from_our_own_server(server, new_player):
    assets = load_assets()
    heaviest = max(WHOLE, key=lambda language: len(assets[f"text/{language}.json"].packed))
    load = await first_load(await new_player(locale=heaviest), heaviest)
    assert load.unpacked > load.sent > 30_000
    assert load.sent <= 150_000
    assert [url for url in load.urls if not url.startswith(server.url)] == []
