from random import Random

import pytest

from flashdown.rules.events import Raced
from flashdown.table.outbox import Outbox
from flashdown.table.people.fairness import note_race, set_evened, struggling
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.messages import (
    AddBot,
    Boost,
    ChooseHelp,
    Configure,
    EvenUp,
    Reset,
    Start,
    Tap,
    ToLobby,
)
from flashdown.table.record.entries import Seated, decode_record
from tests.table.harness import playing, race, settings


def duelling(rival="Bob", duels=8, **options):
    """Ann holds only duel cards. Her rival can never play."""
    return playing({"Ann": "r5x2 " * duels + "r1", rival: "y8 y8"}, edition="showdown", **options)


def stake(table, ann, bob=None):
    if bob and bob.play.actor == 1:
        bob.does("draw")
    table.until(lambda: ann.play.actor == 0)
    if "uno" in ann.play.legal:
        ann.does("uno")
    ann.does("play r5x2")


def duel(table, ann, bob, *bobs_times):
    for time in bobs_times:
        stake(table, ann, bob)
        race(table, {ann: 300, bob: time})


def offered(**options):
    table, ann, bob = duelling(**options)
    duel(table, ann, bob, 500, 900, 550)
    return table, ann, bob


def due_offer(page):
    """Whom the host will be asked about after the round."""
    seating = [each for each in decode_record(page.table.record) if isinstance(each, Seated)][-1]
    loser = struggling(seating.seats)
    return loser and loser.id


def go_out(table, ann, bob):
    """Ann plays her last card, once she has no duel cards left."""
    if bob.play.actor == 1:
        bob.does("draw")
    table.until(lambda: "play r1" in ann.play.legal)
    ann.does("play r1")


def head_starts(page):
    return [seat.head_start for seat in page.room.seats]


def test_it_is_offered_after_exactly_three_races_lost_running():
    table, ann, bob = duelling()
    duel(table, ann, bob, 500, 500, 200, 500, 500)
    assert due_offer(ann) is None
    duel(table, ann, bob, 500)
    assert due_offer(ann) == bob.id


def test_the_offer_waits_for_the_rounds_end_and_stands_through_a_restart():
    table, ann, bob = offered(duels=3)
    assert ann.room.struggling is None
    go_out(table, ann, bob)
    assert ann.room.struggling == bob.id
    back = table.restarted().connect("Ann")
    assert back.room.struggling == bob.id
    back.does(EvenUp(True))
    assert head_starts(back) == [0, 250]


def test_a_race_won_does_not_take_the_offer_back():
    table, ann, bob = offered()
    duel(table, ann, bob, 200)
    assert due_offer(ann) == bob.id


def test_it_is_not_offered_in_a_game_without_races():
    table, ann, bob = offered()
    ann.does(ToLobby(), Configure(settings("attack", idle_seconds=1)), Start())
    while ann.room.stage == "round":  # A bot moves for whoever is idle.
        table.skip_to_wake()
        ann.does(Tap())
        bob.does(Tap())
    assert (due_offer(ann), ann.room.struggling) == (bob.id, None)


def test_it_takes_nobodys_help_away_and_outlasts_a_choice_of_help():
    _, ann, bob = offered()
    ann.does(EvenUp(True), ChooseHelp(bob.id, "child"))
    assert (ann.room.evened, head_starts(ann)) == (True, [150, 400])
    ann.does(EvenUp(False))
    assert head_starts(ann) == [0, 400]


@pytest.mark.parametrize("rival", ["easy", "Bob"])
def test_the_races_of_a_bot_or_of_a_stand_in_do_not_count(rival):
    table, ann, *others = duelling(rival, seed=2)  # No bot makes a false start.
    for bob in others:
        bob.drop()
    for _ in range(4):
        stake(table, ann)
        race(table, {ann: 101})
    assert [each.seat for each in ann.seen(Raced)] == [1] * 4
    assert due_offer(ann) is None


def test_a_bots_time_for_a_silent_connection_does_not_count():
    table, ann, bob = duelling()
    bob.measure()
    for _ in range(3):
        stake(table, ann, bob)
        race(table, {ann: 101})
    assert [(each.seat, each.cause) for each in ann.seen(Raced)] == [(1, "slowest")] * 3
    assert due_offer(ann) is None
    ann.does(EvenUp(True))
    assert head_starts(ann) == [0, 0]


def test_it_applies_from_the_next_round():
    _, ann, bob = offered()
    assert bob.send(EvenUp(True)) == "host_only"
    ann.does(EvenUp(True))
    assert (bob.room.evened, bob.room.struggling) == (True, None)
    assert (head_starts(bob), bob.play.head_starts) == ([0, 250], (0, 0))
    ann.does(Reset())
    assert bob.play.head_starts == (0, 250)


@pytest.mark.parametrize("restarts", [False, True])
def test_it_follows_the_medians_into_a_rematch(restarts):
    table, ann, bob = offered(duels=5, target=0)
    ann.does(EvenUp(True))
    duel(table, ann, bob, 800, 800)
    bob.does("draw")
    ann.does("play r1")
    assert head_starts(ann) == [0, 500]
    ann = table.restarted().connect("Ann") if restarts else ann
    ann.does(Start())
    assert (ann.room.evened, ann.room.round, ann.play.head_starts) == (True, 1, (0, 500))


def test_a_round_that_was_cut_short_counts_and_so_does_a_new_bot():
    table, ann, bob = offered()
    ann.does(EvenUp(True))
    duel(table, ann, bob, 800, 800)
    ann.does(ToLobby(), AddBot("normal"), Start())
    assert ann.play.head_starts == (0, 500, 120)


def test_declining_keeps_the_hosts_numbers_and_it_takes_three_more_losses():
    table, ann, bob = duelling()
    ann.does(Boost(bob.id, 50, 0))
    duel(table, ann, bob, 500, 500, 500)
    ann.does(EvenUp(False))
    duel(table, ann, bob, 500, 500)
    assert (due_offer(ann), head_starts(ann)) == (None, [0, 50])
    duel(table, ann, bob, 500)
    assert due_offer(ann) == bob.id


def test_turning_it_off_takes_the_head_starts_away():
    _, ann, _ = offered()
    ann.does(EvenUp(True), EvenUp(False), Reset())
    assert (ann.room.evened, ann.play.head_starts) == (False, (0, 0))


def test_the_hosts_own_head_start_ends_it_but_extra_seconds_do_not():
    table, ann, bob = offered()
    ann.does(EvenUp(True), Boost(bob.id, 250, 5))
    assert ann.room.evened
    duel(table, ann, bob, 500, 500, 500)
    ann.does(Boost(bob.id, 400, 5), Reset())
    assert (ann.room.evened, due_offer(ann), ann.play.head_starts) == (False, None, (0, 400))


@pytest.mark.parametrize(
    ("times", "head_start"),
    [([900] * 9 + [400] * 5, 100), ([500, None, -40, 99], 200), ([2900], 2000), ([None], 0)],
)
def test_the_median_is_of_the_last_nine_real_reactions(times, head_start):
    roster = Roster(False, Random(1), Outbox())
    roster.seats = quick, slow = [Player(1, "Ann"), Player(2, "Bob")]
    for time in times:
        note_race(roster, {quick: 300, slow: time}, slow)
    set_evened(roster, True)
    assert (quick.head_start, slow.head_start) == (0, head_start)
