"""The other way to build a hard bot: search over sampled hands, in the 20 ms that a move may take.

    .venv/bin/flashdown simulate --edition classic --players bench/search_bot.py:Search,random

For each move it deals the unseen cards at random, and lets the normal bot play both sides to the end.
It is here to be measured against the tuned weights, and plays only two-player Classic.
"""

import random
import time
from collections import Counter

from flashdown import Draw, Play, events, make_bot
from flashdown.rules.cards import spell
from flashdown.rules.chance import QuickChance
from flashdown.rules.dealing import start_round
from flashdown.rules.editions import edition_named
from flashdown.rules.position import Position

BUDGET = 0.02  # Seconds.
BENEFIT_OF_DOUBT = 1  # Wins that the normal bot's own choice starts with, so that noise does not overrule it.


class Search:
    def __init__(self):
        self._random = random.Random(random.getrandbits(32))
        self._normal = make_bot("normal", self._random)
        self._chance = QuickChance(self._random)

    def choose(self, view):
        usual = self._normal.choose(view)
        moves = [move for move in view.legal if not isinstance(move, Draw)]
        if view.phase != "turn" or len(moves) < 2 or not isinstance(usual, Play):
            return usual
        discards = self._discards(view)
        unseen = list(
            (Counter(edition_named("classic").cards) - Counter(view.hand) - Counter(discards)).elements()
        )
        wins, ends = Counter({usual: BENEFIT_OF_DOUBT}), time.process_time() + BUDGET
        while time.process_time() < ends:
            self._random.shuffle(unseen)
            hands, rivals = [spell(view.hand)] * 2, view.counts[1 - view.seat]
            hands[1 - view.seat] = spell(unseen[:rivals])
            deal = Position(
                view.rules, tuple(hands), spell(unseen[rivals:]), spell(discards), view.color, view.seat
            )
            wins.update(move for move in moves if self._wins(deal, move))
        return wins.most_common(1)[0][0]

    def _discards(self, view):
        pile = []
        for event in view.history:
            if isinstance(event, (events.Turned, events.Played)):
                pile.append(event.card)
            elif isinstance(event, events.Reshuffled):
                del pile[:-1]
        return pile

    def _wins(self, deal, move):
        round_ = start_round(deal, self._chance)
        round_.make(move)
        while not round_.score:
            round_.make(self._normal.choose(round_.view(round_.turn, round_.turn_moves())))
        return round_.score.out == move.seat
