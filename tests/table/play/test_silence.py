"""Links that go silent without closing, and a server that stands still."""

import pytest

from flashdown.rules.events import Called, Caught, Played, Raced, Took
from flashdown.table import timing
from flashdown.table.commands import Froze
from flashdown.table.protocol.messages import Act, Hit, NewTable, Pause, PlayPause, Ready, Resume, Sit, Timer
from flashdown.table.protocol.updates import SteppedIn
from tests.table.harness import ALLOWANCE, in_a_duel, on_the_sheet, opened, playing, settings


def timeouts(page):
    return [took.seat for took in page.seen(Took) if took.cause == "timeout"]


def go_silent(page):
    """Returns what ends the silence: the late answer to the first ping that was sent in it."""
    table, since = page.table, page.table.now
    page.measure(0)

    def come_back():
        table.measure(page.connection, table.now - since)
        page.lag = 0

    return come_back


def freeze(table, length, held_up=False):
    table.now += length
    table.handle(Froze(length, held_up))


def flash_unit():
    table, token = opened(NewTable(settings(), mode="unit"))
    screen = table.connect(token)
    table.will_pick(0)
    screen.does(Sit(1), Sit(2), PlayPause())
    table.wait(timing.COUNT_IN + timing.LIGHT_RACES)
    return table, screen


def test_a_press_that_was_held_up_past_the_deadline_counts():
    table, ann, bob = playing()
    ann.does("play r1")
    table.wait(3500)
    go_silent(ann)
    table.wait(2900)
    table.will_pick(1)
    ann.does("press")
    assert (timeouts(bob), bob.play.actor) == ([], 1)


@pytest.mark.parametrize("silence", [1000, 2900])
def test_a_silence_is_given_back_and_then_the_clock_runs_out_as_usual(silence):
    table, ann, bob = playing()
    table.wait(3500)
    come_back = go_silent(ann)
    table.wait(silence)
    come_back()
    assert (timeouts(bob), ann.clock_left) == ([], 2500)
    assert table.until(lambda: timeouts(bob)) == 2500 + ALLOWANCE


@pytest.mark.parametrize("noticed", [False, True])
def test_a_page_that_reconnects_gets_the_time_since_it_was_last_heard(noticed):
    table, ann, bob = playing()
    table.wait(5000)
    go_silent(ann)
    table.wait(3000)
    assert bob.timers.waiting_for == (0,)
    if noticed:
        ann.drop()
        table.wait(4000)
    assert (ann.reconnect().clock_left, timeouts(bob)) == (1000, [])


@pytest.mark.parametrize("noticed", [False, True])
def test_the_wait_for_a_silent_page_is_bounded_and_ends_with_a_bot_not_a_penalty(noticed):
    table, ann, bob = playing()
    table.wait(5000)
    go_silent(ann)
    table.wait(3000)
    if noticed:
        ann.drop()
    assert table.until(lambda: bob.seen(Played)) <= timing.PATIENCE
    assert (timeouts(bob), bob.seen(SteppedIn)) == ([], [SteppedIn(0)])


def test_silences_cannot_stretch_a_turn_for_ever():
    table, ann, bob = playing()
    start = table.now
    while not bob.seen(Played):
        come_back = go_silent(ann)
        table.wait(2000)
        come_back()
    assert table.now - start <= 6000 + timing.PATIENCE + 2000
    assert timeouts(bob) == []


def test_no_bot_moves_for_an_idle_player_whose_move_may_be_on_its_way():
    table, ann, bob = playing(edition="classic")
    table.wait(29_000)
    go_silent(ann)
    table.wait(2900)
    ann.does("play r4")
    assert bob.seen(SteppedIn) == []


def test_nobody_is_caught_for_a_call_that_was_held_up():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7", "hard": "r8 r9"}, edition="classic")
    ann.does("play r1")
    go_silent(ann)
    table.wait(2900)
    assert bob.act("catch 0") == "catch_too_soon"
    ann.does("uno")
    assert bob.seen(Caught) == []


@pytest.mark.parametrize("dropped", [False, True])
def test_a_caller_who_was_cut_off_gets_their_moment_again_and_the_others_theirs(dropped):
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="classic")
    ann.does("play r1")
    come_back = go_silent(ann)
    table.wait(2900)
    if dropped:
        ann.drop()
        table.wait(3000)
        ann.reconnect()
    else:
        come_back()
    assert table.until(lambda: bob.play.legal) == timing.CALL_GRACE + ALLOWANCE
    assert table.until(lambda: not bob.timers.uno_wait) == timing.CATCH_WINDOW + ALLOWANCE


