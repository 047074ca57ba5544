import pytest
from playwright.async_api import expect

from flashdown.server.offered_bots import OfferedBots
from flashdown.user_bots.finding import BotSource, find_bot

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


async def test_a_class_of_thirty_leaves_a_bots_row_on_one_line_of_a_phone(server, new_player, tmp_path):
    names = ["<b>ann", "Maximiliana Featherstonehaugh final version (1)", *map(str, range(28))]
    await server.stop()
    server.bots = OfferedBots({BotSource(name, tmp_path / name): "Mine" for name in names})
    await server.start()
    ann = await new_player()
    await ann.page.set_viewport_size({"width": 320, "height": 568})
    await ann.host("Ann")
    await ann.tap("Add a bot")
    choice = ann.page.get_by_label("Level of Pip")
    await expect(choice.locator("option")).to_have_text(["Easy", "Normal", "Hard", *names])
    box, cross = await choice.bounding_box(), await ann.button("Remove Pip").bounding_box()
    assert cross["y"] < box["y"] + box["height"] / 2 < cross["y"] + cross["height"]
