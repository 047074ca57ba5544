"""A call that an outage swallows, what a stand-in did, and a bluff whose player has gone."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.layout import layout_faults
from tests.browser.line import LINE

pytestmark = pytest.mark.asyncio(loop_scope="session")

ON_A_LINE = {"edition": "classic", "player": {"script": LINE}}


async def cut(player):
    await player.page.evaluate("line.cut()")
    await player.sees("No connection")


async def mend(player):
    await player.page.evaluate("line.mend()")
    await expect(player.page.locator(".offline")).to_be_hidden()
    await player.server.settle()


async def test_a_call_that_is_lost_with_its_link_is_sent_again_into_a_pause(sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, **ON_A_LINE)
    await ann.tap("red 1")
    await bob.tap("Pause")
    await expect(ann.button("UNO!")).to_have_attribute("data-due", "")
    await ann.page.evaluate("line.deaf = true")
    await ann.tap("UNO!")
    await cut(ann)
    await mend(ann)
    await expect(ann.button("UNO!")).not_to_have_attribute("data-due", "")
    await bob.tap("Resume")
    await expect(bob.status).to_contain_text("Ann calls UNO!")


async def test_a_call_made_with_no_connection_outlasts_a_restart(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, **ON_A_LINE)
    await ann.tap("red 1")
    await server.stop()
    await ann.sees("No connection")
    await ann.key("u")
    await ann.sees("That will be sent as soon as the game is back.")
    await server.start()
    await expect(bob.status).to_contain_text("Ann calls UNO!")
    for player in (ann, bob):
        player.errors[:] = [each for each in player.errors if "WebSocket" not in each]


@NEEDS_AXE
async def test_someone_who_was_away_is_told_what_was_played_for_them(server, sit_down):
    hands = {"Ann": "r1 g8 g9", "Bob": "r6 b1 b7 b9 g4"}
    ann, bob = await sit_down(hands, turn=1, idle_seconds=0, **ON_A_LINE)
    await cut(ann)
    await server.pass_time(timing.AWAY_AFTER)
    for card in ("red 6", "blue 1"):
        await bob.tap(card)
        await server.pass_time(2000)
    await ann.resize((320, 568))
    await ann.reload()
    audit, told = Audit(), "A bot played for you: red 1. It drew once."
    await audit(ann, told)
    assert (audit.violations, await layout_faults(ann)) == ([], [])
    await expect(bob.page.locator(".stand-in")).to_be_empty()
    await ann.tap("OK")
    await expect(ann.page.locator(".stand-in")).to_be_empty()
    await ann.tap("Menu", "Log")
    await ann.sees(told)


async def test_a_bluff_is_told_of_whoever_made_it(sit_down):
    bob, ann = await sit_down({"Bob": "b1", "Ann": "wild-draw4 r1 r2"}, edition="classic", turn=1)
    await ann.tap("Wild Draw Four", "blue", "Menu", "Leave", "Leave")
    await expect(bob.page.locator(".seat[data-seat='1']")).to_contain_text("Pip")
    await bob.sees("It is a bluff if Ann had a red card.")
    await expect(bob.button("Challenge")).to_contain_text("Right, and Pip draws 4.")
    await bob.tap("Challenge")
    await bob.sees("Only you see what Ann held:")
    await expect(bob.status).to_contain_text(
        "You challenged: Ann was bluffing! Pip draws 4 for the bluff by Ann."
    )
    await bob.tap("blue 1", "Watch again")
    await bob.sees("Ann / Pip")
