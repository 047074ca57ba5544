"""`Match.from_view`: the hidden cards, dealt at random in agreement with what a seat knows."""

import copy
import json
import os
import runpy
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from flashdown import Draw, Match, Reflexes, Rules, card, events, make_bot, spell
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import RULE_FIELDS
from flashdown.rules.search import deduction

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("GUESS_ROUNDS", "60"))
SWITCHES = [name for name, each in RULE_FIELDS.items() if type(each.default) is bool]


def any_round(seed):
    """Yields a match before each move. Its players like to draw, so the pile is reshuffled."""
    random = Random(seed)
    options = {name: random.random() < 0.4 for name in SWITCHES}
    rules = Rules(EDITIONS[seed % len(EDITIONS)], target=0, hand_size=random.randint(3, 10), **options)
    players = random.choice([4, 6, 10] if rules.partners else [2, 3, 5, 10])
    manual = [seat for seat in range(players) if seed % 3 == 1 or random.random() < 0.2]
    match = Match(rules, players, seed, manual=manual, reflexes=Reflexes(timeouts=0.05 * (seed % 5 == 0)))
    for _ in range(400):
        yield match
        if match.over:
            return
        legal = match.legal_moves
        match.apply(
            random.choice(
                [move for move in legal if type(move) is not Draw or random.random() < 0.3] or legal
            )
        )


def all_cards(match):
    round_ = match._round
    piles = (*round_.hands, round_.piles.draw, round_.piles.discard, getattr(round_.phase, "stake", ()))
    return Counter(each for pile in piles for each in pile)


def public(round_):
    """What a round waits for, without its hidden cards."""
    phase = round_.phase
    if threat := phase.threat:
        phase = replace(phase, threat=replace(threat, rest=len(threat.rest), bluff=False))
    hidden = {name: None for name in ("card", "stake") if name in phase.__struct_fields__}
    return replace(phase, **hidden), round_.called, getattr(round_, "_picks", None), round_.clocked