def test_the_call_is_made_for_someone_who_does_not_come_back():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="classic")
    ann.does("play r1")
    ann.drop()
    assert table.until(lambda: bob.seen(Called)) == timing.PATIENCE


@pytest.mark.parametrize("gets_through", [None, "answer first", "press first"])
def test_a_racer_whose_link_goes_silent_after_the_cue_does_no_worse_than_a_bot(gets_through):
    table, ann, bob = in_a_duel()
    table.until_cue(ann)
    come_back = go_silent(bob)
    table.wait(300)
    ann.hit(300)
    if gets_through:
        table.wait(2000)
        steps = [come_back, lambda: bob.hit(250)]
        for step in steps if gets_through == "answer first" else reversed(steps):
            step()
    table.until(lambda: ann.seen(Raced))
    assert 250 <= dict(ann.seen(Raced)[0].times)[1] < 800


@pytest.mark.parametrize("outage", ["short", "long"])
def test_the_flash_unit_gives_no_draw_two_for_a_silence(outage):
    table, screen = flash_unit()
    table.wait(3500)
    go_silent(screen)
    table.wait(2900)
    assert screen.scene.why == "picked"
    if outage == "short":
        table.will_pick(1)
        screen.does(Act("press", screen.scene.turn, 0))
        assert (screen.scene.lit, screen.scene.why) == (1, "picked")
    else:
        screen.drop()
        table.wait(60_000)
        back = screen.reconnect()
        assert (back.scene.why, back.timers.pause.reason, back.clock_left) == ("picked", "asleep", 2500)


def test_a_duel_on_one_screen_is_not_settled_by_lot_while_its_presses_are_on_their_way():
    table, token = opened(NewTable(settings("showdown"), mode="unit"))
    screen = table.connect(token)
    table.until(lambda: screen.timers.race)
    screen.does(Timer(screen.scene.turn))
    table.until_cue(screen)
    come_back = go_silent(screen)
    table.wait(timing.RACE_LENGTH + 100)
    come_back()
    screen.does(Hit(screen.cue.turn, screen.cue.token, 300, seat=1))
    table.until(lambda: screen.scene.outcome)
    assert (screen.scene.outcome.loser, screen.scene.outcome.times) == (0, [None, 300])


@pytest.mark.parametrize("edition", ["flash", "classic"])
def test_a_gap_in_the_servers_time_pauses_the_round_where_it_was(edition):
    table, ann, bob = playing(edition=edition, idle_seconds=10)
    table.wait(1000)
    freeze(table, 12_000)
    table.wait(60_000)
    assert (bob.timers.pause.reason, bob.play.counts, bob.seen(SteppedIn)) == ("frozen", (4, 4), [])
    ann.does(Resume())
    table.wait(timing.COUNT_IN)
    left = table.until(lambda: timeouts(bob) or bob.seen(SteppedIn))
    assert left == {"flash": 5000 + ALLOWANCE, "classic": 9000}[edition]


def test_after_a_short_gap_play_goes_on_by_itself_and_a_race_is_run_again():
    table, ann, _ = in_a_duel()
    table.until_cue(ann)
    freeze(table, 2000, held_up=True)
    assert (ann.timers.race, ann.timers.count_ends) == (None, table.now + timing.COUNT_IN)
    table.until_cue(ann)
    assert ann.seen(Raced) == []


def test_a_gap_leaves_a_pause_to_whoever_chose_it():
    table, ann, bob = playing()
    ann.does(Pause())
    freeze(table, 2000, held_up=True)
    assert (bob.timers.pause.reason, bob.timers.pause.by) == ("asked", "Ann")


def test_a_gap_makes_nobody_away_and_starts_no_round():
    table, ann, _, cy = on_the_sheet()
    ann.does(Ready())
    cy.drop()
    freeze(table, 60_000)
    assert (ann.room.stage, ann.presence) == ("sheet", ["here", "here", "dropped"])


def test_a_gap_pauses_the_flash_unit():
    table, screen = flash_unit()
    table.wait(1000)
    freeze(table, 12_000)
    assert (screen.scene.why, screen.timers.pause.reason, screen.clock_left) == ("picked", "frozen", 5000)
