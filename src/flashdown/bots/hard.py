"""The hard bot: it scores each move by what it notices, with weights that were tuned by play.

It remembers which cards are gone, and which colours each hand cannot hold (`memory.py`). For each move it
notes about 30 things, such as the chance that the next player is stuck (`features.py`). Each has four
weights: one that always counts, and three that grow as a rival nears the end, as it does itself, and with
its lead. In pairs a fifth grows as its partner nears the end. It makes the move with the highest sum.

`weights.json` has a set for two players, one for more, one for Flash, and two for pairs.
`scripts/tune_hard.py` makes them. Attack's cards and Wild Shuffle Hands borrow the weights of the card that
they are most like. A run is weighed as its last card, and by the cards that it sheds.
"""

import json
from functools import cache
from math import exp
from operator import mul
from pkgutil import get_data
from random import Random
from typing import Final

from flashdown.bots.features import Features, Outlook, profile
from flashdown.bots.memory import Memory
from flashdown.bots.players import NormalBot, cuts_run_short, drags, out_of_turn, swap_target
from flashdown.rules.moves import CallUno, Catch, Challenge, Play, SeatMove
from flashdown.rules.play.play_options import swaps_hands
from flashdown.rules.view import View

Weights = dict[str, dict[str, list[float]]]  # By profile and feature, one for each of the moments.

_POINT: Final = 0.001  # Other things being equal, it sheds the card that would cost it most.


@cache
def tuned_weights() -> Weights:
    weights: Weights = json.loads(get_data("flashdown.bots", "weights.json") or b"")
    return weights


class HardBot:
    def __init__(self, random: Random, weights: Weights | None = None) -> None:
        self._random = random
        self._weights = weights or tuned_weights()
        self._memory = Memory()

    def choose(self, view: View) -> SeatMove:
        if move := out_of_turn(view):
            return move
        if drags(view):
            return NormalBot(self._random).choose(view)
        self._memory.update(view)
        outlook = Outlook(view, self._memory)
        moves = _worth_weighing(view, outlook)
        if len(moves) == 1:
            return moves[0]
        noticed = [outlook.features(move) for move in moves]
        weights = self._weights[profile(view)]
        worths = [
            sum(
                [
                    value * sum(map(mul, weights.get(name, ()), outlook.moment))
                    for name, value in each.items()
                    if value
                ]
            )
            for each in noticed
        ]
        return moves[self._pick(view, outlook, moves, noticed, worths)]

    def _pick(
        self,
        view: View,
        outlook: Outlook,
        moves: list[SeatMove],
        noticed: list[Features],
        worths: list[float],
    ) -> int:
        if isinstance(moves[-1], Challenge):  # Partly random, since a predictable bot is easy to bluff.
            return self._sample([*worths[:-1], worths[-1] + self._memory.doubt])
        shed = [_POINT * move.card.points if isinstance(move, Play) else 0 for move in moves]
        return max(range(len(moves)), key=lambda place: worths[place] + shed[place])

    def _sample(self, worths: list[float]) -> int:
        return self._random.choices(range(len(worths)), odds_of(worths))[0]


def odds_of(worths: list[float]) -> list[float]:
    best = max(worths)
    return [exp(worth - best) for worth in worths]


def _worth_weighing(view: View, outlook: Outlook) -> list[SeatMove]:
    """It aims at whoever is nearest to going out, for the highest stake, since it trusts its reflexes."""

    def is_sound(play: Play) -> bool:
        if play.target is not None:
            target = swap_target(view) if swaps_hands(view.rules, play.card) else outlook.leader
            return play.target == target and play.stake in (None, view.rules.max_stake)
        return not cuts_run_short(view, play.card)

    may_stop = view.phase != "run"
    return [
        move
        for move in view.legal
        if (is_sound(move) if isinstance(move, Play) else may_stop and not isinstance(move, (CallUno, Catch)))
    ]
