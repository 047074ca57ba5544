"""Each game, each unit and the pad, in Firefox and in WebKit."""

import pytest

from flashdown.rules.race import RACES
from flashdown.table import timing
from flashdown.table.protocol.messages import Hello, Hit
from tests.browser.autoplay import finish_round

SAYS = ".unit [role=status]"
# These pages' time cannot be passed in, and a press within 100 ms of the cue's frame is a false start.
_AS_SLOW_AS_A_PERSON = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 150)))"


@pytest.mark.parametrize(
    ("edition", "hand", "races"),
    [
        ("flash", "r-slap r1 wild r2", True),
        ("showdown", "r5x2 r1 wild r2", True),
        ("classic", "wild r1 r2", False),
        ("attack", "r-hit2 r-discard-all r1 wild-hit-fire", False),
    ],
)
async def test_a_round_is_played_to_its_score(server, player, edition, hand, races):
    server.dice.shots.extend([0, 1] * 10)
    await player.sit_down({"Ann": hand, "easy": "r3 r4 r6 r7"}, draw="r8 r9 " * 20, edition=edition)
    await player.tap(f".held[data-card={hand.split()[0]}]")
    await finish_round(server, [player])
    await player.sees(".sheet", "Ann")
    assert bool(server.heard(Hit)) == races


async def test_a_table_is_made_and_dealt(server, player):
    await player.start_afresh()
    await player.host("Ann")
    await player.sees(".qr")
    await player.tap(".roster-tools .button", ".ready-button + button")
    await server.pass_time(3000)
    assert len(await player.cards()) >= 7


async def test_a_reload_and_a_lost_connection_keep_the_seat_and_the_hand(server, player):
    await player.sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, edition="showdown")
    await player.reload()
    await player.resume()
    assert await player.cards() == ["r1", "r2", "r3"]

    hellos = len(server.heard(Hello))
    await server.stop()
    await player.sees(".offline")
    await server.start()
    await player.page.locator(".offline").wait_until_gone()
    await player.sees(".cover")
    await player.resume()
    assert len(server.heard(Hello)) > hellos
    await player.tap(".held[data-card=r2]")
    assert await player.cards() == ["r1", "r3"]


async def test_the_flash_unit_runs_a_slap_race_and_its_pad_keeps_the_score(server, player):
    buttons = [f"[data-number='{number}'] .player-button" for number in (1, 2, 3)]
    await player.open_unit("flash")
    await player.tap(*buttons)
    server.dice.picks.append(1)
    await player.tap(".play-button")
    await server.pass_time(timing.COUNT_IN + timing.LIGHT_RACES)
    await player.sees(SAYS, "Player 2's turn")
    await player.tap(".slap-button", buttons[0], buttons[2])
    await server.pass_time(RACES["slap"].one_screen_last_press)
    await player.sees(SAYS, "Player 2 was slowest")

    await player.tap(".play-button", ".paused-offers .primary", ".tally .segments label")
    await player.tap(".keypad button:nth-child(7)")
    tapped = int(await player.page.evaluate("document.querySelector('[data-chosen] input').value"))
    assert tapped > 0
    await player.fill(".hands-left li:last-child input", "20+5")
    await player.tap(".tally .action-bar .primary")
    await player.sees(".total", str(tapped + 25))


async def test_the_showdown_unit_runs_a_duel(server, player):
    await player.open_unit("showdown")
    await player.tap(".dome button")
    await server.skip_ahead()
    await player.sees(SAYS, "Go!")
    await player.page.evaluate(_AS_SLOW_AS_A_PERSON)
    await player.tap(".end[data-side='2'] .big-paddle")
    await server.pass_time(RACES["duel"].one_screen_last_press)
    await player.sees(SAYS, "Paddle 1 takes the cards.")
