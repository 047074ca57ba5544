import pytest

from tests.browser.weight import first_load

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_first_load_is_small_and_all_from_our_own_server(server, new_player):
    load = await first_load(await new_player())
    assert load.unpacked > load.sent > 30_000
    assert load.sent <= 150_000
    assert [url for url in load.urls if not url.startswith(server.url)] == []
