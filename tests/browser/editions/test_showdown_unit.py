import time

import pytest
from playwright.async_api import expect

from tests.browser.browsers import IN_STEP
from tests.browser.fingers import Fingers
from tests.browser.units import open_unit, says

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_paddle_with_the_earlier_timestamp_wins_and_the_cards_fly(server, new_player):
    screen = await open_unit(new_player, "Showdown unit", reduced_motion="no-preference")
    await screen.page.evaluate("""() => {
      window.flung = 0;
      const count = (changes) => { flung += changes.flatMap((each) => [...each.addedNodes]).length };
      new MutationObserver(count).observe(document.body, { childList: true });
    }""")
    fingers = await Fingers.of(screen)
    for winner, loser in ((1, 2), (2, 1)):
        await screen.tap("Timer")
        await server.skip_ahead()
        await says(screen, "Go!")
        await screen.page.evaluate("new Promise(requestAnimationFrame)")
        green = time.time()
        await fingers.land(f"Paddle {loser}", green + 0.203)
        await fingers.land(f"Paddle {winner}", green + 0.2)
        await fingers.lift()
        await says(screen, f"Paddle {loser} takes the cards.")
        await server.pass_time(1500)
    assert await screen.page.evaluate("flung") == 12


async def test_a_false_start_stops_the_timer_and_a_red_light_points_at_it(server, new_player):
    screen = await open_unit(new_player, "Showdown unit", **IN_STEP)
    fingers = await Fingers.of(screen)
    await fingers.land("Paddle 1")  # A hand that rests there is no false start.
    await fingers.land("Timer")
    await server.pass_time(900)
    await fingers.land("Paddle 2")
    await expect(screen.page.locator(".end[data-state=early]")).to_have_attribute("data-side", "2")
    await server.pass_time(5000)
    await says(screen, "Paddle 2 went too early")
    await expect(screen.page.locator(".end[data-state=early]")).to_have_attribute("data-side", "2")