@pytest.mark.parametrize("rounds", [ROUNDS // 2, pytest.param(ROUNDS, marks=pytest.mark.everywhere)])
def test_in_every_phase_and_edition_the_seat_has_the_same_view_of_a_whole_deck(monkeypatch, rounds):
    monkeypatch.setattr(deduction.Deduction, "_forget_round", lambda _: pytest.fail("it gave up on the past"))
    phases = Counter()
    for seed in range(rounds):
        random = Random(seed)
        for match in any_round(seed):
            usual = match.view(None).phase == "turn"
            if random.random() < (0.9 if usual else 0.6) and not match.over:
                continue
            seat = random.choice([match.asking, match.asking, random.randrange(match.players), None])
            view = match.view(seat)
            guess = Match.from_view(view, seed)
            assert guess.view(seat) == view, seed
            assert all_cards(guess) == Counter(match.rules.deck), seed
            assert tuple(guess._round.piles.discard) == view.discards, seed
            assert public(guess._round) == public(match._round), seed
            phases[view.phase] += 1
            for _ in range(3):
                if not guess.over:
                    move = random.choice(guess.legal_moves)
                    assert move in guess._round.legal_moves(move.seat) or move is guess.legal_moves[-1]
                    guess.apply(move)
    assert phases.keys() >= {"turn", "drawn", "answering", "pressing", "racing", "over", "owing", "run"}


def test_what_is_deduced_never_rules_out_the_true_hands():
    for seed in range(ROUNDS):
        for step, match in enumerate(any_round(seed)):
            if step % 40 == 39:
                known = deduction.Deduction(match.view(seed % match.players))
                for slots, hand in zip(known._hands, match._round.hands, strict=True):
                    known._identify(slots, hand)
                assert [sorted(map(str, each)) for each in known.layout(Random(1)).hands] == [
                    sorted(map(str, each)) for each in match._round.hands
                ]


def test_a_guess_is_played_out_copied_and_saved_like_any_match():
    for seed in range(16):
        match = next(each for step, each in enumerate(any_round(seed)) if step == 10 + seed or each.over)
        guess = Match.from_view(match.view(match.asking), seed)
        bots = [make_bot("hard", seed) for _ in range(guess.players)]
        for moves in (0, 5, 2000):
            twins = [guess.copy(), Match.load(guess.save())]
            assert all(twin.view(guess.asking) == guess.view(guess.asking) for twin in twins)
            for _ in range(moves):
                if not guess.over:
                    move = bots[guess.asking].choose(guess.view(guess.asking))
                    for each in (guess, *twins):
                        each.apply(move)
            assert [json.loads(twin.save()) for twin in twins] == [json.loads(guess.save())] * 2
        assert guess.over


def after(hands, moves, draw="", top="r7", **options):
    """A position with the rest of the deck under its draw pile."""
    rules = {"edition": "classic"} | options
    used = Counter(map(card, f"{' '.join(hands)} {draw} {top}".split()))
    rest = " ".join(each.name for each in (Counter(Rules(**rules).deck) - used).elements())
    return Match.load(
        {"rules": rules, "hands": hands, "draw": f"{draw} {rest}", "discard": top, "moves": moves}
    )


def guessed_hands(match, seat, other):
    view = match.view(seat)
    return [Match.from_view(view, seed).view(other).hand for seed in range(60)]


def test_a_seed_repeats_and_each_unseen_card_is_as_likely_as_the_next():
    view = Match("classic", 2, seed=1).view(0)
    assert Match.from_view(view, 5).save() == Match.from_view(view, 5).save()
    held = Counter(each.color for seed in range(2000) for each in Match.from_view(view, seed).view(1).hand)
    unseen = Counter(each.color for each in view.rules.deck) - Counter(
        each.color for each in (*view.hand, view.top)
    )
    for color, count in unseen.items():
        assert held[color] / held.total() == pytest.approx(count / unseen.total(), abs=0.015)


@pytest.mark.parametrize(("move", "holder"), [("0 play g7 at 2", 2), ("0 play r0", 1)])
def test_a_hand_that_was_given_away_stays_known(move, holder):
    match = after([f"{move.split()[2]} b1 b2 wild", "g1 g2", "y1 y2 y3"], [move], seven_zero=True)
    assert set(guessed_hands(match, 0, holder)) == {match.view(holder).hand}
    assert len(set(guessed_hands(match, 0, 3 - holder))) > 50


def test_after_hands_are_shuffled_your_old_cards_are_still_in_some_hand():
    match = after(
        ["wild-shuffle r0 y0 g0 b0", "g1 g2 g3 g4 g5"], ["0 play wild-shuffle red"], shuffle_hands=True
    )
    for hand in guessed_hands(match, 0, 1):
        assert {each.name for each in hand + match.view(0).hand} >= {"r0", "y0", "g0", "b0"}


def test_a_challenger_knows_the_hand_and_the_others_know_whether_it_had_the_colour():
    moves = ["0 play wild-draw4 blue", "1 challenge"]
    honest, bluff = (after([f"wild-draw4 {own}", "g1 g2", "y1 y2"], moves) for own in ("b1 b2 y5", "r1 b2"))
    assert set(guessed_hands(honest, 1, 0)) == {honest.view(0).hand}
    assert not any(each.color == "red" for hand in guessed_hands(honest, 2, 0) for each in hand)
    assert all(any(each.color == "red" for each in hand) for hand in guessed_hands(bluff, 2, 0))


def test_a_drawn_card_fits_only_if_it_was_offered():
    def fits(each):
        return each.color in ("red", None) or each.symbol == "7"

    for drawn, moves, fitting in (
        ("r1", ["0 draw"], 1),
        ("r1", ["0 draw", "0 pass"], 1),
        ("y1", ["0 draw"], 0),
    ):
        match = after(["b1 b2", "g1 g2"], moves, drawn, draw_by_choice=False)
        assert {sum(map(fits, hand)) for hand in guessed_hands(match, 1, 0)} == {fitting}


def test_after_a_reshuffle_the_pile_is_the_old_discards():
    match = Match(Rules("classic", target=0, hand_size=10), 10, seed=1)
    bot = make_bot("random", 1)
    while not any(isinstance(each, events.Reshuffled) for each in match.history):
        match.apply(bot.choose(match.view(match.asking)))
    shuffled = Counter(
        each.card for each in match.history[:-2] if isinstance(each, events.Turned | events.Played)
    )
    for seed in range(30):
        assert Counter(Match.from_view(match.view(0), seed)._round.piles.draw) <= shuffled


def test_a_position_that_no_deal_could_give_is_taken_up_too():
    match = after(["wild-shuffle r1", "g1 g2 g3 g4 g5 g6"], ["0 play wild-shuffle red"], shuffle_hands=True)
    assert Match.from_view(match.view(1)).view(1) == match.view(1)
    saved = json.loads(after(["r1 r2", "g1"], []).save())
    pile = saved["draw"].split()
    buried = Match.load(saved | {"draw": pile[0], "discard": " ".join([*pile[1:], "r7"])})
    assert all_cards(Match.from_view(buried.view(0))) == all_cards(buried)


def test_what_is_no_view_of_a_deck_says_so():
    match = Match.load({"rules": {"edition": "classic"}, "hands": ["r0 r0 r1", "g1"], "discard": "r7"})
    with pytest.raises(ValueError, match="not those of one classic deck"):
        Match.from_view(match.view(0))
    with pytest.raises(TypeError, match="takes a View"):
        Match.from_view(match)
    with pytest.raises(ValueError, match="does not lead to its top card"):
        Match.from_view(replace(match.view(1), history=[]))


def test_a_view_that_was_kept_is_taken_up_as_it_was():
    match = after(["r0 r2 r1", "g1"], [])
    old, kept = match.view(1), copy.deepcopy(match.view(1))
    match.apply("0 play r1")
    match.view(1)
    assert len(old.history) > len(kept.history)
    assert Match.from_view(old).view(1) == Match.from_view(kept).view(1) == kept


def test_the_discards_of_a_position_are_dealt_to_nobody():
    match = after(["r1 r2", "g1 g2 g3"], [], top="b0 y0 wild g0 r7")
    for seed in range(30):
        guess = Match.from_view(match.view(0), seed)
        assert guess._round.piles.discard == match._round.piles.discard
        assert Match.load(guess.save()).view(0) == match.view(0)


def test_a_guess_that_was_saved_before_views_had_discards_opens():
    match = after(["r1 r2", "r3 g1"], ["0 play r1"])
    saved = json.loads(Match.from_view(match.view(1)).save())
    del saved["match"]["guess"]["view"]["event_count"], saved["match"]["guess"]["view"]["first_discards"]
    assert Match.load(saved).view(1) == match.view(1)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_example_search_bot_overrules_bad_advice(edition):
    search = runpy.run_path(f"{Path(__file__).parents[3]}/examples/search_bot.py")["Search"]()
    search._adviser = SimpleNamespace(choose=lambda view: view.legal[-1])  # It would draw.
    match = after(["r1 g1 y1", "b2"], [], edition=edition, multiples=True, target=0)
    assert spell(search.choose(match.view(0))) == "0 play r1"


@pytest.mark.parametrize(
    ("hand", "moves", "holds"), [("r3 b1 b2", [], False), ("r3 b3 b2", ["0 pass"], True)]
)
def test_the_end_of_a_run_shows_whether_another_of_the_number_is_held(hand, moves, holds):
    match = after([hand, "g1 g2"], ["0 play r3", *moves], multiples=True)
    assert {any(each.symbol == "3" for each in own) for own in guessed_hands(match, 1, 0)} == {holds}


def test_under_force_play_a_card_that_was_kept_is_a_bluff():
    match = after(["r1 b2", "g1 g2"], ["0 draw", "0 pass"], "wild-draw4", force_play=True)
    for hand in guessed_hands(match, 1, 0):
        assert card("wild-draw4") in hand
        assert any(each.color == "red" for each in hand)


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        *[("view", "phase", phase) for phase in ("drawn", "racing", "over", "owing")],
        *[("view", key, []) for key in ("counts", "scores", "history")],
        ("view", "open_seat", 99),
        ("view", "turn", 99),
        ("view", "head_starts", [99]),
        ("view", "legal", ["0 play wild red", "7 draw"]),
        *[("layout", key, []) for key in ("hands", "discard")],
    ],
)
def test_a_saved_guess_that_is_damaged_is_refused(part, key, value):
    saved = json.loads(Match.from_view(after(["r1 r2", "g1"], []).view(0)).save())
    saved["match"]["guess"][part][key] = value
    with pytest.raises(ValueError, match=r"match\.guess is damaged"):
        Match.load(saved)
