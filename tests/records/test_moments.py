"""Which moments of a round are marked, and which are not."""

import pytest

from tests.records.test_review import review

GOES_OUT = "1 play g1; 0 draw; 1 play g2; 0 draw; 1 play g3"  # For seat 1, while seat 0 has nothing to play.


def marked(hands, moves, edition="classic", looks=(), picks=(), shots=(), **rules):
    """Each moment's values, in the order of their fields. The top card is r5, and y9 is drawn."""
    file = {"rules": {"edition": edition, **rules}, "hands": hands.split("|"), "moves": moves.split("; ")}
    file |= {"draw": "y9 " * 30, "discard": "r5", "looks": looks, "picks": picks, "shots": shots}
    replay = review({key: value for key, value in file.items() if value})
    assert replay.get("result"), replay.get("refusal")
    return [tuple(moment.values()) for moment in replay["moments"]]


def test_a_plain_round_and_an_unfinished_one_have_none():
    assert marked("r1 r2|r3 g4", "0 play r1; 1 play r3; 0 play r2") == []
    file = {"rules": {"edition": "classic"}, "hands": ["r1", "g1"], "draw": "y9", "discard": "r5"}
    assert review(file | {"moves": ["0 draw"]})["moments"] == []


def test_where_nothing_else_stood_out_the_winners_lead_is_marked():
    moves = "0 play r1; 1 play r1; 0 play r2; 1 play r2; 0 play r3; 1 {}; 0 play r4; 1 {}; 0 play r6"
    hands = "r1 r2 r3 r4 r6|r1 r2 {}"
    assert marked(hands.format("b7 b8 b8"), moves.format("draw", "draw")) == [(5, "lead", 0, True)]
    assert marked(hands.format("r3 r4 b8"), moves.format("play r3", "play r4")) == [(9, "close", 0, True)]


def test_a_swap_that_won_is_the_swappers_moment_unless_it_was_a_gift():
    swap = "0 play r7 at 1; 1 draw; 0 play r1"
    assert marked("r7 b1 b2 b3 b4|r1", swap, seven_zero=True) == [(1, "swap", 0, 1, 1, 4, True)]
    assert marked("r7 b1 b2|r1", swap, seven_zero=True) == []
    gift = "0 play r7 at 1; 1 play r1"
    assert marked("r7 r1|b1 b2 b3 b4", gift, seven_zero=True) == [(1, "windfall", 1, 1, 4, True)]


def test_a_forgotten_uno_matters_only_if_it_cost_the_round():
    caught = "0 play r1; 1 catch 0"
    assert marked("r1 r2|r3", f"{caught}; 1 play r3") == [(2, "caught", 0, 1)]
    recovers = f"{caught}; 1 draw; 0 play r9; 1 play y9; 0 play y9; 1 draw; 1 pass; 0 play y9"
    assert marked("r1 r9|b3 b4", recovers) == []


def test_what_befell_a_hand_that_was_later_swapped_away_does_not_count():
    moves = "0 play r1; 1 catch 0; 1 play r7 at 0; 0 draw; 1 play r9; 0 play y9; 1 play y9; 0 draw; 0 pass"
    assert marked("r1 r9|r7 b3 b4", f"{moves}; 1 play y9", seven_zero=True) == []


def test_a_bluff_that_is_called_and_one_that_is_believed():
    hands, bluff = "wild-draw4 r1|r3", "0 play wild-draw4 red"
    assert marked(hands, f"{bluff}; 1 challenge; 1 play r3") == [(2, "bluff_called", 1, 0, True)]
    assert marked("wild-draw4 r1|r3 r4 r6", f"{bluff}; 1 accept; 0 play r1") == [(2, "bluff", 0, 1, True)]


def test_nobody_is_blamed_for_a_challenge_that_turned_out_wrong():
    assert marked("wild-draw4 g1|r3 r4", "0 play wild-draw4 green; 1 challenge; 0 play g1") == []


