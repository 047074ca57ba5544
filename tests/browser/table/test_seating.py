"""People sit round the table in their order of play."""

import math

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue
from tests.browser.browsers import IN_STEP
from tests.browser.flights import NOTE_FLIGHTS, flights
from tests.browser.player import LAPTOP
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

_MIDDLES = """(all) => all.map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""


@pytest.mark.parametrize("count", [4, 10])
async def test_you_are_at_the_bottom_and_the_others_follow_clockwise(sit_down, count):
    """`tests/client/seating.test.js` has the sums for every count."""
    (ann,) = await sit_down({f"Player {seat}": "r1 r2" for seat in range(count)}, 1, edition="classic")
    for size in ((320, 568), (568, 320), LAPTOP):
        await ann.resize(size)
        (x, y), *seats = await ann.page.locator(".hub").evaluate_all(_MIDDLES) + await ann.page.locator(
            ".seat"
        ).evaluate_all(_MIDDLES)
        angles = [round(math.degrees(math.atan2(x - across, down - y))) % 360 for across, down in seats]
        assert (angles[0], angles) == (0, sorted(set(angles))), size


async def test_ten_seats_can_be_read_on_the_smallest_phone(sit_down):
    (ann,) = await sit_down({f"Name {seat}": "r1 r2" for seat in range(10)}, 1, {"size": (320, 568)})
    sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(await ann.page.locator(".seat-name").evaluate_all(sizes)) > 12
    assert (
        min([(await each.bounding_box())["width"] for each in await ann.page.locator(".seat .avatar").all()])
        >= 24
    )


async def test_who_is_next_and_who_has_one_card_are_marked(sit_down):
    hands = {"Ann": "r-reverse r1 r2", "Bob": "g1", "Cy": "b1 b2 b3 b4", "Di": "y1 y2"}
    (ann,) = await sit_down(hands, 1, edition="classic")
    fans = await ann.page.locator(".seat").evaluate_all(
        "(all) => all.map((each) => each.querySelectorAll('.seat-fan i').length)"
    )
    assert fans == [3, 1, 4, 2]
    await expect(ann.page.locator(".seat[data-one]")).to_contain_text("Bob")
    await expect(ann.page.locator(".seat[data-next]")).to_contain_text("Bob")
    await ann.tap("red Reverse")
    await expect(ann.page.locator(".seat[data-next]")).to_contain_text("Cy")


async def test_nobody_is_next_where_the_unit_picks(sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2", "easy": "g1 g2", "hard": "b1 b2"})
    await expect(ann.page.locator(".seat[data-turn]")).to_have_count(1)
    await expect(ann.page.locator(".seat[data-next]")).to_have_count(0)


async def test_a_duel_fills_the_tv_and_only_its_racers_are_sent_to_their_phones(server, sit_down, new_player):
    hands = {"Ann": "r5x2 r1 r2", "Bob": "g1 g2", "Cy": "b1 b2"}
    ann, bob, cy = await sit_down(hands, player=IN_STEP, edition="showdown")
    tv = await new_player(LAPTOP, in_step=True, reduced_motion="no-preference", script=NOTE_FLIGHTS)
    await tv.go(f"{CODE}?screen")
    await tv.sees("Ann's turn")
    await ann.touch(ann.page.locator("[data-card=r5x2]"))
    await until_cue(server, ann)
    await expect(tv.page.locator(".duel-show")).to_contain_text("AnnDuel for 2 cardsBob")
    await expect(tv.status).to_contain_text("Ann and Bob: watch your phones!")
    await expect(cy.page.locator(".race-face:visible")).to_have_text("DUEL!")
    await flights(tv)
    await race(server, (ann, 300), (bob, 500))
    await expect(tv.page.locator(".duel-side > span")).to_contain_text(["0.3", "0.5"])
    await expect(tv.page.locator(".duel-middle")).to_have_text("Ann was fastest!")
    await expect(tv.page.locator("[data-result=lost] [data-taken='+2']")).to_be_visible()
    assert "back" in await flights(tv)
    await expect(bob.status).to_contain_text("Your turn")
    result = await bob.page.locator(".result").bounding_box()
    top = await bob.page.locator(".discards .card").last.bounding_box()
    assert result["y"] + result["height"] <= top["y"]
    await server.pass_time(2000)
    await expect(tv.page.locator(".duel-show")).to_be_hidden()


async def test_the_button_to_hit_says_slap_and_the_race_ends_in_an_order(server, sit_down, new_player):
    ann, bob, cy = await sit_down({"Ann": "r-slap r1 r2", "Bob": "g1 g2", "Cy": "b1 b2"}, player=IN_STEP)
    tv = await new_player(LAPTOP, in_step=True)
    await tv.go(f"{CODE}?screen")
    await tv.sees("Ann's turn")
    await ann.tap("red SLAP", "Start the race")
    await expect(bob.page.locator(".control-main")).to_have_accessible_name("Wait")
    await race(server, (cy, 200), (ann, 300), (bob, 400))
    await expect(tv.page.locator(".result > *")).to_contain_text(
        ["Cy was fastest!0.2", "Ann0.3", "Bob draws 2"]
    )
    await expect(bob.page.locator(".control-main")).to_have_accessible_name("Done")
