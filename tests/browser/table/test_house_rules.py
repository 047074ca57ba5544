"""Each house rule, chosen in the lobby or played at the table."""

import pytest
from playwright.async_api import expect

from tests.browser.flights import NOTE_FLIGHTS, flights
from tests.browser.player import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_FLIGHTS = """() => {
  window.flights = 0;
  const count = (changes) => {
    const added = changes.flatMap((each) => [...each.addedNodes]);
    flights += added.filter((each) => each.querySelector(".card")).length;
  };
  new MutationObserver(count).observe(document.body, { childList: true });
}"""


def tags(player):
    return player.page.get_by_role("list", name="House rules").get_by_role("listitem")


async def test_presets_and_single_options_are_seen_by_all_and_dealt(server, new_player):
    ann, bob, tv = await new_player(), await new_player(), await new_player(LAPTOP)
    code = await ann.host("Ann")
    await bob.join(code, "Bob")
    await tv.go(f"{code}?screen")
    await ann.open_settings()
    await ann.choose("Family")
    await bob.sees("Flash · One round · Relaxed · Family")
    await bob.open_settings()
    await expect(tags(bob)).to_have_text(["Stacking", "No bluffing", "No repeat picks", "Even picks"])
    await ann.choose("Classic")
    await expect(tags(tv)).to_have_text(["Stacking", "No bluffing"])
    await expect(ann.page.get_by_label("Cards in a hand")).to_be_hidden()
    await ann.touch(ann.page.get_by_text("More", exact=True))
    await ann.page.get_by_label("Cards in a hand").fill("3")
    await ann.key("Tab")
    await ann.choose("Party")
    await ann.choose("Family")  # A preset leaves the hand's size alone.
    await bob.tap("I'm ready")
    await ann.tap("Play")
    await expect(tags(bob)).to_have_text(["3 cards each", "Stacking", "No bluffing"])
    await server.pass_time(3000)
    await expect(bob.hand).to_have_count(3)
    await expect(bob.page.locator(".paddle").first).to_be_hidden()
    await bob.tap("How to play")
    await bob.sees("Answer a +2 with a +2")


async def test_the_servers_own_rules_come_before_an_earlier_choice(server, new_player):
    ann = await new_player()
    await ann.host("Ann")
    await ann.open_settings()
    await ann.choose("Party")
    await ann.page.goto("about:blank")
    await server.stop()
    server.defaults = {"edition": "classic", "hand_size": 4, "repeat_picks": False}
    await server.start()
    await ann.host("Ann")
    await ann.open_settings()
    await expect(ann.page.get_by_role("radio", name="Classic")).to_be_checked()
    await expect(tags(ann)).to_have_text(["4 cards each"])
    await ann.choose("Flash")
    await expect(tags(ann)).to_have_text(["4 cards each", "No repeat picks"])
    await ann.go()
    await ann.tap("Play Classic")
    await expect(ann.hand).to_have_count(4)


async def test_a_stack_grows_with_a_four_on_a_two_and_shows_who_faces_it(sit_down):
    hands = {"Ann": "r-draw2 r1 r2", "Bob": "g-draw2 g1 g2", "Cy": "wild-draw4 b1 b2"}
    ann, bob, cy = await sit_down(hands, edition="classic", stacking=True, four_on_two=True)
    await ann.tap("red Draw Two")
    await expect(cy.page.get_by_role("img", name="Bob faces 2 cards")).to_be_visible()
    await bob.tap("green 1")
    await expect(bob.page.locator(".choice-prompt")).to_contain_text("Stack a Draw Two, or accept 2 cards.")
    await bob.tap("green Draw Two")
    await expect(ann.page.get_by_role("img", name="Cy faces 4 cards")).to_be_visible()
    await cy.tap("Wild Draw Four", "blue")
    await ann.sees("8 cards are coming, and you have nothing to stack.")
    await ann.tap("Accept")
    await expect(ann.hand).to_have_count(10)
    await expect(ann.page.locator(".stack-badge")).to_be_hidden()


