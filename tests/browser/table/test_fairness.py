"""Head starts, extra seconds and races by lot."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_sheet
from tests.browser.browsers import IN_STEP

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_boost_is_in_view_of_all(new_player):
    ann, bob = await new_player(), await new_player()
    await bob.join(await ann.host("Ann"), "Bob")
    await expect(bob.page.get_by_text("Exact numbers")).to_be_hidden()
    await ann.touch(ann.page.get_by_text("Exact numbers"))
    for label, amount in (("Head start in races", "200"), ("Extra time on the clock", "4")):
        await ann.page.get_by_label(label).last.select_option(amount)
        await ann.server.settle()
    await bob.sees("0.20 s head start · 4 s extra")
    await bob.tap("I'm ready")
    await ann.tap("Play")
    for player in (ann, bob):
        await expect(player.page.locator(".seat[data-seat='1'] .seat-boost")).to_be_visible()
        await player.sees(re.compile(r"0\.20\ss \+4 s"))


async def test_three_lost_races_bring_the_offer_to_even_it_up(server, sit_down):
    ann, bob = await sit_down({"Ann": "r-slap g-slap b-slap b1", "Bob": "y1 y2"}, player=IN_STEP)
    for color in ("red", "green", "blue"):
        await expect(ann.button("Even it up")).to_have_count(0)
        await ann.tap("UNO!", f"{color} SLAP", "Start the race")
        await race(server, (ann, 200), (bob, 500))
        await server.pass_time(1500)
        server.dice.picks.append(0)
        await bob.tap("Done")
    await expect(ann.page.locator(".offer:not(.stand-in)")).to_be_empty()
    await ann.tap("blue 1")
    await until_sheet(server, ann, bob)
    await ann.sees("Bob has lost three races running.")
    await ann.tap("Even it up")
    for player in (ann, bob):
        await expect(player.page.locator(".score-rows li", has_text="Bob")).to_contain_text(
            re.compile(r"0\.(2[89]|3[012])\ss head start")
        )
        await player.tap("Next round")
    boost = ann.page.locator(".seat[data-seat='1'] .seat-boost")
    await expect(boost).to_contain_text(re.compile(r"0\.\d\d\ss"))


async def test_a_race_by_luck_needs_no_press(server, sit_down):
    hands = {"Ann": "r5x2 r1 r2", "Bob": "g1 g2"}
    ann, bob = await sit_down(hands, edition="showdown", races="luck", player=IN_STEP)
    await ann.tap("red 5 (duel for 2)")
    await expect(bob.page.locator(".race-face:visible")).to_have_text("Luck decides")
    server.dice.picks.append(1)
    await server.pass_time(1500)
    await expect(bob.page.locator(".result")).to_contain_text("It came down to luck: you draw 2.")
    await expect(bob.page.locator(".result")).not_to_contain_text("no press")
    await expect(bob.hand).to_have_count(4)
