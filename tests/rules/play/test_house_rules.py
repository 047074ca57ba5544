"""The house rules, where the cases leave off."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import assume

from flashdown.rules import events
from flashdown.rules.cards import cards, spell
from flashdown.rules.chance import ScriptedChance, ScriptError
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.formats.notation import spell_action
from flashdown.rules.options import Rules
from flashdown.rules.play.dealing import deal, start_round
from tests.rules.helpers import position, round_after, ruling, seeded
from tests.rules.play.test_properties import for_games

PILE = " ".join(["y8"] * 30)


def after(edition, options, hands, *moves, **keys):
    typed = position(edition, options=dict.fromkeys(options.split(), True) | keys.pop("more", {}))
    return round_after(typed | {"hands": hands, "draw": PILE, "moves": moves} | keys)


def sizes(round_):
    return [len(hand) for hand in round_.hands]


def legal(round_, seat):
    return [spell_action(move) for move in round_.legal_moves(seat)]


def test_h1_the_classic_deck_is_showdowns_without_its_duels():
    plain = [
        card.name.partition("x")[0]
        for card in edition_named("showdown").cards
        if card.name != "wild-showdown"
    ]
    assert Counter(card.name for card in edition_named("classic").cards) == Counter(plain)
    assert len(plain) == 108


def test_h1_classic_takes_showdowns_options():
    assert after("classic", "last_card_duel", ["r1", "g1"], "0 play r1").phase.name == "racing"
    assert ruling(position("classic", options={"max_stake": 5})).turn == 0


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("size", "players"), [(3, 2), (10, 10)])
def test_h2_hand_size(edition, size, players):
    dealt = deal(Rules(edition, hand_size=size), [0] * players, 0, seeded())
    assert [len(cards(hand)) for hand in dealt.hands] == [size] * players
    assert len(cards(dealt.draw)) == len(edition_named(edition).cards) - size * players


@pytest.mark.parametrize("edition", EDITIONS)
def test_h2_deals_again_when_no_card_left_can_start_the_pile(edition):
    kind = edition_named(edition).round
    barren, good = (
        sorted(edition_named(edition).cards, key=kind.may_start, reverse=way) for way in (True, False)
    )
    chance = ScriptedChance([], [barren, barren, good], then=seeded())
    dealt = deal(Rules(edition, hand_size=10), [0] * 10, 0, chance)
    assert dealt.draw == spell(good[100:])
    assert kind.may_start(start_round(dealt, chance).top)


def test_h3_a_victim_with_nothing_to_stack_is_asked_all_the_same():
    able, unable = (
        after("classic", "stacking", ["r-draw2 r1 r2", hand], "0 play r-draw2")
        for hand in ("g-draw2 g1 g2", "g3 g1 g2")
    )
    assert (legal(able, 1), legal(unable, 1)) == (["play g-draw2", "accept"], ["accept"])
    assert able.view(0) == unable.view(0)


def test_h3_a_wrong_challenger_draws_the_total_and_two():
    hands = ["wild-draw4 r1 r2", "wild-draw4 b1 b2", "b3 b4 b5"]
    round_ = after(
        "classic", "stacking", hands, "0 play wild-draw4 green", "1 play wild-draw4 red", "2 challenge"
    )
    assert (sizes(round_), round_.turn) == ([2, 2, 13], 0)


def test_h3_uno_can_be_called_before_stacking():
    round_ = after(
        "classic", "stacking", ["r-draw2 r1 r2", "g-draw2 g1"], "0 play r-draw2", "1 uno", "1 play g-draw2"
    )
    assert round_.open_seat is None


def test_h3_a_call_outlasts_a_challenge_that_keeps_the_turn():
    moves = ("0 play wild-draw4 green", "1 uno", "1 challenge", "1 play g1")
    assert after("classic", "stacking", ["wild-draw4 r1 r2", "g1 g2"], *moves).open_seat is None


@pytest.mark.parametrize(("times", "expected"), [("1=200 0=300", [7, 0]), ("1=300 0=200", [6, 1])])
def test_h3_nobody_stacks_on_a_last_card_whose_total_follows_its_duel(times, expected):
    moves = ("0 play r-draw2", "1 play g-draw2", f"race {times}")
    assert (
        sizes(after("showdown", "stacking last_card_duel", ["r-draw2 b-draw2 r2", "g-draw2"], *moves))
        == expected
    )


@pytest.mark.parametrize("answer", ["1 accept", "1 play g-draw2"])
def test_h3_in_flash_an_answer_starts_a_fresh_clock_within_the_turn(answer):
    hands, moves = ["r-draw2 r1 r2", "g-draw2 g1 g2"], ("0 play r-draw2", "0 press")
    before, then = (after("flash", "stacking", hands, *each, picks=[1]) for each in (moves, (*moves, answer)))
    assert (before.clocked, then.clocked, legal(then, 1)) == (True, True, ["press"])
    assert (then.turn_number, then.fresh_clocks) == (before.turn_number, before.fresh_clocks + 1)


def test_h3_in_flash_a_four_is_answered_with_no_clock_and_a_stack_outlives_a_timeout():
    hands, moves = ["wild-draw4 b1 b2", "wild-draw4 b3 b4"], ("0 play wild-draw4 red", "0 press")
    assert not after("flash", "stacking", hands, *moves, picks=[1]).clocked
    round_ = after("flash", "stacking", hands, *moves, "1 play wild-draw4 red", "timeout", picks=[1, 1])
    assert (sizes(round_), round_.view(1).stack, legal(round_, 1)) == ([2, 4], 8, ["accept"])


def test_h3_in_flash_a_first_draw_two_is_answered_on_the_clock():
    round_ = after("flash", "stacking", ["g-draw2 g1 g2", "b1 b2"], discard="", draw=f"r-draw2 {PILE}")
    assert (round_.clocked, legal(round_, 0)) == (True, ["play g-draw2", "accept"])


def test_h3_targeted_cards_stack_with_no_clock_and_no_press():
    hands, moves = (
        ["r-draw2 r1 r2", "b1 b2 b3", "g-draw2 g1 g2"],
        ("0 play r-draw2 at 2", "2 play g-draw2 at 0"),
    )
    assert not after("flash", "stacking targeted", hands, *moves).clocked
    round_ = after("flash", "stacking targeted", hands, *moves, "0 accept", picks=[1])
    assert (sizes(round_), round_.turn, round_.phase.name) == ([6, 3, 2], 1, "turn")


@pytest.mark.parametrize(
    ("edition", "moves", "expected"),
    [
        ("flash", ["0 play r0"], ["r0 b1 b2", "r1 r-reverse", "g1 g2"]),
        ("classic", ["0 play r-reverse", "2 play r0"], ["g1 g2", "b1 b2", "r0 r1"]),
    ],
)
def test_h4_a_zero_follows_the_direction_of_play(edition, moves, expected):
    round_ = after(edition, "seven_zero", ["r0 r1 r-reverse", "g1 g2", "r0 b1 b2"], *moves)
    assert list(map(spell, round_.hands)) == expected


def test_h4_hands_move_before_a_duel_which_is_still_with_the_next_player():
    round_ = after("showdown", "seven_zero", ["r7x2 r1", "g1 g2", "b1 b2 b3"], "0 play r7x2 at 2")
    assert (sizes(round_), round_.phase.racers, round_.open_seat) == ([3, 2, 1], (0, 1), None)


def test_h5_in_flash_the_jumper_gets_a_fresh_clock_and_the_press():
    round_ = after("flash", "jump_in", ["r1 r2", "r7 g1 g2"], "1 play r7")
    assert (round_.turn, legal(round_, 1), round_.turn_number, round_.fresh_clocks) == (1, ["press"], 1, 1)


@pytest.mark.parametrize(
    ("keys", "refusal"),
    [
        ({"discard": "r-skip", "moves": ["1 play r-skip"]}, "not_your_turn"),
        ({"moves": ["2 play r7", "1 play r7"]}, "beaten"),
        ({"moves": ["0 draw", "1 play r7"]}, "beaten"),
        ({"options": {}, "moves": ["1 play r7"]}, "not_your_turn"),
    ],
)
def test_h5_what_cannot_jump_in(keys, refusal):
    keys = {"options": {"jump_in": True}, "hands": ["r1 r2", "r7 r-skip g1", "r7 b1 b2"]} | keys
    assert [each.code for each in ruling(position("flash", **keys)).refused.values()] == [refusal]


def test_h6_a_draw_goes_through_a_reshuffle_and_stops_when_none_is_left():
    round_ = after("classic", "draw_to_match", ["g1", "g2"], "0 draw", draw="y1", discard="b1 b2 r7")
    assert (sizes(round_), round_.turn) == ([4, 1], 1)


@for_games(150)
@pytest.mark.slow
def test_h7_no_seat_is_picked_twice_running(game):
    assume(not game.start.rules.repeat_picks)
    *_, round_ = game.steps(200)
    picks = [each.seat for each in round_.history if isinstance(each, events.Picked)]
    assert all(first != second for first, second in pairwise(picks))


def test_h7_a_repeated_pick_cannot_be_read_but_by_default_it_can():
    repeated = {"moves": ["0 play r1", "0 press"], "picks": [0]}
    assert ruling(position("flash", **repeated)).turn == 0
    with pytest.raises(ScriptError, match="cannot pick seat 0"):
        ruling(position("flash", options={"repeat_picks": False}, **repeated))


def test_h7_only_picks_count():
    hands, more = ["r-draw2 r1 r2", "r7 g1 g2", "b1 b2"], {"repeat_picks": False}
    assert after("flash", "jump_in", hands, "1 play r7", "1 press", picks=[1], more=more).turn == 1
    assert after("flash", "targeted", hands, "0 play r-draw2 at 2", picks=[2], more=more).turn == 2


def test_h7_gives_way_when_a_last_card_has_no_other_victim():
    hands, moves = ["r-draw2 r1 r2", "g-draw2"], ("0 play r-draw2", "0 press", "1 play g-draw2")
    assert sizes(after("flash", "stacking", hands, *moves, more={"repeat_picks": False})) == [6, 0]


@pytest.mark.parametrize(("options", "play"), [("", ("", "0 press")), ("targeted", (" at 1",))])
def test_h8_in_flash_the_victim_draws_at_once_and_the_unit_picks(options, play):
    moves, picks = (f"0 play wild-draw4 red{play[0]}", *play[1:]), [0] if options else [1, 0]
    round_ = after(
        "flash", options, ["wild-draw4 b1 b2", "g1"], *moves, picks=picks, more={"bluffing": False}
    )
    assert (sizes(round_), round_.turn, round_.phase.name) == ([2, 5], 0, "turn")


def test_h8_a_dishonest_four_is_neither_stacked_nor_played_when_drawn():
    more, hands = {"bluffing": False}, ["wild-draw4 b1 b2", "wild-draw4 g1 g2"]
    assert legal(after("classic", "stacking", hands, "0 play wild-draw4 green", more=more), 1) == ["accept"]
    assert after("classic", "", ["r1 r2", "g1"], "0 draw", draw="wild-draw4", more=more).turn == 1


def test_h9_does_nothing_without_stacking():
    round_ = after("classic", "four_on_two", ["r-draw2 r1 r2", "wild-draw4 g1"], "0 play r-draw2")
    assert (sizes(round_), round_.turn) == ([2, 4], 0)
