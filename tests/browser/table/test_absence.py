"""People and connections that go quiet, and come back."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from flashdown.table.protocol.messages import Hello
from tests.browser.browsers import IN_STEP
from tests.browser.units import open_unit, says, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

HANDS = {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8"}


async def test_a_hidden_page_pauses_a_game_alone(sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2", "easy": "g1 g2"})
    await expect(ann.page.locator(".cover")).to_be_hidden()
    await ann.look_away()
    await ann.sees("The game waited for you.")


async def test_a_hidden_page_pauses_nobody_else_and_a_tap_brings_back_someone_away(server, sit_down):
    ann, bob = await sit_down(HANDS)
    await ann.look_away()
    server.dice.picks.extend([0, 1])
    await server.pass_time(13_000)
    await ann.look_away(False)
    await ann.sees("A bot is playing for you. Tap to take over.")
    await expect(bob.page.locator(".seat[data-seat='0']")).to_contain_text("Bot plays")
    await ann.touch(ann.status)
    await expect(bob.page.locator(".seat[data-seat='0']")).not_to_contain_text("Bot plays")
    await expect(ann.status).to_contain_text("Bob's turn")


async def test_an_idle_player_is_warned_before_a_bot_moves(server, sit_down):
    ann, bob = await sit_down(HANDS, edition="showdown", player=IN_STEP)
    await server.pass_time(19_000)
    await expect(ann.status).not_to_contain_text("Still there?")
    await server.pass_time(1000)
    await ann.sees("Still there? A bot moves for you in 10 s.")
    await server.pass_time(7500)
    await ann.sees("in 3 s.")
    await server.pass_time(2500)
    await ann.sees("A bot moved for you. You played red")
    await expect(bob.status).to_contain_text("A bot moved for Ann. Ann played red")


async def test_a_page_in_view_drops_a_silent_socket_and_makes_a_new_one(server, sit_down, monkeypatch):
    monkeypatch.setattr(timing, "PING_EVERY", timing.SILENCE)
    (ann,) = await sit_down({"Ann": "r1 r2", "easy": "g1 g2"}, player=IN_STEP)
    clock, offline = ann.page.clock, ann.page.locator(".offline")
    await ann.look_away()
    await clock.fast_forward(timing.SILENCE)
    await expect(offline).to_be_hidden()
    await ann.look_away(False)
    await clock.fast_forward(timing.SILENCE - 1)
    await expect(offline).to_be_hidden()
    await clock.run_for(2)
    await expect(offline).to_be_visible()
    await clock.run_for(1000)
    await expect(offline).to_be_hidden()
    assert len(server.heard(Hello)) == 2


@pytest.mark.parametrize("opener", ["Menu", "How to play"])
async def test_whatever_covers_the_table_pauses_a_game_alone(server, sit_down, opener):
    (ann,) = await sit_down({"Ann": "r1 r2", "easy": "g1 g2"})
    await ann.tap(opener)
    await server.pass_time(60_000)
    await ann.key("p")
    await expect(ann.page.locator(".drawer")).to_be_hidden()
    await expect(ann.hand).to_have_count(2)


@pytest.mark.parametrize("silent", [False, True])
async def test_the_flash_unit_buzzes_on_time_but_not_for_a_silent_network(server, new_player, silent):
    screen = await open_unit(new_player, "Flash unit", (1, 2), **IN_STEP)
    await start(screen)
    await server.pass_time(7500)  # Of the 10 s that a new unit gives.
    server.silent = silent
    await server.pass_time(2500 + timing.ALLOWANCE_MARGIN)
    await says(screen, "Player 1's turn" if silent else "Time's up!")
    server.cut_sockets()
    server.silent = False
    await screen.sees("No connection")
    await server.pass_time(1000)
    await says(screen, "Paused")
    await screen.tap("Play/Pause")
    await server.pass_time(timing.COUNT_IN + 2400)
    await says(screen, "Player 1's turn" if silent else "Time's up!")


async def test_a_move_that_was_lost_with_its_connection_is_asked_for_again(server, sit_down):
    ann, _ = await sit_down(HANDS, player=IN_STEP)
    server.deaf = True
    await ann.tap("red 1")
    server.deaf = False
    server.cut_sockets()
    await ann.sees("No connection")
    await server.pass_time(1000)
    await ann.sees("If your move is missing, repeat it.")
    await ann.tap("red 1")
    await expect(ann.hand).to_have_count(2)
