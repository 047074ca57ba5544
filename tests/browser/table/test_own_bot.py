import pytest
from playwright.async_api import expect

from flashdown.server.offered_bots import OfferedBots
from flashdown.user_bots.finding import find_bot

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOARDER = """
class Hoarder:
    def choose(self, view):
        return view.legal[-1]
"""


async def test_a_bot_from_outside_the_project_is_seated_and_makes_its_own_moves(server, new_player, tmp_path):
    (tmp_path / "mine.py").write_text(HOARDER)
    await server.stop()
    server.bots = OfferedBots({find_bot(str(tmp_path / "mine.py")): "Hoarder"})
    await server.start()
    ann = await new_player()
    await ann.host("Ann")
    await ann.open_settings()
    await ann.choose("Classic")
    await ann.tap("Add a bot")
    await expect(ann.page.get_by_label("Level of Pip")).to_have_value(f":{server.bots.ids[0]}")
    await ann.tap("Play")
    for _ in range(6):
        await server.pass_time(4000)
        for name in ("Draw", "Keep it"):
            if await ann.button(name).count():
                await ann.tap(name)
    await server.pass_time(4000)
    # None of our own bots would draw every time.
    assert int(await ann.page.locator(".seat[data-seat='1'] .seat-count").inner_text()) >= 13
