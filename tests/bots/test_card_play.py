from collections import Counter
from itertools import product
from random import Random

import pytest

from flashdown import Match, Reflexes, events
from flashdown.bots.levels import LEVELS, make_bot
from flashdown.bots.memory import Memory
from flashdown.lab.batch import Simulation
from flashdown.lab.simulator import simulate
from flashdown.rules.cards import COLORS
from flashdown.rules.options import Rules
from tests.bots.helpers import choices, play_round

pytestmark = pytest.mark.slow

EVERY_RULES = [Rules("flash", targeted=targeted) for targeted in (False, True)] + [
    Rules("showdown", draw_by_choice=choice, play_drawn=drawn, last_card_duel=duel, max_stake=stake)
    for choice, drawn, duel, stake in product((False, True), (False, True), (False, True), (1, 10))
]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", range(2, 11))
def test_every_move_is_legal(level, players):
    random = Random(players)
    for rules in EVERY_RULES[:2] + EVERY_RULES[2 + players % 4 :: 4]:
        assert play_round(rules, [level] * players, random) in range(players)


@pytest.mark.parametrize("level", LEVELS)
def test_it_names_a_colour_that_it_holds(level):
    assert choices(level, ("g1 g2", "b1 b2"), draw="wild y8", top="", edition="flash") == {"name green"}
    assert choices(level, ("wild g2 g3", "b1 b2 b3")) == {"play wild green"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("edition", "keep"), [("flash", "press"), ("showdown", "pass")])
def test_it_plays_a_drawn_card_but_may_keep_a_bluff(level, edition, keep):
    hands = ("r1 r2", "b1 b2")
    assert choices(level, hands, ["0 draw"], "r9", edition=edition) == {"play r9"}
    assert choices(level, hands, ["0 draw"], "wild-draw4", edition=edition) == (
        {"play wild-draw4 red"} if level == "hard" else {keep, "play wild-draw4 red"}
    )


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_saves_wilds_and_attacks_whoever_is_nearly_out(level):
    assert choices(level, ("wild r1 g2 g3", "b1 b2 b3")) == {"play r1"}
    hands = ("r-draw2 r1 r2", "b1 b2 b3", "b4")
    assert choices(level, hands, edition="flash", targeted=True) == {"play r-draw2 at 2"}


def test_hard_keeps_the_colour_that_a_rival_drew_on():
    hands = ("r1 r2 g1 g3", "b3 b4 b6")
    assert choices("hard", hands, ["0 play r1", "1 draw"], edition="classic") == {"play r2"}
    assert choices("normal", hands, ["0 play r1", "1 draw"], edition="classic") == {"play g1"}


def test_hard_sees_a_run_that_takes_it_out():
    assert choices("hard", ("r-skip g-skip g3", "b1 b2"), edition="classic") == {"play r-skip"}


def test_random_picks_evenly_among_honest_plays_and_never_challenges():
    assert choices("random", ("r1 g5 wild wild-draw4 b1", "b1 b2")) == {
        "play r1",
        "play g5",
        *(f"play wild {color}" for color in COLORS),
    }
    assert choices("random", ("g1 g2", "b1")) == {"draw"}
    assert choices("random", ("wild-draw4 r1 r2", "b1 b2"), ["0 play wild-draw4 red"]) == {"accept"}
    assert choices("random", ("r1 r2", "b1 b2"), ["0 draw"], "wild-draw4") == {"pass"}


def test_hards_memory_counts_the_cards_that_it_has_not_seen():
    match, memory = Match(Rules("classic", target=0, seven_zero=True, hand_size=10), 9, seed=11), Memory()
    bot, reshuffles = make_bot("random", 1), 0
    while not match.over:
        memory.update(match.view(0))
        hidden = [*match._round.piles.draw, *(card for hand in match._round.hands[1:] for card in hand)]
        assert +Counter(memory.suits) == Counter(card.color for card in hidden)
        reshuffles += len(match._round.piles.draw) == 0
        match.apply(bot.choose(match.view(match.asking)))
    assert reshuffles


@pytest.mark.parametrize(
    ("better", "worse", "least"),
    [
        ("hard", "random", 0.66),
        pytest.param("hard", "normal", 0.5, marks=pytest.mark.everywhere),
        ("normal", "easy", 0.53),
    ],
)
def test_better_bots_play_better_cards(better, worse, least):
    """So few rounds show only a large difference. `bench.bots` measures the small ones."""
    plan = Simulation(Rules("classic", target=0), (better, worse), (Reflexes(),) * 2, 1000, 1)
    assert simulate(plan, 1, lambda _: None).wins[0] / 1000 > least


def test_hard_stops_challenging_players_who_turn_out_to_be_honest():
    def challenges(remembers):
        hard, rival, count = make_bot("hard", 1), make_bot("random", 1), 0
        for seed in range(200):
            match, hard = (
                Match(Rules("classic", target=0), seed=seed),
                hard if remembers else make_bot("hard", seed),
            )
            while not match.over:
                match.apply((hard, rival)[match.asking].choose(match.view(match.asking)))
            count += sum(isinstance(event, events.Challenged) for event in match.history)
        return count

    assert 0 < 2 * challenges(remembers=True) < challenges(remembers=False)
