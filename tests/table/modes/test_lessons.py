import pytest

from flashdown.rules.editions import EDITIONS
from flashdown.rules.events import Called, Caught, Challenged, Raced, Shed, Took
from flashdown.table.editions import lesson_of
from flashdown.table.protocol import messages as m
from flashdown.table.protocol.updates import Refused
from flashdown.table.record.entries import Moved, encode_entry
from tests.table.harness import load, opened, race, settings

ACTIONS = ["draw", "pass", "press", "slap", "uno", "accept", "challenge", "catch 0", "catch 1", "name red"]


@pytest.fixture(params=filter(lesson_of, EDITIONS))
def edition(request):
    return request.param


with_a_race = pytest.mark.parametrize("edition", ["flash", "showdown"])


def lesson(edition, seed=1):
    table, token = opened(m.NewTable(settings(edition), "Ann", guided=True), seed)
    return table, table.connect(token)


def take_step(table, ann, thinking=0):
    """Does what the page offers, or waits for the coach."""
    step = ann.room.lesson.step
    table.until(lambda: ann.play.legal or ann.timers.race or ann.room.lesson.step > step)
    if ann.room.lesson.step > step:
        return
    if ann.timers.race:
        table.wait(thinking if ann.timers.race.stage == "staked" else 0)
        ann.start_timer()
        race(table, {ann: 700})
    else:
        table.wait(thinking)
        (action,) = ann.play.legal
        ann.does(action)
        table.until(lambda: not ann.timers.delayed)
    assert ann.room.lesson.step == step + 1


def finish(table, ann, thinking=0):
    while ann.room.stage == "round":
        take_step(table, ann, thinking)
    assert (ann.room.sheet.score.out, ann.room.lesson.words) == (0, "done")


def at_the_race(edition):
    table, ann = lesson(edition)
    while not ann.timers.race:
        take_step(table, ann)
    ann.start_timer()
    return table, ann


def refusals(page):
    return [update.refusal.code for update in page.seen(Refused)]


@pytest.mark.parametrize("seed", range(10))
@with_a_race
def test_the_learner_does_each_special_thing_and_wins_within_a_minute(edition, seed):
    table, ann = lesson(edition, seed)
    finish(table, ann, thinking=2000)
    assert ann.seen(Caught) == [Caught(1, by=0)]
    assert ann.seen(Called) == [Called(0)]
    assert [(each.seat, each.bluff) for each in ann.seen(Challenged)] == [(0, True)]
    assert [each.seat for each in ann.seen(Raced)] == [1]
    assert ann.room.sheet.play_on is None
    assert 30_000 < table.now < 60_000


def test_attacks_learner_hears_the_click_is_hit_catches_and_discards_all():
    table, ann = lesson("attack")
    finish(table, ann, thinking=5000)  # Longer than an owed press waits in a real game.
    shots = [(each.seat, each.cause, each.count) for each in ann.seen(Took)]
    assert shots == [(0, "launch", 0), (0, "hit", 0), (0, "hit", 3), (1, "hit", 4), (1, "hit", 0)]
    assert [len(each.cards) for each in ann.seen(Shed)] == [5]
    assert table.now < 60_000


def test_every_wrong_move_is_refused_and_harmless(edition):
    table, ann = lesson(edition)
    table.wait(3000)
    for move, words in lesson_of(edition).steps:
        assert ann.room.lesson.words == words
        before = ann.scene, list(table.record)
        for action in ACTIONS + [f"play {card}" for card in ann.play.hand]:
            if f"0 {action}" != move:
                assert ann.act(action) in ("off_lesson", "uno_wait", "catch_too_soon")
        assert (ann.scene, table.record) == before
        take_step(table, ann)
    assert ann.room.stage == "sheet"


def test_a_lesson_waits_as_long_as_the_learner_likes(edition):
    table, ann = lesson(edition)
    while ann.room.lesson.words != "catch":
        take_step(table, ann)
    table.wait(3_600_000)
    assert (ann.play.legal, table.wake) == (["catch 1"], None)
    finish(table, ann)


