"""A bot that searches over what it cannot see. It plays any edition, with any rules.

flashdown simulate classic --players search_bot.py,hard

Near the end of a round it guesses the hidden cards many times, plays each guess out after each of its
moves, and counts the wins.
"""

import random
from collections import Counter

from flashdown import Match, Move, View, make_bot

GUESSES = 60
# Wins that the hard bot's choice starts with, or so few guesses would often overrule it by chance.
BENEFIT_OF_DOUBT = 5
MOST_MOVES = 6
ENDGAME = 3  # Cards in the smallest hand. Before that, luck drowns what a move is worth.


class Search:
    def __init__(self) -> None:
        self._random = random.Random(random.getrandbits(32))
        self._adviser = make_bot("hard", self._random)

    def choose(self, view: View) -> Move:
        advice = self._adviser.choose(view)
        others = [move for move in view.legal if move != advice]
        if not others or min(view.counts) > ENDGAME:
            return advice
        moves = [advice, *self._random.sample(others, min(len(others), MOST_MOVES - 1))]
        wins = Counter({advice: BENEFIT_OF_DOUBT})
        for _ in range(GUESSES):
            seed = self._random.getrandbits(32)
            guess = Match.from_view(view, seed)
            # Each move meets the same cards and the same luck, so a difference is the move's own.
            wins.update(
                move for move in moves if play_out(guess.copy(), move, seed) in (view.seat, view.partner)
            )
        return wins.most_common(1)[0][0]


def play_out(match: Match, move: Move, seed: int) -> int | None:
    """Returns the seat that goes out."""
    bot = make_bot("normal", seed)
    match.apply(move)
    while not match.results:
        match.apply(bot.choose(match.view(match.asking)))
    return match.results[0].out
