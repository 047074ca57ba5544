import pytest

from flashdown.rules.events import Raced
from flashdown.table.play.live_race import racing_time
from flashdown.table.protocol.messages import Hit, Resume
from tests.table.harness import Dice, in_a_duel, in_a_slap, load, playing, record_of


def cued_duel(**options):
    table, ann, bob = in_a_duel(**options)
    table.until_cue(ann)
    return table, ann, bob


def result(page):
    (raced,) = page.seen(Raced)
    return raced


def test_a_duel_is_announced_and_its_stake_lies_for_three_seconds():
    table, _, bob = in_a_duel()
    race = bob.timers.race
    assert (race.kind, race.racers, race.count, race.stage) == ("duel", (0, 1), 2, "staked")
    assert bob.jump() == "stale"
    assert table.until(lambda: bob.timers.race.stage == "waiting") == 3000


def test_only_a_duellist_starts_the_timer_and_only_once():
    table, ann, bob, cy = playing({"Ann": "r5x2 r2 r3", "Bob": "r6 r7", "Cy": "g1 g2"}, edition="showdown")
    ann.does("play r5x2")
    cy.start_timer()
    assert ann.timers.race.stage == "staked"
    bob.start_timer()
    begun = ann.timers.race
    table.wait(500)
    ann.start_timer()
    assert (ann.timers.race, begun.stage) == (begun, "waiting")
    table.until_cue(cy)
    assert cy.hit(0) == "stale"


@pytest.mark.parametrize(("race", "least", "most"), [(in_a_duel, 1500, 3500), (in_a_slap, 800, 1600)])
def test_the_wait_is_random_and_everyone_gets_the_same_cue(race, least, most):
    waits, tokens = [], set()
    for seed in range(40):
        table, ann, bob, *_ = race(seed=seed)
        ann.start_timer()
        waits.append(table.until_cue(ann))
        assert bob.cue == ann.cue
        tokens.add(ann.cue.token)
    quarter = (most - least) / 4
    assert least <= min(waits) < least + quarter
    assert most - quarter < max(waits) <= most
    assert len(tokens) == 40


@pytest.mark.parametrize(
    ("claimed", "elapsed", "time"),
    [(250, 300, 250), (250, 750, 250), (250, 900, 400), (400, 300, 300), (0, 700, 200)],
)
def test_lag_is_free_up_to_half_a_second(claimed, elapsed, time):
    assert racing_time(claimed, elapsed) == time


def test_the_quicker_hand_beats_the_quicker_network():
    table, ann, bob = cued_duel()
    table.wait(300)
    ann.hit(291)
    table.wait(400)
    bob.hit(250)
    assert result(bob) == Raced("duel", 0, "slowest", 41, 2, ((0, 291), (1, 250)))


def test_a_press_needs_the_token_and_counts_once():
    table, ann, bob = cued_duel()
    table.wait(300)
    assert ann.send(Hit(ann.cue.turn, "guess", 200)) == "stale"
    assert (ann.hit(280), ann.hit(120)) == (None, "stale")
    bob.hit(200)
    assert result(ann).times == ((0, 280), (1, 200))


def test_a_press_early_in_the_wait_is_ignored():
    table, ann, _ = in_a_duel()
    ann.start_timer()
    table.wait(399)
    assert (ann.jump(), ann.timers.race.stage) == ("stale", "waiting")


def test_a_false_start_stops_the_timer_and_loses():
    table, ann, bob = in_a_duel()
    ann.start_timer()
    table.wait(400)
    bob.jump()
    assert (ann.timers.race.stage, ann.timers.race.early) == ("stopped", [1])
    assert table.until(lambda: ann.seen(Raced)) == 500
    assert (result(ann).seat, result(ann).cause, ann.cue) == (1, "false_start", None)


def test_an_earlier_false_start_may_arrive_later():
    table, ann, bob = in_a_duel()
    ann.measure(*[300] * 9)
    ann.start_timer()
    table.wait(1000)
    bob.jump()
    table.wait(200)
    ann.jump()
    times = dict(result(ann).times)
    assert (result(ann).seat, times[1] - times[0]) == (0, 100)


def test_a_false_start_that_arrives_after_the_cue_is_still_one():
    table, ann, bob = cued_duel()
    table.wait(200)
    bob.jump()
    ann.hit(190)
    assert (result(ann).seat, result(ann).times) == (1, ((0, 190), (1, -1)))


def test_a_time_under_100_is_a_false_start_in_a_duel():
    table, ann, bob = cued_duel()
    table.wait(150)
    bob.hit(99)
    assert table.until(lambda: ann.seen(Raced)) == 500
    assert (result(ann).seat, result(ann).cause) == (1, "false_start")


def test_an_early_slap_does_not_count():
    table, ann, _, _ = in_a_slap()
    table.wait(500)
    assert (ann.jump(), ann.timers.race.stage) == ("stale", "waiting")
    table.until_cue(ann)
    ann.hit(0)
    assert (ann.timers.race.pressed, ann.timers.race.early) == ([0], [])


def test_a_race_ends_three_seconds_after_the_cue():
    table, ann, _ = cued_duel()
    table.wait(1000)
    ann.hit(900)
    assert table.until(lambda: ann.seen(Raced)) == 2000
    assert (result(ann).seat, result(ann).cause) == (1, "no_press")


@pytest.mark.parametrize("drops_first", [True, False])
def test_a_racer_who_reconnects_after_the_cue_gets_a_bots_time(drops_first):
    table, ann, bob = cued_duel()
    table.wait(100)
    bob.measure(0)  # The old socket was alive at the cue.
    if drops_first:
        bob.drop()
    back = bob.reconnect()
    table.wait(900)
    ann.hit(900)
    table.until(lambda: ann.seen(Raced))
    assert (back.cue, result(ann).seat, result(ann).cause) == (None, 0, "slowest")
    assert 170 <= dict(result(ann).times)[1] < 700


def test_those_who_did_not_press_are_parted_by_lot():
    losers = set()
    for seed in range(10):
        table, ann, _, _ = in_a_slap(seed=seed)
        table.until_cue(ann)
        ann.hit(0)
        table.wait(3000)
        losers.add((result(ann).seat, result(ann).cause))
    assert losers == {(1, "lot"), (2, "lot")}


@pytest.mark.parametrize("storage_time", [0, 900])
def test_bots_wait_while_the_result_is_shown(storage_time):
    table, ann = in_a_duel("hard", seed=2)
    table.storage_time = storage_time
    table.until(lambda: ann.seen(Raced))
    table.storage_time = 0
    assert table.until(lambda: ann.play.actor == 0) >= 1500 + 680  # A hard bot's shortest thought.


def test_a_person_may_move_while_the_result_is_shown_but_no_clock_runs():
    table, ann, bob, cy = in_a_slap()
    table.until_cue(ann)
    table.wait(400)
    for page, time in ((ann, 200), (bob, 300), (cy, 400)):
        page.hit(time)
    cy.does("press")
    table.wait(2000)
    assert ann.clock_left == 5500


def test_a_race_among_bots_is_over_in_two_seconds():
    for seed in range(20):
        table = load(record_of({"easy": "r5x2 g2 g3", "normal": "r6 r7"}, edition="showdown"), Dice(seed))
        screen = table.connect(screen=True)
        assert screen.send(Resume()) == "watching"
        table.until(lambda screen=screen: screen.timers.race)
        assert table.until(lambda screen=screen: screen.seen(Raced)) <= 2000
