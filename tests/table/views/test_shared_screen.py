import pytest

from flashdown.rules.events import Raced, Took
from flashdown.table.protocol.messages import Join, Lock, NewTable, React, Start
from flashdown.table.protocol.updates import Welcome
from tests.table.harness import in_a_duel, in_a_slap, lobby, opened, playing, race, settings


def test_a_screen_makes_a_table_and_the_first_phone_is_host():
    table, token = opened(NewTable(settings(), bots=("easy",)))
    screen = table.connect(screen=True)
    assert (token, screen.room.host, screen.id, len(screen.names)) == (None, None, None, 1)
    ann, _ = table.join("Ann"), table.join("Bob")
    assert (screen.room.host, screen.names[1:], screen.room.watchers) == (ann.id, ["Ann", "Bob"], [])
    assert screen.send(Start()) == screen.send(React("wow")) == "watching"
    assert screen.send(Join("TV")) == "stale"


def test_a_screen_may_join_a_table_with_no_seat_left():
    table, _ = lobby("Ann", bots=["easy"] * 9)
    assert len(table.connect(screen=True).names) == 10


@pytest.mark.parametrize("token", [None, "Ann"])
def test_a_screen_sees_no_hand_even_with_a_players_token(token):
    table, ann, _ = playing()
    screen = table.connect(token, screen=True)
    ann.does("draw")
    assert (screen.play.hand, screen.play.legal, screen.seen(Took)) == ((), [], [Took(0, 1, "choice")])
    assert (ann.open, bool(screen.seen(Welcome))) == (True, token is None)


@pytest.mark.parametrize("open_race", [in_a_duel, in_a_slap])
def test_a_screen_is_sent_nothing_between_the_wait_and_the_result(open_race):
    table, ann, *others = open_race()
    screen = table.connect(screen=True)
    ann.start_timer()
    waiting = list(screen.updates)
    table.until_cue(ann)
    table.wait(300)
    ann.hit(250)
    assert screen.updates == waiting
    assert table.connect(screen=True).timers == screen.timers
    for page in others:
        page.hit(280)
    assert (len(screen.seen(Raced)), screen.cue) == (1, None)


def test_a_watcher_does_see_the_cue():
    table, ann, bob = in_a_duel()
    dee = table.join("Dee")
    race(table, {ann: 200, bob: 300})
    assert dee.cue == ann.cue


@pytest.mark.parametrize("restarts", [False, True])
def test_a_screen_comes_back_through_a_lock(restarts):
    table, ann = lobby("Ann")
    screen = table.connect(screen=True)
    ann.does(Lock(True))
    screen.drop()
    table = table.restarted() if restarts else table
    back = table.connect(screen.token, screen=True)
    assert (back.names, back.id) == (["Ann"], None)
    assert table.connect(screen=True).farewell == table.connect("guess", screen=True).farewell == "locked"


def test_a_screen_does_not_keep_a_deserted_table_awake():
    table, ann, bob = playing()
    screen = table.connect(screen=True)
    ann.drop()
    bob.drop()
    table.wait(10_000)
    assert (screen.timers.pause.reason, table.wake) == ("asleep", None)
