"""Showdown on one screen that is passed round."""

from random import Random

import pytest

from flashdown.rules.events import Called, Caught, Challenged, Raced, Took
from flashdown.rules.refusal import IllegalMoveError
from flashdown.table import timing
from flashdown.table.protocol.messages import (
    Configure,
    Hit,
    Leave,
    Lift,
    Lock,
    NewTable,
    Pause,
    Remove,
    Resume,
    Start,
    ToLobby,
)
from flashdown.table.protocol.updates import State
from tests.table.harness import load, opened, record_of, settings


def passed(hands=None, **options):
    hands = hands or {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8", "Cy": "r4 r9 g9"}
    table = load(record_of(hands, edition="showdown", mode="passed", idle_seconds=0, **options))
    screen = table.connect("Ann")
    screen.does(Resume())
    table.wait(timing.COUNT_IN)
    return table, screen


def shown(screen):
    return screen.scene.seat, screen.scene.cover, " ".join(map(str, screen.play.hand))


def test_a_hand_is_sent_only_from_its_players_lift_to_the_end_of_their_turn():
    _, screen = passed()
    assert (shown(screen), screen.act("play r1"), screen.send(Lift(1))) == ((None, 0, ""), "covered", "stale")
    screen.does(Lift(0))
    assert shown(screen) == (0, None, "r1 r2 r3")
    screen.does("play r1")
    assert (shown(screen), screen.send(Lift(0))) == ((None, 1, ""), "stale")


def test_a_player_sees_the_card_that_ended_their_turn_and_the_next_one_does_not():
    table, screen = passed()
    screen.does(Lift(0), "draw")
    assert shown(screen) == (0, None, "r1 r2 r3 y8")
    assert table.until(lambda: screen.scene.cover == 1) == timing.LOOK_AT_DRAWN
    screen.does(Lift(1))
    assert [each.cards for each in screen.events if isinstance(each, Took)] == [None]


def test_a_challenger_has_time_to_see_the_hand():
    table, screen = passed({"Ann": "wild-draw4 g2 g3", "Bob": "r6 r7 r8"})
    screen.does(Lift(0), "play wild-draw4 green", Lift(1), "challenge")
    assert str(screen.seen(Challenged)[0].cards) == "(g2, g3)"
    assert table.until(lambda: screen.scene.cover == 0) == timing.LOOK_AT_CHALLENGED


@pytest.mark.parametrize("how", ["pause", "reload", "second window"])
def test_the_cover_comes_down_when_play_stops(how):
    table, screen = passed()
    screen.does(Lift(0))
    if how == "pause":
        screen.does(Pause())
    else:
        if how == "reload":
            screen.drop()
        screen = screen.reconnect()
        assert not any(each.scene.play.hand for each in screen.seen(State) if each.scene)
    screen.does(Resume())
    table.wait(timing.COUNT_IN)
    assert shown(screen) == (None, 0, "")


def test_a_late_call_and_a_catch_need_no_lifted_cover():
    for action, count in (("uno", 1), ("catch 0", 3)):
        table, screen = passed({"Ann": "r1 r2", "Bob": "r6 r7 r8"})
        screen.does(Lift(0), "play r1")
        assert screen.play.legal == ["uno"]
        table.until(lambda screen=screen: "catch 0" in screen.play.legal)
        screen.does(action)
        assert screen.play.counts[0] == count
    assert screen.seen(Caught) == [Caught(0, by=1)]


def test_a_call_is_the_lifters_own_when_they_need_one():
    table, screen = passed({"Ann": "r1 r2", "Bob": "r6 r7"})
    screen.does(Lift(0), "play r1", Lift(1))
    table.until(lambda: not screen.timers.uno_wait)
    assert screen.play.legal.count("uno") == 1
    screen.does("uno", "play r6")
    assert (screen.seen(Called), screen.play.open_seat) == ([Called(1)], None)


def test_there_is_no_idle_time():
    table, screen = passed()
    screen.does(Configure(settings("showdown", idle_seconds=5)))
    assert (screen.room.settings.idle_seconds, table.wake) == (0, None)


def test_a_duel_waits_for_the_timer_with_every_hand_covered():
    table, screen = passed({"Ann": "r5x2 r2 r3", "Bob": "r6 r7 r8"})
    screen.does(Lift(0), "play r5x2")
    table.wait(60_000)
    assert (screen.timers.race.stage, shown(screen)) == ("staked", (None, None, ""))
    screen.start_timer()
    table.until_cue(screen)
    screen.does(*(Hit(screen.cue.turn, screen.cue.token, 300 - seat, seat) for seat in (0, 1)))
    assert screen.play.counts == (4, 3)


@pytest.mark.parametrize(("claimed", "loser"), [(100, 1), (2000, 0)])
def test_against_a_bot_the_timestamp_counts_however_late_it_arrives(claimed, loser):
    table, screen = passed({"Ann": "r5x2 r2 r3", "easy": "r6 r7 r8"})
    screen.does(Lift(0), "play r5x2")
    screen.start_timer()
    table.until_cue(screen)
    assert screen.send(Hit(screen.cue.turn, screen.cue.token, 2500, 1)) == "stale"
    table.wait(2500)
    screen.does(Hit(screen.cue.turn, screen.cue.token, claimed, 0))
    assert screen.seen(Raced)[0].seat == loser
    assert screen.scene.seat == 0  # Alone with bots, there is nobody to hide from.


def test_nobody_else_gets_in_and_the_seats_stay_as_they_are():
    table, screen = passed()
    assert table.connect().farewell == "one_screen"
    assert {screen.send(each) for each in (Leave(), Remove(2), Lock(False), ToLobby())} == {"stale"}


@pytest.mark.parametrize(
    ("edition", "mode", "company", "cause"),
    [
        ("flash", "passed", ("Bob",), "malformed"),
        ("showdown", "phones", ("Bob",), "malformed"),
        ("showdown", "passed", (), "too_few"),
        ("showdown", "passed", (" ",), "name_empty"),
        ("showdown", "passed", ("Bob",) * 10, "table_full"),
    ],
)
def test_a_table_that_cannot_be_is_refused(edition, mode, company, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        opened(NewTable(settings(edition), "Ann", mode=mode, company=company))


def test_a_table_that_was_never_looked_at_is_dealt_after_a_restart():
    table, token = opened(NewTable(settings("showdown"), "Ann", mode="passed", company=("Ann",)))
    screen = table.restarted().connect(token)
    assert (screen.room.stage, screen.names) == ("round", ["Ann", "Ann 2"])


@pytest.mark.parametrize("seed", range(6))
def test_in_a_whole_match_no_update_holds_a_card_of_a_seat_that_did_not_lift(seed):
    random = Random(seed)
    request = NewTable(
        settings("showdown", target=150), "Ann", ("normal",), mode="passed", company=("B", "C")
    )
    table, token = opened(request, seed)
    screen, lifter = table.connect(token), None
    while not (screen.room.sheet and screen.room.sheet.summary):
        race = screen.timers.race
        if screen.room.sheet:
            screen.does(Start())
        elif screen.scene.cover is not None:
            lifter = screen.scene.cover
            screen.does(Lift(lifter))
        elif race and race.stage == "staked":
            screen.start_timer()
        elif screen.play.legal:
            screen.does(random.choice([each for each in screen.play.legal if each != "draw"] or ["draw"]))
        else:
            assert table.skip_to_wake()
        for state in (each for each in screen.seen(State) if each.scene):
            secrets = [each.seat for each in state.events if getattr(each, "cards", None)]
            assert {state.scene.seat, *secrets} <= {lifter, None}
            assert state.scene.seat is not None or not (secrets or state.scene.play.hand)
        screen.updates.clear()
        if screen.scene.seat in (None, screen.play.actor):
            last_had_the_turn = table.now
        assert table.now - last_had_the_turn <= timing.LOOK_AT_CHALLENGED
