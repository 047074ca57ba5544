"""What slides or appears under a finger takes no second tap, and play is none the slower."""

import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import Act
from tests.browser.browsers import IN_STEP
from tests.browser.fingers import Fingers, double_tap, land, spot_on

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(("between", "left"), [(450, 2), (550, 1)])
async def test_the_cross_that_slides_under_the_finger_works_after_half_a_second(new_player, between, left):
    ann = await new_player((390, 1600), **IN_STEP)
    await ann.host("Ann")
    await ann.tap(*["Add a bot"] * 3)
    await double_tap(ann, ann.button("Remove Pip"), between)
    await expect(ann.page.locator(".roster .robot")).to_have_count(left)


@pytest.mark.parametrize("place", [0, 2])
async def test_a_card_that_slides_under_the_finger_is_not_played(sit_down, place):
    (ann,) = await sit_down(
        {"Ann": "r-skip r-skip r-skip", "easy": "g1 g2"}, player=IN_STEP, edition="classic"
    )
    await double_tap(ann, ann.hand.nth(place))
    await expect(ann.hand).to_have_count(2)


async def test_an_answer_that_appears_under_the_finger_is_not_given(sit_down):
    hands = {"Ann": "wild-showdown r1 r2", "easy": "g1 g2", "hard": "b1 b2"}
    (ann,) = await sit_down(hands, player=IN_STEP, edition="showdown")
    await ann.tap("Wild Showdown")
    await double_tap(ann, ann.button("red"))
    await ann.sees("Against whom?")
    spot = await spot_on(ann.button("easy"), across=0.37)
    for _ in range(2):  # Someone who taps on and on does get through.
        await ann.server.pass_time(300)
        await land(ann, *spot)
    await ann.sees("For how many cards?")


async def test_done_follows_a_card_at_once_and_its_second_tap_draws_nothing(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, player=IN_STEP | {"size": (320, 568)})
    card, press = await ann.hand.nth(1).bounding_box(), await ann.page.locator(".big-button").bounding_box()
    assert press["y"] + 3 - (card["y"] + card["height"] - 3) < 40
    server.dice.picks.append(0)  # So the second tap lands on Draw.
    await ann.rest_finger()
    await land(ann, 160, card["y"] + card["height"] - 3)
    for _ in range(2):
        await land(ann, 160, press["y"] + 3)
    assert [each.action for each in server.heard(Act)] == ["play r2", "due"]


@pytest.mark.parametrize("edition", ["flash", "showdown"])
async def test_a_double_tap_on_draw_does_not_keep_the_card(server, sit_down, edition):
    (ann,) = await sit_down({"Ann": "g1 g2", "easy": "b1 b2"}, player=IN_STEP, edition=edition, draw="r9 y1")
    await double_tap(ann, ann.button("Draw"))
    await expect(ann.button("Keep it")).to_be_visible()
    assert [each.action for each in server.heard(Act)] == ["draw"]


async def test_done_takes_the_place_of_draw_before_the_table_has_answered(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, player=IN_STEP)
    server.deaf = True
    await ann.tap("red 1")
    await expect(ann.button("Draw")).to_be_hidden()
    await expect(ann.page.locator(".control-main")).to_be_visible()


async def test_a_finger_that_lifts_from_done_does_not_draw(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, player=IN_STEP)
    server.dice.picks.append(0)
    await ann.tap("red 1")
    fingers = await Fingers.of(ann)
    await fingers.land("Done")
    await expect(ann.button("Draw")).to_be_visible()
    await fingers.lift()
    await ann.tap("red 2")
    assert [each.action for each in server.heard(Act)] == ["play r1", "due", "play r2"]


@pytest.mark.parametrize(("between", "moves"), [(450, ["draw"]), (550, ["draw", "due"])])
async def test_the_big_button_waits_until_its_new_word_can_be_read(server, sit_down, between, moves):
    (ann,) = await sit_down({"Ann": "g1 g2", "easy": "b1 b2"}, player=IN_STEP, draw="y9 y1")
    big = ann.page.locator(".big-button")
    await ann.rest_finger()
    await land(ann, *await spot_on(big, across=0.2))
    await expect(ann.button("Done")).to_be_visible()
    await server.pass_time(between)
    await land(ann, *await spot_on(big, across=0.8))
    assert [each.action for each in server.heard(Act)] == moves
