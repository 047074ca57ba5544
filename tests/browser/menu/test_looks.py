"""Everyone's own picture and colour."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from flashdown.table.names import BOT_NAMES
from flashdown.table.protocol.looks import PICTURES
from tests.browser.player import LAPTOP
from tests.browser.units import open_unit, place

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def looks(player, within):
    script = "(all) => all.map(({ dataset }) => `${dataset.picture} ${dataset.tint}`)"
    return await player.page.locator(f"{within} .avatar:visible").evaluate_all(script)


async def test_a_look_is_chosen_at_joining_changed_at_the_table_and_remembered(server, new_player):
    ann, bob, tv = await new_player(), await new_player(), await new_player(LAPTOP)
    code = await ann.host("Ann")
    await ann.tap("Change your picture")
    for each in ("Owl", "Lime"):
        await ann.choose(each)
    await bob.go(code)
    await bob.tap("Change your picture")
    await expect(bob.page.get_by_role("radio", name="Owl")).to_be_disabled()
    for each in ("Whale", "Sky"):
        await bob.choose(each)
    await bob.join(code, "Bob")
    await tv.go(f"{code}?screen")
    await ann.tap("Play", "Start anyway")
    await server.pass_time(timing.COUNT_IN)
    assert await looks(tv, ".seat") == await looks(tv, ".lamp") == ["owl lime", "whale sky"]
    await expect(bob.page.locator(".control-main .avatar")).to_have_attribute("data-tint", "sky")

    await bob.tap("Menu", "Change your picture")
    await bob.choose("Dragon")
    await bob.page.get_by_label("Your name").fill("Bobby")
    await bob.key("Enter")
    await tv.sees("Bobby")
    assert await looks(tv, ".seat") == ["owl lime", "dragon sky"]
    await bob.go()
    await bob.tap("Play Classic")
    await expect(bob.page.locator(".seat").first).to_contain_text("Bobby")
    assert (await looks(bob, ".seat"))[0] == "dragon sky"


async def test_every_picture_and_every_bot_is_drawn_differently(new_player):
    ann = await new_player()
    await ann.host("Ann")
    await ann.tap("Change your picture", *["Add a bot"] * 9)
    drawn = "(all) => new Set(all.map((each) => each.innerHTML)).size"
    assert await ann.page.locator(".look-chooser .portrait").evaluate_all(drawn) == len(PICTURES) == 24
    assert await ann.page.locator(".seated .robot").evaluate_all(drawn) == len(BOT_NAMES) - 1


async def test_at_a_unit_a_player_looks_the_same_on_the_pad_and_on_their_button(new_player):
    screen = await open_unit(new_player, "Flash unit", buttons=(2, 5))
    await screen.tap("Scores", "Change picture: Player 5")
    for each in ("Bee", "Mint"):
        await screen.choose(each)
    assert (await looks(screen, ".standings .look-button"))[1] == "bee mint"
    bee = await screen.page.locator(".standings .look-button .portrait").last.inner_html()
    await screen.tap("Close")
    await expect(place(screen, 5)).to_have_attribute("data-tint", "mint")
    assert await place(screen, 5).locator(".portrait").inner_html() == bee


async def test_on_a_passed_screen_each_has_their_own_colour_on_their_paddle(server, sit_down):
    hands = {"Ann": "r1 r2", "Bob": "g1 g2", "Cy": "r5x2 b1 b2"}
    (screen,) = await sit_down(hands, 1, edition="showdown", mode="passed", idle_seconds=0, turn=2)
    await screen.touch(screen.page.locator(".hand-cover button"))
    await screen.touch(screen.page.locator("[data-card=r5x2]"))
    await server.pass_time(1000)
    ann, _, cy = await looks(screen, ".seat")
    assert sorted(await looks(screen, ".big-paddle")) == sorted([ann, cy])
