"""Partners at a table: who is with whom as people come and go."""

from random import Random

import pytest

from flashdown.rules.events import Caught
from flashdown.table.protocol.messages import (
    AddBot,
    Admit,
    Configure,
    Keep,
    Leave,
    Lift,
    NewTable,
    Pair,
    Pause,
    PlayOn,
    Remove,
    SetBot,
    ShufflePairs,
    Start,
    ToLobby,
)
from tests.table.harness import lobby, opened, playing, settings
from tests.table.seasons import QUICK, finish, standings

FOUR = {"Ann": "r1", "Bob": "g6 g7", "Cy": "b-skip b1", "Dee": "y2"}


def pairs(page):
    """A filler is a question mark."""
    names = ["?" if seat.filler else seat.name for seat in page.room.seats]
    half = len(names) // 2
    return sorted("+".join(sorted(pair)) for pair in zip(names[:half], names[half:], strict=True))


def test_bots_fill_odd_seats_and_give_way_and_nobody_who_comes_or_goes_splits_a_pair():
    table, ann, bob = lobby("Ann", "Bob", partners=True)
    assert pairs(ann) == ["?+Ann", "?+Bob"]
    ann.does(Pair(ann.id, bob.id))
    cy, _, eve = map(table.join, ("Cy", "Dee", "Eve"))
    assert pairs(ann) == ["?+Eve", "Ann+Bob", "Cy+Dee"]
    assert pairs(table.restarted().connect(ann.token)) == pairs(ann)
    cy.does(Leave())
    assert pairs(ann) == ["Ann+Bob", "Dee+Eve"]
    eve.does(Leave())
    ann.does(Configure(settings()))
    assert sorted(ann.names) == ["Ann", "Bob", "Dee"]


def test_whatever_the_host_does_the_lobby_has_whole_pairs_and_no_needless_filler():
    random = Random(1)
    table, ann = lobby("Ann", partners=True)
    for step in range(400):
        seats = ann.room.seats
        one, other = random.sample([each.id for each in seats], 2)
        if random.random() < 0.2 and (page := table.connect()).open:
            page.drop()
            table.join(f"Guest {step}")
        elif one != ann.id:
            ann.send(
                random.choice([Remove(one), Remove(one), AddBot("easy"), Pair(one, other), ShufflePairs()])
            )
        taken = sum(not each.filler for each in ann.room.seats)
        assert len(ann.room.seats) == max(taken + taken % 2, 4) <= 10


def test_a_shuffle_always_changes_the_pairs_and_only_the_host_pairs_in_the_lobby():
    _, ann, bob, *_ = lobby(*FOUR, partners=True)
    for _ in range(20):
        before = pairs(ann)
        ann.does(ShufflePairs())
        assert pairs(ann) != before
    assert (bob.send(ShufflePairs()), ann.send(Pair(ann.id, ann.id))) == ("host_only", "no_such_player")
    ann.does(Start())
    assert ann.send(Pair(ann.id, bob.id)) == "lobby_only"
    assert lobby("Ann", "Bob")[1].send(ShufflePairs()) == "stale"


def test_a_latecomer_takes_a_bots_place_or_waits_for_the_next_match():
    table, ann, bob, cy = playing(
        {"Ann": "r1", "Bob": "g6", "Cy": "b1", "easy": "y2"}, partners=True, **QUICK
    )
    eve, fay = table.join("Eve"), table.join("Fay")
    ann.does(Admit(eve.id), Admit(fay.id, ann.room.seats[3].id))
    assert (fay.play.partner_hand, eve.play.partner_hand) == (bob.play.hand, ())
    ann.does("play r1", PlayOn())
    assert (len(ann.play.counts), ann.play.scores) == (4, (8, 0, 8, 0))
    while not (ann.room.sheet and ann.room.sheet.summary):
        ann.send(Start())
        finish(table, ann, bob, cy, fay)
    assert eve.scene.seat is None
    ann.does(Start())
    assert pairs(eve) == ["?+Eve", "Ann+Cy", "Bob+Fay"]


def test_the_season_gives_each_partner_a_win_and_a_pair_outlasts_a_missed_week():
    table, ann, _, cy, _ = playing(FOUR, partners=True, **QUICK)
    ann.does("play r1", Keep("Sundays"), ToLobby())
    assert standings(ann) == [("Ann", 1, 1), ("Cy", 1, 1), ("Bob", 0, 1), ("Dee", 0, 1)]
    assert ann.room.season.recent[0].in_pairs
    cy.drop()
    ann.does(Start(), ToLobby())
    assert pairs(ann) == ["?+Ann", "Bob+Dee"]
    table.connect(cy.token)
    assert pairs(ann) == ["Ann+Cy", "Bob+Dee"]


def test_a_partner_is_not_offered_a_catch_and_a_bot_never_tries():
    for seed in range(20):
        table, ann, bob, dee = playing(
            {"Ann": "r1 r2", "Bob": "g6 g7", "hard": "b1 b2", "Dee": "y2 y3"}, seed, partners=True, **QUICK
        )
        ann.does("play r1")
        table.wait(5000)
        assert not ann.seen(Caught)
    assert "catch 0" in bob.play.legal
    assert "catch 0" in dee.play.legal


def test_a_pause_hides_the_partners_hand_too():
    _, ann, *_ = playing(FOUR, partners=True, **QUICK)
    assert [card.name for card in ann.play.partner_hand] == ["b1", "b-skip"]
    ann.does(Pause())
    assert ann.play.partner_hand == ()


@pytest.mark.parametrize(
    ("chosen", "expected"), [(((0, 1), (2, 3)), ["?+Cy", "Ann+Bob"]), ((), ["?+Bob", "Ann+Cy"])]
)
def test_a_passed_screen_has_the_pairs_that_were_asked_for_and_covers_both_hands(chosen, expected):
    request = NewTable(
        settings(partners=True, **QUICK), "Ann", mode="passed", company=("Bob", "Cy"), pairs=chosen
    )
    table, token = opened(request)
    page = table.connect(token)
    table.until(lambda: page.scene.cover is not None)
    assert (pairs(page), page.play.partner_hand) == (expected, ())
    page.does(Lift(page.scene.cover))
    assert page.play.partner_hand


def test_a_latecomer_who_was_promised_a_seat_gets_that_of_someone_who_leaves():
    table, ann, bob, _, dee = playing(FOUR, partners=True, **QUICK)
    eve = table.join("Eve")
    ann.does(Admit(eve.id))
    bob.does(Leave())
    assert (pairs(ann), eve.play.partner_hand) == (["Ann+Cy", "Dee+Eve"], dee.play.hand)


def test_a_filler_whose_level_is_chosen_no_longer_gives_way():
    table, ann = lobby("Ann", partners=True)
    ann.does(SetBot(ann.room.seats[1].id, "hard"))
    table.join("Bob")
    assert [each.level for each in ann.room.seats] == [None, "hard", None, "normal"]
