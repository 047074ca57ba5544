"""What the table does under a thumb."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import until_cue
from tests.browser.player import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

RIVAL = {"Bob": "g1 g2 g3"}


async def test_the_hand_is_sorted_and_honest_plays_are_raised(sit_down):
    ann, _ = await sit_down({"Ann": "wild-draw4 b5 g1 wild r2", **RIVAL})
    assert await ann.cards() == ["red 2", "green 1", "blue 5", "Wild", "Wild Draw Four (bluff)"]
    assert await ann.cards("[data-raised]") == ["red 2", "blue 5", "Wild"]
    await ann.tap("green 1")
    await expect(ann.status).to_contain_text("Play a red card or a 5.")


async def test_colour_victim_and_stake_each_take_a_tap_and_can_be_cancelled(sit_down):
    ann, bob = await sit_down({"Ann": "wild-showdown r1", **RIVAL, "easy": "b1 b2"}, edition="showdown")
    await ann.tap("Wild Showdown", "green", "Cancel")
    await expect(ann.hand).to_have_count(2)
    await ann.tap("Wild Showdown", "UNO!", "blue", "Bob", "3 cards")
    await bob.sees("Duel for 3 cards")
    await expect(bob.page.locator(".in-force")).to_contain_text("blue")


async def test_a_choice_ends_with_the_turn(server, sit_down):
    ann, _ = await sit_down({"Ann": "wild r1 r2", **RIVAL})
    await ann.tap("Wild")
    await expect(ann.button("green")).to_be_visible()
    await server.pass_time(6500)
    await expect(ann.button("green")).to_be_hidden()
    await expect(ann.status).to_contain_text("You ran out of time: draw 2.")
    assert "Wild" in await ann.cards()


async def test_space_is_whichever_button_is_due_and_u_calls(server, sit_down):
    ann, bob = await sit_down({"Ann": "r-slap r2", **RIVAL}, player={"size": LAPTOP})
    await ann.key("u")
    await expect(bob.status).to_contain_text("Ann calls UNO!")
    await ann.tap("red SLAP")
    await ann.key("Space")
    await until_cue(server, ann)
    await ann.key("Space")
    await server.pass_time(3000)
    await expect(bob.status).to_contain_text("You did not press: draw 2.")
    server.dice.picks.append(0)
    await bob.key("Space")
    await expect(ann.status).to_contain_text("Your turn")


async def wait_out_the_deaf_spell(server, player):
    """The page ignores presses at the start of a wait, by its own clock."""
    await server.pass_time(450)
    since = await player.page.evaluate("performance.now()")
    await player.page.wait_for_function("since => performance.now() > since + 400", arg=since)


async def test_an_early_paddle_is_a_false_start(server, sit_down):
    ann, bob = await sit_down({"Ann": "r5x2 r2 r3", **RIVAL}, edition="showdown")
    await ann.tap("red 5 (duel for 2)", "Timer")
    await wait_out_the_deaf_spell(server, bob)
    await bob.tap("Paddle")
    await ann.sees("Too early!")
    await server.pass_time(500)
    await expect(bob.status).to_contain_text("You went too early: draw 2.")


async def test_an_early_slap_only_locks_the_button(server, sit_down):
    ann, bob = await sit_down({"Ann": "r-slap r2 r3", **RIVAL})
    await ann.tap("red SLAP", "SLAP")
    await wait_out_the_deaf_spell(server, bob)
    locked = """() => {
      document.querySelector(".control-main").click();
      return getComputedStyle(document.querySelector(".wait-sign")).display;
    }"""
    assert await bob.page.evaluate(locked) != "none"
    await server.settle()
    await expect(ann.page.locator("[data-race=waiting]")).to_be_visible()


async def test_nothing_covers_the_uno_button(sit_down):
    ann, _ = await sit_down({"Ann": "wild r1 r2", **RIVAL})
    for opener in ("Wild", "Pause", "Menu"):
        await ann.tap(opener)
        await ann.button("UNO!").tap(trial=True)
        await expect(ann.button("UNO!")).to_be_enabled()


async def test_a_page_without_a_connection_says_so_and_comes_back_by_itself(server, sit_down):
    ann, _ = await sit_down({"Ann": "r1 r2 r3", **RIVAL})
    await server.stop()
    await ann.sees("No connection.")
    await ann.button("red 1").tap(position={"x": 12, "y": 22})
    await server.start()
    await ann.sees("The game is just as you left it.")
    await ann.tap("Resume")
    assert await ann.cards() == ["red 1", "red 2", "red 3"]
    for player in (ann, _):
        player.errors[:] = [error for error in player.errors if "WebSocket connection" not in error]


async def test_a_single_round_can_be_played_on_to_500(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1", "easy": "g2 wild", "hard": "b-skip"}, target=0)
    await ann.tap("red 1")
    await ann.sees("You score 72 points. (52 + 20)")
    await ann.tap("Play on to 500")
    await ann.sees("72 pts")


async def test_the_host_resets_from_the_menu_after_confirming(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, scores=(120, 40))
    await ann.tap("Menu", "New match", "Cancel")
    await bob.sees("120 pts")
    await ann.tap("New match", "New match")
    await expect(bob.page.get_by_text("0 pts", exact=True)).to_have_count(2)


async def test_holding_pause_and_slap_for_three_seconds_resets(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, scores=(120, 40))
    await ann.page.clock.install()
    await ann.page.clock.pause_at(await ann.page.evaluate("Date.now() / 1000 + 1"))

    async def hold(time):
        for name in ("Pause", "SLAP"):
            await ann.button(name).dispatch_event("pointerdown")
        for _ in range(time // 500):
            await ann.page.clock.run_for(500)
            await server.settle()
        for name in ("Pause", "SLAP"):
            await ann.button(name).dispatch_event("pointerup")

    await hold(2500)
    await bob.sees("120 pts")
    await hold(3000)
    await expect(bob.page.get_by_text("0 pts", exact=True)).to_have_count(2)


async def test_the_host_is_offered_a_slower_clock(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, turn_seconds=4)
    server.dice.picks.extend([1, 0, 1, 0])
    for player in (ann, bob, ann, bob):
        await server.pass_time(4500)
        await player.tap("UNO!")  # Still here.
    await ann.tap("Slow it to 6 s")
    await expect(ann.page.locator(".offer")).to_be_empty()
    assert b'"turn_seconds":6' in server.store.records["CDFHJ"][-1]
