"""What a page sends in a race, and when it sends nothing."""

import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import Act, Hit
from tests.browser.autoplay import race, until_cue
from tests.browser.browsers import IN_STEP

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def start_duel(sit_down):
    ann, bob = await sit_down({"Ann": "r5x2 r2 r3", "Bob": "g1 g2 g3"}, edition="showdown", player=IN_STEP)
    await ann.tap("red 5 (duel for 2)", "Start the race")
    return ann, bob


async def test_the_claimed_time_runs_from_the_cues_frame_to_the_finger_going_down(server, sit_down):
    ann, _ = await start_duel(sit_down)
    while not await ann.page.locator("[data-race=cued]").count():
        await server.skip_ahead()
    await ann.page.clock.fast_forward(200)  # A busy phone draws the cue late.
    await ann.page.clock.run_for(345)
    await ann.button("Go!").hover()
    await ann.page.mouse.down()
    await ann.page.clock.run_for(100)
    await ann.page.mouse.up()
    await ann.touch(ann.page.locator(".control-main"))
    assert [(hit.claimed, hit.token is not None) for hit in server.heard(Hit)] == [(345, True)]


async def test_pressing_wait_in_a_duel_is_a_false_start_but_not_in_the_first_moment(server, sit_down):
    ann, bob = await start_duel(sit_down)
    await server.pass_time(390)
    await bob.tap("Wait")
    assert server.heard(Hit) == []
    await server.pass_time(20)
    await bob.tap("Wait")
    await ann.sees("Too early!")
    await server.pass_time(500)
    await expect(bob.status).to_contain_text("You went too early: draw 2.")


async def test_an_early_slap_locks_the_button_past_the_cue(server, sit_down):
    ann, bob = await sit_down({"Ann": "r-slap r2 r3", "Bob": "g1 g2 g3"}, player=IN_STEP)
    server.dice.randint = lambda *_: 1000  # The secret wait.
    await ann.tap("red SLAP", "Start the race")
    lock = bob.page.locator(".control-locked")
    await server.pass_time(390)
    await bob.tap("Wait")
    await expect(lock).to_be_hidden()
    await server.pass_time(510)
    await bob.tap("Wait")
    await expect(lock).to_be_visible()
    await server.pass_time(490)
    await expect(bob.page.locator(".race-cued")).to_be_visible()
    await bob.tap("SLAP!")
    assert server.heard(Hit) == []
    await server.pass_time(20)
    await expect(lock).to_be_hidden()
    await bob.tap("SLAP!")
    await expect(bob.status).to_contain_text("Got it!")
    await expect(bob.page.locator(".race-counted")).to_be_visible()
    await server.pass_time(100)
    await ann.tap("SLAP!")
    await expect(ann.status).to_contain_text("Good try! You draw")


async def test_hitting_the_draw_pile_in_a_duel_is_a_press_and_draws_no_card(server, sit_down):
    ann, bob = await start_duel(sit_down)
    await race(server, (ann, 200))
    await server.pass_time(100)
    await bob.page.locator(".deck").hover()
    await bob.page.mouse.down()
    await expect(bob.status).to_contain_text("Good try! You draw")
    await bob.page.mouse.up()
    await server.settle()
    assert "draw" not in [act.action for act in server.heard(Act)]
    await server.pass_time(1500)
    await bob.touch(bob.page.locator(".deck"))
    assert server.heard(Act)[-1].action == "draw"


async def test_a_reload_after_the_cue_is_no_false_start(server, sit_down):
    ann, bob = await start_duel(sit_down)
    await until_cue(server, bob)
    await bob.reload()
    await bob.sees("You missed the start, so a bot races for you.")
    await server.pass_time(900)
    await bob.tap("Wait")
    assert server.heard(Hit) == []
    await server.pass_time(2100)
    await expect(ann.status).to_contain_text("You did not press in time: draw 2.")
