import pytest

from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Hidden, NewTable, Resume
from tests.table.harness import in_a_duel, opened, playing, settings


def test_the_table_sleeps_when_everyone_is_away_and_costs_nothing():
    table, ann, bob = playing(only_host_pauses=True)
    table.until(lambda: ann.timers.pause, within=300_000)
    assert (ann.presence, ann.timers.pause.reason, table.wake) == (["away", "away"], "asleep", None)
    bob.does(Resume())
    assert (ann.presence, ann.timers.pause) == (["away", "here"], None)


def test_coming_back_does_not_resume():
    table, ann, bob = playing()
    ann.drop()
    bob.drop()
    table.wait(10_000)
    assert table.wake is None
    assert ann.reconnect().timers.pause.reason == "asleep"


@pytest.mark.parametrize("closes", [False, True])
def test_someone_alone_with_bots_pauses_by_leaving(closes):
    table, ann = playing({"Ann": "r1 r2 r3", "easy": "r6 r7 r8"})
    table.wait(1000)
    if closes:
        ann.drop()
    else:
        ann.does(Hidden())
    table.wait(600_000)
    back = ann.reconnect()
    assert (back.timers.pause.reason, back.clock_left) == ("asleep", 5000)


def test_among_people_looking_away_pauses_nothing():
    _, ann, bob = playing()
    ann.does(Hidden())
    assert bob.timers.pause is None


def test_a_race_that_was_not_cued_is_run_on_waking():
    table, ann = in_a_duel("hard")
    ann.start_timer()
    ann.does(Hidden())
    table.wait(60_000)
    assert (ann.timers.race, ann.cue, ann.seen(Raced)) == (None, None, [])
    ann.does(Resume())
    table.wait(3000)
    assert ann.timers.race.stage == "staked"


def test_bots_alone_play_only_while_they_are_watched():
    table, _ = opened(NewTable(settings(), bots=("easy", "hard"), start=True))
    screen = table.connect(screen=True)
    table.wait(5000)
    screen.drop()
    assert table.wake is None
    again = table.connect(screen=True)
    table.wait(10_000)
    assert len(again.events) > len(screen.events)