def test_the_duel_waits_for_the_learner_to_press_timer():
    table, ann = lesson("showdown")
    while not ann.timers.race:
        take_step(table, ann)
    table.wait(3_600_000)
    assert (ann.timers.race.stage, table.wake) == ("staked", None)


def test_the_clock_runs_but_running_out_costs_nothing():
    table, ann = lesson("flash")
    table.wait(3000)
    hand = ann.play.hand
    table.until(lambda: refusals(ann))
    assert (refusals(ann), ann.play.hand, ann.clock_left) == (["clock_again"], hand, 20_000)
    finish(table, ann)


def test_a_lesson_cannot_be_rearranged_or_joined(edition):
    table, ann = lesson(edition)
    for message in (m.ToLobby(), m.Lock(False), m.Boost(ann.id, 100, 0), m.SetBot(3, "hard"), m.EvenUp(True)):
        assert ann.send(message) == "off_lesson"
    assert table.connect().farewell == "locked"


@pytest.mark.parametrize("time", [2900, None])
@with_a_race
def test_a_lost_or_missed_race_is_run_again(edition, time):
    table, ann = at_the_race(edition)
    hand = ann.play.hand
    if time:
        table.until_cue(ann)
        table.wait(time)
        ann.hit(time)
    table.until(lambda: refusals(ann))
    assert (refusals(ann), ann.seen(Raced), ann.play.hand) == (["race_slow"], [], hand)
    assert table.until(lambda: ann.timers.race) == 2500
    finish(table, ann)


def test_a_false_start_is_run_again():
    table, ann = at_the_race("showdown")
    table.wait(400)
    ann.jump()
    table.wait(500)
    assert refusals(ann) == ["race_early"]
    finish(table, ann)


@with_a_race
def test_no_bot_wins_the_race_for_a_learner_who_reloads(edition):
    table, ann = at_the_race(edition)
    table.until_cue(ann)
    back = ann.reconnect()
    table.wait(3000)
    assert (refusals(back), back.seen(Raced)) == (["race_slow"], [])
    finish(table, back)


def test_a_learner_who_walks_away_from_a_race_puts_the_table_to_sleep():
    table, ann = at_the_race("flash")
    step = ann.room.lesson.step
    table.wait(600_000)
    assert (ann.timers.pause.reason, table.wake, ann.room.lesson.step) == ("asleep", None, step)
    assert refusals(ann) == ["race_slow"] * 2
    ann.does(m.Resume())
    finish(table, ann)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_lesson_comes_back_at_every_step(edition, restarts):
    table, ann = lesson(edition)
    table.wait(3000)
    while ann.room.stage == "round":
        before = ann.room.lesson, ann.events
        ann.drop()
        table.wait(60_000)
        table = table.restarted() if restarts else table
        ann = table.connect(ann.token)
        assert (ann.room.lesson, ann.events) == before
        ann.does(m.Resume())
        table.wait(3000)
        take_step(table, ann)
    back = table.restarted().connect(ann.token)
    assert (back.room.lesson, back.room.sheet) == (ann.room.lesson, ann.room.sheet)


def test_a_stored_lesson_that_no_longer_fits_the_script_starts_again():
    table, ann = lesson("flash")
    again = load([*table.record, encode_entry(Moved("0 draw"))])
    back = again.connect(ann.token)
    assert (back.timers.pause.reason, back.room.lesson.step) == ("redealt", 0)
    back.does(m.Resume())
    finish(again, back)


@pytest.mark.parametrize("again", [m.Start(), m.Ready(), m.Reset()])
def test_a_finished_lesson_can_be_taken_again(edition, again):
    table, ann = lesson(edition)
    finish(table, ann)
    ann.does(again)
    assert (ann.room.lesson.step, ann.play.scores) == (0, (0, 0))
    finish(table, ann)


@with_a_race
def test_a_reset_starts_the_lesson_again_and_that_is_stored(edition):
    table, ann = at_the_race(edition)
    ann.does(m.Reset())
    take_step(table, ann)
    assert table.restarted().connect(ann.token).room.lesson.step == 1
    finish(table, ann)