async def test_hands_slide_across_for_a_seven_and_round_for_a_zero(sit_down):
    hands = {"Ann": "r7 r1", "Bob": "r0 g1 g2", "Cy": "b1 b2 b3"}
    moving = {"reduced_motion": "no-preference"}
    ann, bob, cy = await sit_down(hands, player=moving, edition="classic", seven_zero=True)
    await bob.page.evaluate(COUNT_FLIGHTS)
    await ann.tap("red 7")
    await ann.sees("Swap hands with whom?")
    await ann.tap("Cy")
    await expect(cy.status).to_contain_text("Ann swaps hands with you.")
    assert (await ann.cards(), await cy.cards()) == (["blue 1", "blue 2", "blue 3"], ["red 1"])
    await bob.page.wait_for_function("() => flights === 4")
    await bob.tap("red 0")
    await expect(ann.status).to_contain_text("Every hand goes to the next player.")
    assert (await ann.cards(), await cy.cards()) == (["red 1"], ["green 1", "green 2"])


async def test_a_twin_is_marked_and_jumps_in_and_the_slower_player_is_told(sit_down):
    ann, bob, cy = await sit_down({"Ann": "r1 r2 r3", "Bob": "r5 g1 g2", "Cy": "r5 b1 b2"}, jump_in=True)
    assert await bob.cards("[data-jumps]") == ["red 5: Jump in"]
    await cy.tap("red 5")
    await expect(ann.status).to_contain_text("Cy jumped in!")
    await bob.tap("red 5")
    await bob.sees("Cy was quicker. You keep your card.")
    await expect(bob.hand).to_have_count(3)


async def test_a_draw_goes_on_until_a_card_fits(sit_down):
    hands = {"Ann": "g1 g2", "Bob": "b1 b2"}
    ann, bob = await sit_down(hands, draw="y1 y2 r9 y3", edition="classic", draw_to_match=True)
    await ann.tap("Draw")
    await expect(bob.status).to_contain_text("Ann drew 3 cards.")
    assert await ann.cards("[data-raised]") == ["red 9"]


async def test_with_no_repeats_the_unit_goes_from_one_player_to_the_other(sit_down):
    players = await sit_down({"Ann": "g1 g2", "Bob": "b1 b2"}, repeat_picks=False)
    for turn in range(8):
        await expect(players[turn % 2].status).to_contain_text("Your turn.")
        await players[turn % 2].tap("Draw", "Done")


async def test_with_no_bluffing_a_dishonest_four_is_refused_and_an_honest_one_hits_at_once(sit_down):
    ann, bob = await sit_down(
        {"Ann": "wild-draw4 r1 g1", "Bob": "wild-draw4 b1 b2"}, edition="classic", bluffing=False
    )
    await ann.tap("Wild Draw Four")
    await ann.sees("No bluffing here: you hold a red card.")
    await ann.tap("red 1")
    await bob.tap("Wild Draw Four", "blue")
    await expect(ann.hand).to_have_count(6)
    await expect(ann.button("Challenge")).to_be_hidden()


async def test_wild_shuffle_hands_flies_every_hand_to_the_middle_and_is_on_the_rules_card(sit_down):
    hands = {"Ann": "wild-shuffle r1", "Bob": "g1 g2 g3 g4 g5"}
    moving = {"in_step": True, "reduced_motion": "no-preference", "script": NOTE_FLIGHTS}
    ann, bob = await sit_down(hands, player=moving, edition="classic", shuffle_hands=True)
    await ann.tap("Wild Shuffle Hands", "red")
    for player in (ann, bob):
        await expect(player.hand).to_have_count(3)
    assert (await flights(bob)).count("back") > 6
    await bob.tap("How to play")
    await expect(bob.page.locator(".rules-cards li").last).to_contain_text("Wild Shuffle Hands")
