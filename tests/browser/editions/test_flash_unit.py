import time
from random import Random

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from flashdown.table.protocol.messages import Act, Hit
from tests.browser.browsers import IN_STEP
from tests.browser.fingers import Fingers
from tests.browser.player import LAPTOP
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit, place, says, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIX = range(1, 7)
# Notes the pitch at which each note begins.
LISTEN = """
window.pitches = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 20) pitches.push(value);
  return set.call(this, value, time);
};
"""


@pytest.mark.parametrize("races", [2, *everywhere(12)])
async def test_six_fingers_within_30_ms_are_ordered_by_their_own_timestamps(server, new_player, races):
    screen = await open_unit(new_player, "Flash unit", SIX)
    await start(screen)
    fingers, random = await Fingers.of(screen), Random(5)
    for race in range(races):
        slapped = time.time()
        await fingers.land("SLAP", slapped)
        # Each button is the last in turn. Its touch is delivered first, last or anywhere between.
        loser = race % 6 + 1
        order = [*random.sample([each for each in SIX if each != loser], 5), loser]
        times = dict(zip(order, sorted(random.sample(range(200, 230, 2), 6)), strict=True))
        for number in random.sample(order, 6):
            await fingers.land(f"Player Button {number}", slapped + times[number] / 1000)
        await fingers.lift()
        await says(screen, f"Player {loser} was slowest")
        hits = sorted(server.heard(Hit)[-6:], key=lambda hit: hit.claimed)
        assert [hit.seat + 1 for hit in hits] == order
        assert all(abs(hit.claimed - times[hit.seat + 1]) <= 1 for hit in hits)
        await fingers.land(f"Player Button {loser}", time.time() + timing.LATE_SLAP / 1000)
        await fingers.lift()
        await says(screen, "turn")


async def test_a_resting_finger_does_not_count_and_the_loser_must_press_afresh(server, new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2, 3), **IN_STEP)
    await start(screen)
    fingers = await Fingers.of(screen)
    await fingers.land("Player Button 2")
    await fingers.land("SLAP")
    await server.pass_time(300)
    await fingers.land("Player Button 1")
    await fingers.land("Player Button 3")
    await fingers.cancel()
    await server.pass_time(200)
    await expect(place(screen, 2)).to_have_attribute("data-state", "blinking")
    for _ in range(4):  # The slap that came too late, and a hand that goes on.
        await screen.tap("Player Button 2")
        await server.pass_time(500)
    await server.pass_time(5000)
    await says(screen, "Player 2 was slowest: Draw 2")
    server.dice.picks.append(2)
    await screen.tap("Player Button 2")
    await server.pass_time(timing.LIGHT_RACES)
    await says(screen, "Player 3's turn")


@pytest.mark.parametrize(("speed", "seconds"), [("4 s", 4), ("No clock", None), *everywhere(("6 s", 6))])
async def test_each_speed_and_the_blinking_button(server, new_player, speed, seconds):
    screen = await open_unit(new_player, "Flash unit", (1, 4), reduced_motion="no-preference", **IN_STEP)
    await screen.choose(speed)
    await start(screen, seat=1)
    await expect(screen.page.locator(".seconds")).to_have_text(str(seconds or ""))
    await server.pass_time((seconds or 50) * 1000 - 100)
    await screen.tap("Player Button 1", "Player Button 2")
    await expect(place(screen, 4)).to_have_attribute("data-state", "lit")
    await server.pass_time(700)
    if seconds is None:
        await says(screen, "Player 4's turn")
        return
    await says(screen, "Time's up! Player 4: Draw 2")
    await expect(place(screen, 4).locator("b")).to_have_attribute("data-drawn", "Draw 2")
    blinks = "button => button.getAnimations().some(each => each.animationName)"
    assert await screen.button("Player Button 4").evaluate(blinks)
    await screen.tap("Player Button 4")
    assert not await screen.button("Player Button 4").evaluate(blinks)


async def test_it_sleeps_after_a_minute_and_play_pause_wakes_it_where_it_was(server, new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2), **IN_STEP)
    await start(screen)
    await server.pass_time(10_500 + 59_000)
    await says(screen, "Time's up!")
    await server.pass_time(1000)
    await screen.tap("Player Button 1", "SLAP")
    await says(screen, "Asleep")
    await screen.tap("Play/Pause")
    await server.pass_time(timing.COUNT_IN)
    await says(screen, "Time's up! Player 1")


@pytest.mark.parametrize("buttons", [("Play/Pause", "SLAP"), *everywhere((("SLAP", "Play/Pause"),))])
async def test_holding_both_resets_after_three_seconds_and_not_after_two(server, new_player, buttons):
    screen = await open_unit(new_player, "Flash unit", (1, 2), **IN_STEP)
    await start(screen)
    fingers = await Fingers.of(screen)
    for held, joined in ((2000, "true"), (3000, "false")):
        for name in buttons:
            await fingers.land(name)
        await server.pass_time(held)
        await fingers.lift()
        await server.pass_time(1500)
        await expect(screen.button("Player Button 1")).to_have_attribute("aria-pressed", joined)
        await expect(screen.button("Round over")).to_be_hidden()
    await says(screen, "Everyone presses the button in front of them.")


async def test_play_pause_works_while_another_finger_rests(server, new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2), **IN_STEP)
    await start(screen)
    fingers = await Fingers.of(screen)
    await fingers.land("Player Button 2")
    await fingers.land("Play/Pause")
    await fingers.lift("Play/Pause")
    await says(screen, "Paused")


async def test_on_a_laptop_each_button_shows_a_key_that_works(server, new_player):
    screen = await open_unit(new_player, "Flash unit", size=LAPTOP, **IN_STEP)
    keys = []
    for name in [*(f"Player Button {number}" for number in SIX), "Play/Pause"]:
        await expect(screen.button(name).locator("kbd")).to_be_visible()
        keys.append((await screen.button(name).locator("kbd").get_attribute("data-drawn")).lower())
    server.dice.picks.extend([3, 0])
    await screen.key(*keys)
    await server.pass_time(timing.COUNT_IN + timing.LIGHT_RACES)
    await screen.key(keys[3])
    await server.pass_time(timing.LIGHT_RACES)
    await screen.key("Space", *keys[:4], keys[5])
    await server.pass_time(200)
    await says(screen, "Player 5 was slowest")
    assert [act.action for act in server.heard(Act)] == ["press", "slap"]


async def test_each_button_has_its_own_tone_which_sounds_as_the_light_lands(server, new_player):
    screen = await open_unit(new_player, "Flash unit", script=LISTEN, **IN_STEP)
    tones = []
    for number in SIX:
        await screen.tap(f"Player Button {number}")
        tones.append(tuple(await screen.page.evaluate("pitches.splice(0)")))
    assert len({tone[0] for tone in tones}) == 6
    await start(screen, seat=4)
    heard = await screen.page.evaluate("pitches")
    assert tuple(heard[-len(tones[4]) :]) == tones[4]