def test_a_wild_spent_is_a_slip_only_if_it_was_missed_and_no_rival_had_to_be_stopped():
    spent = "0 play wild green; " + GOES_OUT
    assert marked("wild r7 b8|g1 g2 g3", spent) == [(0, "wild_spent", 0, "r7")]
    assert marked("wild r7 b8|g1 g2", spent.removesuffix("; 0 draw; 1 play g3")) == []
    not_missed = "0 play wild green; 1 play g1; 0 play g8; 1 play g2; 0 draw; 1 play g3"
    assert marked("wild r7 g8|g1 g2 g3", not_missed) == []


def test_a_colour_that_the_chooser_lacks_is_a_slip_unless_a_partner_has_it():
    assert marked("wild b7 b8|g1 g2 g3", "0 play wild green; " + GOES_OUT) == [(1, "wrong_color", 0, "green")]
    moves = "0 play wild green; " + GOES_OUT.replace("0 draw", "2 draw; 3 draw; 0 draw")
    hands = "wild b7 b8|g1 g2 g3|{} b6 b6 b6|b4 b4 b4 b4"
    assert marked(hands.format("g6"), moves, partners=True) == []
    assert marked(hands.format("b6"), moves, partners=True) == [(1, "wrong_color", 0, "green")]


def test_a_card_that_fitted_and_was_not_played():
    assert marked("r1|r3", "0 draw; 1 play r3") == [(0, "missed_win", 0, "r1")]
    assert marked("r1|r3", "timeout; 1 play r3", "flash", picks=[1]) == [(0, "missed_win", 0, "r1")]
    moves = "0 draw; 1 play g5; 0 draw; 1 play g2; 0 draw; 1 play g3"
    assert marked("r7 b8|g5 g2 g3", moves) == [(0, "needless_draw", 0, "r7")]
    assert marked("wild b8|g5 g2 g3", moves) == []


def test_a_wild_saved_for_last_counts_if_it_was_needed():
    assert marked("r1 wild|r3 b3", "0 play r1; 1 play r3; 0 play wild red") == []
    moves = "0 play r1; 1 play wild blue; 0 play wild red"
    assert marked("r1 wild|wild b3", moves) == [(2, "wild_kept", 0, "wild", True)]


def test_stopping_a_last_card_counts_unless_the_round_is_over():
    assert marked("r-draw2 r1|g1", "0 play r-draw2; 0 play r1") == [(1, "stopped", 0, 1, "r-draw2", True)]
    assert marked("r-draw2|g1", "0 play r-draw2") == []


@pytest.mark.parametrize(("cards", "kind"), [(10, "stopped"), (11, "lead")])
def test_a_setback_long_before_the_end_does_not_count(cards, kind):
    moves = "0 play r-draw2; " + "; 1 draw; ".join(["0 play r1"] * cards)
    assert [moment[1] for moment in marked("r-draw2" + " r1" * cards + "|g2", moves)] == [kind]


def test_races_and_the_clock_count_against_someone_close_to_winning():
    duel = "0 play r5x2; race 0=200 1=300; 1 draw; 0 play r1"
    assert marked("r5x2 r1|g1 g2", duel, "showdown") == [(2, "duel", 0, 1, True)]
    assert marked("r5x2 r1|g1 g2 g3", duel, "showdown") == []
    slap = "0 play r-slap; 0 slap; race 0=200 1=300; 1 press; 0 play r1"
    assert marked("r-slap r1|g1 g2", slap, "flash", picks=[0]) == [(3, "slap", 1, 2)]
    assert marked("g1 g2|r1", "timeout; 1 play r1", "flash", picks=[1]) == [(1, "timeout", 0, 2)]


def test_the_launcher_and_discard_all():
    moves = "0 draw; 1 play r-discard-all; 0 draw; 1 play wild red"
    assert marked("g1|r-discard-all r1 r2 wild", moves, "attack", shots=[6, 0]) == [
        (1, "flood", 0, 6),
        (2, "shed", 1, 3, True),
    ]


@pytest.mark.parametrize("person", [0, 1])
def test_of_two_like_moments_a_persons_is_marked(person):
    looks = [{"picture": "fox" if seat == person else None, "tint": "lime"} for seat in range(3)]
    moves = "0 play r1; 2 catch 0; 1 play r3; 2 catch 1; 2 play r6"
    assert [each[1:3] for each in marked("r1 r2|r3 r4|r6", moves, looks=looks)] == [("caught", person)]
