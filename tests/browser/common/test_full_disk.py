import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_full_disk_is_said_plainly_and_play_goes_on_when_there_is_room(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2 r3", "Bob": "g1 g2"})
    server.store.full = True
    await ann.tap("red 1")
    for player in (ann, bob):
        await player.sees("its disk may be full")
        await expect(player.status).to_contain_text("The game is paused until it can be saved.")
    server.store.full = False
    await ann.sees("Get ready…")
    await server.pass_time(3000)
    await expect(bob.page.locator(".offline")).to_be_hidden()
    await ann.tap("red 1")  # The move that could not be stored never happened.
    await expect(bob.status).to_contain_text("Ann played red 1.")
