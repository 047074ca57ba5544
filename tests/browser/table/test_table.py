"""What the table does under a thumb."""

import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import Reset
from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.player import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

RIVAL = {"Bob": "g1 g2 g3"}


async def test_the_hand_is_sorted_and_honest_plays_are_raised(sit_down):
    ann, _ = await sit_down({"Ann": "wild-draw4 b5 g1 wild r2", **RIVAL})
    assert await ann.cards() == ["red 2", "green 1", "blue 5", "Wild", "Wild Draw Four: Bluff"]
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


async def test_nothing_covers_the_uno_button(sit_down):
    ann, _ = await sit_down({"Ann": "wild r1 r2", **RIVAL})
    for opener in ("Wild", "Pause", "Menu"):
        await ann.tap(opener)
        await ann.button("UNO!").tap(trial=True)
        await expect(ann.button("UNO!")).to_be_enabled()


async def test_a_pause_puts_away_a_shown_hand(sit_down):
    ann, bob = await sit_down({"Ann": "wild-draw4 r1 r2", **RIVAL}, edition="classic", player=IN_STEP)
    await ann.tap("Wild Draw Four", "red")
    await bob.tap("Challenge")
    await bob.sees("Only you see what Ann held")
    await bob.tap("Pause")
    await bob.sees("Paused")
    await expect(bob.page.locator(".shown-hand")).to_be_hidden()


@pytest.mark.parametrize("waited", [False, True])
async def test_a_pause_puts_away_a_result_unless_it_has_waited_for_that_race(server, sit_down, waited):
    ann, bob = await sit_down({"Ann": "r-slap r2 r3", **RIVAL}, player=IN_STEP)
    await ann.tap("red SLAP", "Start the race")
    if waited:
        await bob.tap("Pause")
    await race(server, (ann, 200), (bob, 400))
    if not waited:
        await bob.sees("Ann was fastest!")
        await bob.tap("Pause")
    await expect(bob.page.locator(".cover")).to_be_visible()
    await expect(bob.page.locator(".result")).to_be_visible(visible=waited)
    if waited:
        for size in ((320, 568), (568, 320)):
            await bob.resize(size)
            result = await bob.page.locator(".result").bounding_box()
            paused = await bob.page.get_by_text("Paused", exact=True).bounding_box()
            assert result["y"] + result["height"] <= paused["y"], size


async def test_a_page_without_a_connection_says_so_and_comes_back_by_itself(server, sit_down):
    ann, _ = await sit_down({"Ann": "r1 r2 r3", **RIVAL})
    await server.stop()
    await ann.sees("No connection.")
    await ann.button("red 1").tap(position={"x": 12, "y": 22})
    await server.start()
    await ann.sees("The game goes on from its last saved move.")
    await ann.tap("Resume")
    assert await ann.cards() == ["red 1", "red 2", "red 3"]
    for player in (ann, _):
        player.errors[:] = [error for error in player.errors if "WebSocket connection" not in error]


async def test_a_single_round_can_be_played_on_to_500(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1", "easy": "g2 wild", "hard": "b-skip"}, target=0)
    await ann.tap("red 1")
    await ann.sees("You win!")
    await ann.tap("Play on to 500")
    await ann.sees("72 pts")


async def test_the_host_resets_from_the_menu_after_confirming(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, scores=(120, 40))
    await ann.tap("Menu", "New match", "Cancel")
    await bob.sees("120 pts")
    await ann.tap("New match", "New match")
    await expect(bob.page.get_by_text("0 pts", exact=True)).to_have_count(2)


async def middle_of(target):
    box = await target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def test_holding_pause_and_the_big_button_for_three_seconds_resets(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, scores=(120, 40), turn_seconds=0, player=IN_STEP)
    screen = await ann.page.context.new_cdp_session(ann.page)
    fingers = [await middle_of(ann.button(name)) | {"id": id_} for id_, name in enumerate(("Pause", "Draw"))]

    async def hold(time):
        for down in (fingers[:1], fingers):
            await screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": down})
        await server.pass_time(time)
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await server.pass_time(3000)

    await hold(2900)
    assert server.heard(Reset) == []
    await hold(3000)
    await expect(bob.page.get_by_text("0 pts", exact=True)).to_have_count(2)
    await expect(bob.page.locator(".cover")).to_be_hidden()


async def test_a_double_tap_on_next_round_does_not_skip_the_sheet(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1", **RIVAL}, player=IN_STEP)
    await ann.tap("red 1")
    await until_sheet(server, ann, bob)
    box = await ann.button("Next round").bounding_box()
    for x, y in ((0.5, 0.5), (0.5, 0.5), (0.9, 0.1), (0.1, 0.1)):
        await ann.page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + y * box["height"])
        await server.settle()
    await ann.sees("Waiting for Bob.")
    await expect(bob.page.locator(".sheet")).to_be_visible()
    await ann.tap("Start now")
    await bob.sees("Get ready…")


async def test_the_host_is_offered_a_slower_clock_once_the_round_is_over(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", **RIVAL}, turn_seconds=4)
    server.dice.picks.extend([1, 1, 1, 1, 0])
    await ann.tap("UNO!", "red 1", "Done")
    for _ in range(4):
        await server.pass_time(4500)
        await bob.tap("UNO!")  # Still here.
    await expect(ann.page.locator(".offer:not(.stand-in)")).to_be_empty()
    await ann.tap("red 2")
    await until_sheet(server, ann)
    await ann.tap("Slow it to 6 s")
    await expect(ann.page.locator(".offer:not(.stand-in)")).to_be_empty()
    assert b'"turn_seconds":6' in server.store.records["CDFHJ"][-1]
