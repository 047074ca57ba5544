"""How long someone sits through other people's picks."""

from random import Random
from statistics import median

import pytest

from flashdown import Match, Rules, make_bot
from flashdown.rules.events import Picked

pytestmark = pytest.mark.slow

SEATS = 8


def longest_wait(rules, seed):
    match, bot = Match(rules, SEATS, seed), make_bot("normal", Random(seed))
    while not match.over:
        match.apply(bot.choose(match.view(match.asking)))
    waits, longest = [0] * SEATS, 0
    for pick in [event.seat for event in match.history if isinstance(event, Picked)]:
        waits = [0 if seat == pick else wait + 1 for seat, wait in enumerate(waits)]
        longest = max(longest, *waits)
    return longest


@pytest.mark.parametrize(
    ("even_picks", "typical", "worst"), [(False, range(27, 36), 200), (True, range(12, 14), 16)]
)
def test_the_longest_wait_in_a_round_at_eight_seats(even_picks, typical, worst):
    waits = [longest_wait(Rules("flash", target=0, even_picks=even_picks), seed) for seed in range(300)]
    assert int(median(waits)) in typical
    assert max(waits) <= worst
