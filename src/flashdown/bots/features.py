"""What the hard bot notices about a move, and about the moment. `scripts/tune_hard.py` weighs them."""

from collections.abc import Sequence
from typing import Final

from flashdown.bots.memory import Memory
from flashdown.bots.players import cards_saved, hurts_partner, is_free_slap, rivals, run_after
from flashdown.rules.cards import Card, Color
from flashdown.rules.editions.common_cards import REVERSE, WILD_DRAW_FOUR
from flashdown.rules.moves import Accept, Challenge, Draw, NameColor, Play, SeatMove
from flashdown.rules.play.play_options import matching
from flashdown.rules.view import View

Features = dict[str, float]  # Those that are left out are 0.

MOMENTS: Final = ("always", "rival_nearly_out", "nearly_out", "lead")
PAIR_MOMENTS: Final = (*MOMENTS, "partner_nearly_out")
_LONGEST_RUN: Final = 6  # In a bigger hand it does not look for a way to go out in one go.


def profile(view: View) -> str:
    """Which set of weights suits the table."""
    if view.rules.partners:
        return "pairs" if view.direction else "picked_pairs"
    return "picked" if not view.direction else "two" if len(view.counts) == 2 else "many"


class Outlook:
    """One decision, as seen from a view."""

    def __init__(self, view: View, memory: Memory) -> None:
        assert view.seat is not None
        self._view, self._memory, self._seat = view, memory, view.seat
        self._players = len(view.counts)
        self.leader = min(rivals(view), key=view.counts.__getitem__)
        self._next = self._after(1)
        own, rival = len(view.hand), view.counts[self._next]
        best = view.counts[self.leader]
        self.moment: tuple[float, ...] = (1.0, 1 / rival, 1 / max(own - 1, 1), (best - own) / (best + own))
        if view.partner_hand:
            self.moment += (1 / len(view.partner_hand),)

    def _after(self, steps: int) -> int:
        """Where the unit picks, whoever is nearest to going out stands for the next player."""
        direction = self._view.direction
        return (self._seat + steps * direction) % self._players if direction else self.leader

    def features(self, move: SeatMove) -> Features:
        view = self._view
        if isinstance(move, Play):
            return self._of_play(move)
        if isinstance(move, NameColor):
            features = self._of_color(move.color, "", view.hand, self._next)
            return features | self._for_partner(move.color, "", view.partner_hand, self._next)
        if isinstance(move, Challenge):
            return self._of_challenge()
        if isinstance(move, Accept):
            return {"accept": view.stack / 4}
        stuck = self._memory.chance_of_being_stuck(self._next, view.color, view.top.symbol)
        features = {"draw" if isinstance(move, Draw) else "keep": 1, "rival_stuck": stuck}
        return features | self._for_partner(view.color, view.top.symbol, view.partner_hand, self._next)

    def _of_challenge(self) -> Features:
        attack = self._view.attack
        assert attack is not None
        assert attack.seat is not None
        held = self._memory.chance_of_holding(attack.seat, attack.color)
        known = self._memory.bluffed[attack.seat]
        return {"challenge": 1, "challenge_could_bluff": held, "challenge_known_bluffer": held * known}

    def _of_play(self, play: Play) -> Features:
        view, card = self._view, play.card
        left = list(view.hand)
        left.remove(card)
        saved = cards_saved(view, card)
        if not left or saved == len(left):
            return {"goes_out": 1}
        if run := run_after(view, card):
            card = run[-1]  # A run is weighed as its last card.
            for each in run:
                left.remove(each)
        partner_hand = view.partner_hand
        if partner_hand and play.target == view.partner:  # Only a swap can name them.
            left, partner_hand = list(partner_hand), tuple(left)
        color = play.color or card.color
        stops, wilds = self._stops(card), sum([each.color is None for each in left])
        follower = self._after(-1 if card.symbol == REVERSE and not stops else 2 if stops else 1)
        again = follower == self._seat
        features = self._for_partner(color, card.symbol, partner_hand, follower)
        if partner_hand:
            features["hurts_partner"] = hurts_partner(view, card)
            if follower == view.partner:
                follower = self._after(3)  # The next rival to play.
        features |= self._of_color(color, card.symbol, left, None if again else follower)
        features[card.kind.advice.like] = 1
        if is_free_slap(view, card):
            features["free_slap"] = 1
        features["stake"] = card.stake / 2
        features["changes_color"] = color != view.color
        features["colors_left"] = len({each.color for each in left} - {None}) / 4
        features["twins_left"] = sum([each.symbol == card.symbol for each in left])
        features["only_wilds_left"] = wilds == len(left)
        features["spends_last_wild"] = card.color is None and not wilds
        if card.symbol == WILD_DRAW_FOUR and view.would_bluff:
            features["bluff"] = 1
            features["bluff_at_challenger"] = self._memory.challenges[self._next]
        if again:
            fits = [each for each in left if each.color == color or each.symbol == card.symbol]
            features["follows_up"] = bool(fits)
            features["stranded"] = not fits and not wilds
            features["runs_out"] = len(left) <= _LONGEST_RUN and self._runs_out(left, color, card.symbol)
        elif follower != self._next:
            features["turns_from_danger"] = 1 / view.counts[self._next] - 1 / view.counts[follower]
        if saved is not None:
            features["exchange"] = saved / (abs(saved) + 2)
        return features

    def _of_color(
        self, color: Color | None, symbol: str, left: Sequence[Card], follower: int | None
    ) -> Features:
        memory = self._memory
        held = sum([each.color == color for each in left])
        covered = sum([memory.suits[suit] for suit in {each.color for each in left} if suit])
        features: Features = {
            "share_in_color": held / len(left),
            "none_in_color": not held,
            "color_unseen": 4 * memory.suits[color] / memory.unseen,
            "symbol_unseen": 10 * memory.symbols.get(symbol, 0) / memory.unseen,
            "colors_covered": covered / memory.unseen,
            "symbols_covered": 2
            * sum([memory.symbols[each] for each in {card.symbol for card in left}])
            / memory.unseen,
        }
        if follower is not None:
            features["rival_stuck"] = memory.chance_of_being_stuck(follower, color, symbol)
            features["rival_named_it"] = memory.named[follower] == color
            if self.leader != follower:
                features["leader_stuck"] = memory.chance_of_being_stuck(self.leader, color, symbol)
        return features

    def _for_partner(self, color: Color | None, symbol: str, hand: Sequence[Card], follower: int) -> Features:
        """How such a top card suits the partner, whose hand this is."""
        if not hand:
            return {}
        fits = not matching(color, symbol).isdisjoint(hand)
        features: Features = {
            "partner_fits": fits,
            "partner_share_in_color": sum([each.color == color for each in hand]) / len(hand),
        }
        if follower == self._view.partner:
            features["partner_follows_up" if fits else "partner_stranded"] = 1
            features["partner_goes_out"] = fits and len(hand) == 1 and hand[0].kind.may_be_last
        elif fits:
            features["stays_for_partner"] = self._memory.chance_of_being_stuck(follower, color, symbol)
        return features

    def _stops(self, card: Card) -> bool:
        """Whether it takes the next player's turn away."""
        if not self._view.direction:
            return False
        return card.kind.advice.stops or (card.symbol == REVERSE and self._players == 2)

    def _runs_out(self, left: list[Card], color: Color | None, symbol: str) -> bool:
        """Whether these cards can all be played before the rival has a turn. None is any colour."""
        for place, card in enumerate(left):
            if card.color is None or color in (None, card.color) or card.symbol == symbol:
                rest = left[:place] + left[place + 1 :]
                if not rest or (self._stops(card) and self._runs_out(rest, card.color, card.symbol)):
                    return True
        return False
