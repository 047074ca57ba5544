"""Emoji, and looking back on a match."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_sheet
from tests.browser.browsers import IN_STEP

pytestmark = pytest.mark.asyncio(loop_scope="session")

# An emoji is gone again in two seconds.
_WATCH_EMOJI = """
window.emoji = [];
new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
    if (node.matches?.(".shout:is(.emoji, .named-emoji)")) emoji.push(node.textContent);
}).observe(document, { childList: true, subtree: true });
"""


async def test_emoji_reach_everyone_within_a_limit_unless_muted(server, sit_down):
    hands = {"Ann": "r1 r2", "Bob": "g1 g2"}
    ann, bob = await sit_down(hands, edition="showdown", player={"script": _WATCH_EMOJI, **IN_STEP})
    for name in ("Laugh", "Wow", "Cry", "On fire"):
        await ann.tap("Send an emoji", name)
    await ann.sees("That's a lot of emoji!")
    assert await bob.page.evaluate("emoji") == ["😂", "😮", "😭"]
    await bob.tap("Menu")
    await bob.touch(bob.page.get_by_label("Show emoji"))
    await bob.reload()
    await server.pass_time(5000)
    await ann.tap("Send an emoji", "Applause")
    assert await ann.page.evaluate("emoji") == ["😂", "😮", "😭", "👏"]
    assert await bob.page.evaluate("emoji") == []


async def test_a_single_round_ends_with_an_honour_each_and_no_chart(server, sit_down):
    hands = {"Ann": "r-slap wild-draw4 r1", "Bob": "y1 y2"}
    ann, bob = await sit_down(hands, draw="g1 " * 9, target=0, player=IN_STEP)
    await ann.tap("red SLAP", "Start the race")
    await race(server, (ann, 200), (bob, 500))
    await server.pass_time(1500)
    server.dice.picks.extend([0, 1, 0])
    await bob.tap("Done")
    await ann.tap("UNO!", "Wild Draw Four", "red", "Done")
    await bob.tap("Accept")
    await ann.tap("red 1")
    await until_sheet(server, bob)
    await expect(bob.page.locator(".chart-panel")).to_have_count(0)
    await expect(bob.page.locator(".cheered")).to_have_text(
        [re.compile(r"AnnFastest hand0\.2\d\ss"), re.compile(r"BobQuick handquick as a flash$")]
    )
    await expect(bob.page.locator(".harder")).to_be_empty()
