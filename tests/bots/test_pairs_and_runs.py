from collections import Counter
from random import Random

import pytest

from bench.bots import Loner
from flashdown import Match, Rules
from flashdown.bots.levels import BOTS, LEVELS, make_bot
from flashdown.bots.memory import Memory
from flashdown.bots.players import jump_in
from flashdown.rules.chance import RandomChance
from flashdown.rules.editions import EDITIONS
from flashdown.rules.formats.notation import spell_action
from flashdown.rules.formats.position import Position
from flashdown.rules.play.dealing import start_round
from tests.bots.helpers import choices

FIVE = "b1 b2 b3 b4 b6"
THINKERS = ["normal", "hard"]


def in_pairs(level, hand, partner, rivals=(FIVE, FIVE), edition="classic", **options):
    return choices(level, (hand, rivals[0], partner, rivals[1]), edition=edition, partners=True, **options)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_it_names_the_colour_of_its_partners_last_card(level, edition):
    assert in_pairs(level, "wild g2 y3", "g8", edition=edition) == {"play wild green"}
    assert in_pairs(level, "wild g2 y3", "y8", edition=edition) == {"play wild yellow"}


@pytest.mark.parametrize("level", THINKERS)
def test_it_skips_to_a_partner_who_can_go_out(level):
    assert in_pairs(level, "r-skip r1 r2 g3 g4", "r8") == {"play r-skip"}


def test_normal_sees_no_danger_in_its_partner():
    assert in_pairs("normal", "wild-draw4 r1 r2", "r8", edition="flash") == {"play r1", "play r2"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("card", "options"),
    [
        ("r7", {"seven_zero": True}),
        ("r0", {"seven_zero": True}),
        ("wild-shuffle", {"shuffle_hands": True}),
        ("r-trade", {"edition": "attack"}),
        ("wild-all-hit", {"edition": "attack"}),
    ],
)
def test_it_leaves_its_partners_good_hand_alone(level, card, options):
    assert in_pairs(level, f"{card} r1 g2 g3", "y8", **options) == {"play r1"}


@pytest.mark.parametrize("level", THINKERS)
def test_it_swaps_with_a_rival_for_a_gain_and_else_within_the_pair(level):
    assert in_pairs(level, "r7 g1 g2 g3", "y8", (FIVE, "b8 b9"), seven_zero=True) == {"play r7 at 3"}
    assert in_pairs(level, "r7 g1 g2", "y1 y2 y3", seven_zero=True) == {"play r7 at 2"}


def test_a_jump_in_takes_a_partners_turn_only_to_go_out():
    def jump(hand, turn):
        rules = Rules("classic", partners=True, jump_in=True)
        position = Position(rules, (hand, FIVE, "y1 y2", FIVE), "y8", "r5", turn=turn)
        move = jump_in(start_round(position, RandomChance(Random(1))).view(0))
        return move and spell_action(move)

    assert (jump("r5 g1", turn=1), jump("r5 g1", turn=2), jump("r5", turn=2)) == ("play r5", None, "play r5")


@pytest.mark.everywhere
def test_hards_that_play_for_their_pair_beat_two_that_ignore_each_other():
    """So few rounds show only a large difference. `bench.bots --pairs` measures it in every edition."""
    bots, wins = [make_bot("hard", 0), Loner(1), make_bot("hard", 2), Loner(3)], 0
    for seed in range(200):
        match = Match(Rules("showdown", target=0, partners=True), 4, seed)
        while not match.over:
            match.apply(bots[match.asking].choose(match.view(match.asking)))
        wins += 0 in match.winners
    assert wins > 114


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_it_goes_on_with_a_run(level, edition):
    assert choices(level, ("r3 g3 r8 r9", FIVE), ["0 play r3"], edition=edition, multiples=True) == {
        "play g3"
    }


@pytest.mark.parametrize("level", THINKERS)
def test_it_starts_its_longest_run_and_ends_it_on_its_own_colour(level):
    hands = ("r1 r3 g3 y3 g8 g9", FIVE)
    assert choices(level, hands, edition="classic", multiples=True) == {"play r3"}
    assert choices(level, hands, ["0 play r3"], edition="classic", multiples=True) == {"play y3"}


@pytest.mark.parametrize("level", LEVELS)
def test_an_icon_comes_last_in_a_run(level):
    assert choices(level, ("r3 g3x1 y3 y8 y9", FIVE), ["0 play r3"], multiples=True) == {"play y3"}


@pytest.mark.parametrize("edition", EDITIONS)
def test_moves_are_legal_and_hards_count_is_right_under_all_of_these_rules(edition):
    options = {"partners": True, "multiples": True, "jump_in": True, "shuffle_hands": True}
    if edition != "attack":
        options |= {"force_play": True, "seven_zero": True, "stacking": True}
    phases = set()
    for seed in range(10):
        match, memory = Match(Rules(edition, target=0, **options), 4, seed, manual=seed % 2 == 0), Memory()
        bots = [make_bot(level, seed) for level in BOTS]
        while not match.over:
            view, round_ = match.view(match.asking), match._round
            memory.update(match.view(0))
            hidden = [
                *round_.piles.draw,
                *getattr(round_.phase, "stake", ()),
                *round_.hands[1],
                *round_.hands[3],
            ]
            assert +Counter(memory.suits) == Counter(card.color for card in hidden)
            phases.add(view.phase)
            match.apply(bots[match.asking].choose(view))
    assert "run" in phases
