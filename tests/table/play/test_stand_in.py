"""The bot that plays for a person takes no chances with their cards, and they are told what it did."""

import pytest

from flashdown.rules.events import Called, Challenged, Played, Raced, Took
from flashdown.table import timing
from flashdown.table.protocol.messages import Start, Tap
from flashdown.table.protocol.updates import StoodIn
from tests.table.harness import playing

SEEDS = range(40)


def with_ann_away(hands, seed=1, **options):
    """It is Bob's turn, and nothing hurries him."""
    table, ann, bob, *_ = playing(
        hands, seed, **{"edition": "classic", "turn": 1, "idle_seconds": 0} | options
    )
    ann.drop()
    table.wait(timing.AWAY_AFTER)
    return table, ann, bob


def until_ann_plays(table, bob):
    table.until(lambda: any(each.seat == 0 for each in bob.seen(Played)))
    return next(each for each in bob.seen(Played) if each.seat == 0)


@pytest.mark.parametrize("edition", ["classic", "showdown", "attack", "flash"])
def test_it_always_calls(edition):
    for seed in SEEDS:
        table, ann, bob = playing({"Ann": "r1 g2", "Bob": "r6 r7 r8"}, seed, edition=edition)
        ann.drop()
        until_ann_plays(table, bob)
        assert (bob.seen(Called), bob.play.open_seat) == ([Called(0)], None)


def test_it_calls_after_a_jump_in():
    jumps = 0
    for seed in SEEDS:
        hands = {"Ann": "r6 g2", "Bob": "r6 r7 r8", "Cy": "b1 b2 b3"}
        table, _, bob = with_ann_away(hands, seed, jump_in=True)
        bob.does("play r6")
        table.until(lambda bob=bob, table=table: bob.play.counts[0] == 1 or table.wake is None)
        jumps += bob.play.counts[0] == 1
        assert bob.play.open_seat is None
    assert jumps


@pytest.mark.parametrize("why", ["away", "idle"])
def test_it_calls_after_a_card_that_sheds_others(why):
    table, ann, bob = playing(
        {"Ann": "g-discard-all g1 g2 b3", "Bob": "r6 r7"}, edition="attack", top="r-discard-all"
    )
    if why == "away":
        ann.drop()
    until_ann_plays(table, bob)
    assert (bob.play.counts[0], bob.play.open_seat) == (1, None)


def test_it_calls_for_someone_who_goes_away_without_having_called():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="classic", idle_seconds=0)
    ann.does("play r1")
    table.wait(5000)
    ann.drop()
    table.wait(timing.AWAY_AFTER)
    assert (bob.seen(Called), bob.play.open_seat) == ([Called(0)], None)


def test_it_never_challenges():
    for seed in SEEDS:
        table, _, bob = with_ann_away({"Ann": "g1 g2 g3", "Bob": "wild-draw4 b7 b8"}, seed)
        bob.does("play wild-draw4 blue")
        table.until(lambda bob=bob: bob.seen(Took))
        assert (bob.seen(Challenged), bob.play.counts) == ([], (7, 2))


def test_it_never_bluffs():
    for seed in SEEDS:
        table, _, bob = with_ann_away({"Ann": "wild-draw4 r1 g3", "Bob": "r6 b7 b8"}, seed)
        bob.does("play r6")  # With two cards left, he is worth a bluff.
        assert until_ann_plays(table, bob).card.name == "r1"


def test_it_does_not_bluff_to_pass_a_stack_on():
    for seed in SEEDS:
        table, _, bob = with_ann_away(
            {"Ann": "wild-draw4 b1 g3", "Bob": "wild-draw4 b7 b8"}, seed, stacking=True
        )
        bob.does("play wild-draw4 blue")
        table.until(lambda bob=bob: bob.play.actor == 1)
        assert bob.play.counts == (7, 2)


def test_it_starts_no_duel_while_another_card_fits():
    for seed in SEEDS:
        table, _, bob = with_ann_away({"Ann": "r9x3 r2 g3", "Bob": "r6 b7 b8 b1"}, seed, edition="showdown")
        bob.does("play r6")
        assert until_ann_plays(table, bob).card.name == "r2"


def test_it_stakes_the_least_that_it_can():
    for seed in SEEDS:
        hands = {"Ann": "wild-showdown g2 g3", "Bob": "r6 b7 b8 b1"}
        table, _, bob = with_ann_away(hands, seed, edition="showdown")
        bob.does("play r6")
        table.until(lambda bob=bob: bob.timers.race)
        assert bob.timers.race.count == 1


def test_it_makes_no_false_start():
    for seed in range(150):
        table, _, bob = with_ann_away({"Ann": "g1 g2 g3", "Bob": "r5x2 b7 b8"}, seed, edition="showdown")
        bob.does("play r5x2")
        table.until(lambda bob=bob: bob.seen(Raced))
        assert bob.seen(Raced)[0].cause == "no_press"


def after_two_turns_away():
    table, ann, bob = with_ann_away({"Ann": "r1 g8 g9", "Bob": "r6 b1 b7 b9 g4"})
    for move in ("play r6", "play b1"):
        bob.does(move)
        table.until(lambda: bob.play.actor == 1)
    return table, ann, bob


@pytest.mark.parametrize("restart", [False, True])
def test_only_the_person_is_told_what_it_did(restart):
    table, ann, bob = after_two_turns_away()
    ann = (table.restarted() if restart else table).connect(ann.token)
    assert (ann.scene.stood_in, bob.scene.stood_in) == (StoodIn(("r1",), {"draw": 1}, back=False), None)


def test_a_later_absence_is_told_by_itself():
    table, ann, bob = after_two_turns_away()
    ann = ann.reconnect()
    bob.does("play b9")
    ann.does(Tap(), "play g9")
    assert ann.scene.stood_in == StoodIn(("r1",), {"draw": 1}, back=True)
    ann.drop()
    bob.does("play g4")
    table.until(lambda: bob.play.actor == 1)
    assert ann.reconnect().scene.stood_in == StoodIn(("g8",), {"uno": 1}, back=False)


def test_a_round_that_it_finished_is_told_in_the_next():
    table, ann, bob = with_ann_away({"Ann": "r1", "Bob": "r6 b7 b8"})
    bob.does("play r6")
    table.until(lambda: bob.room.sheet)
    bob.does(Start())
    assert table.restarted().connect(ann.token).scene.stood_in == StoodIn(("r1",), {}, back=False)
