import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import Start
from tests.browser.line import LINE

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


async def on_the_sheet(sit_down, **options):
    ann, bob = await sit_down({"Ann": "r1", "Bob": "g1 g2"}, edition="classic", **options)
    await ann.tap("red 1")
    await expect(bob.page.locator(".sheet")).to_be_visible()
    return ann, bob


async def make_room(server, *players):
    for player in players:
        await player.sees("its disk may be full")
    server.store.full = False


@pytest.mark.parametrize(("target", "last_tap"), [(500, "Start now"), (0, "Play on to 500")])
async def test_the_hosts_order_outlasts_a_full_disk(server, sit_down, target, last_tap):
    ann, bob = await on_the_sheet(sit_down, target=target)
    if target:
        await ann.tap("Next round")
    server.store.full = True
    await ann.tap(last_tap)
    await make_room(server, ann, bob)
    await expect(bob.page.locator(".table")).to_be_visible()


async def test_being_ready_outlasts_a_full_disk_and_a_reload(server, sit_down):
    ann, bob = await on_the_sheet(sit_down)
    await bob.tap("Next round")
    await bob.reload()
    server.store.full = True
    await ann.tap("Next round")
    await make_room(server, ann, bob)
    await expect(bob.page.locator(".table")).to_be_visible()


async def test_an_order_waits_for_the_others_to_come_back(server, sit_down):
    ann, bob = await on_the_sheet(sit_down, target=0, player={"script": LINE})
    server.store.full = True
    await ann.tap("Rematch")
    await bob.sees("its disk may be full")
    await bob.page.evaluate("line.cut()")
    await make_room(server, ann)
    await expect(ann.page.locator(".offline")).to_be_hidden()
    await server.settle()
    assert len(server.heard(Start)) == 1
    await bob.page.evaluate("line.mend()")
    await expect(bob.page.locator(".table")).to_be_visible()
