"""How the bots play their cards. Each sees only the view of its own seat."""

from collections import Counter
from random import Random
from typing import Protocol

from flashdown.bots.inference import chance_of_holding, recall
from flashdown.rules.cards import COLORS, DRAW_TWO, SKIP, WILD_DRAW_FOUR, Color
from flashdown.rules.moves import Accept, CallUno, Catch, Challenge, NameColor, Play, SeatMove
from flashdown.rules.view import View


class Bot(Protocol):
    def choose(self, view: View) -> SeatMove:
        """One of `view.legal`, in the bot's own turn. Calls and catches are made for it."""


class _Player:
    """The outline of a decision, which each level fills in."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View) -> SeatMove:
        assert view.seat is not None
        moves = [move for move in view.legal if not isinstance(move, CallUno | Catch)]
        if Challenge(view.seat) in moves:
            doubts = self._random.random() < self._suspicion(view)
            return Challenge(view.seat) if doubts else Accept(view.seat)
        if isinstance(moves[0], NameColor):
            return NameColor(view.seat, max(COLORS, key=_colors_held(view).__getitem__))
        plays = [move for move in moves if isinstance(move, Play)]
        if view.would_bluff and self._random.random() >= self._daring(view):
            # It holds the colour in force, so an honest play is left, or a drawn card to keep.
            plays = [play for play in plays if play.card.symbol != WILD_DRAW_FOUR]
        if plays:
            return max(plays, key=lambda play: self._worth(view, play) + self._random.random())
        return next(move for move in moves if not isinstance(move, Play))

    def _suspicion(self, view: View) -> float:
        """The chance that it challenges a Wild Draw Four."""
        return 0.2

    def _daring(self, view: View) -> float:
        """The chance that it considers a dishonest Wild Draw Four."""
        return 0.15

    def _worth(self, view: View, play: Play) -> float:
        """How much it likes a play. Differences under 1 may be settled by whim."""
        return 0


class EasyBot(_Player):
    """Plays whatever fits, though it names a colour that it holds."""

    def _worth(self, view: View, play: Play) -> float:
        return -1 if play.color and not _colors_held(view)[play.color] else 0


class NormalBot(_Player):
    """Stays in its longest colour, saves its wilds, and attacks whoever is nearly out."""

    def _daring(self, view: View) -> float:
        return 0.5 if _in_danger(view) else 0

    def _worth(self, view: View, play: Play) -> float:
        card = play.card
        worth = 2.0 * _colors_held(view)[play.color or card.color]
        if card.color is None:
            worth -= 40
        if card.symbol in (SKIP, DRAW_TWO, WILD_DRAW_FOUR):
            worth += 45 if _in_danger(view) else 2
        if play.target is not None:
            worth -= 2 * view.counts[play.target]
        return worth


class HardBot(NormalBot):
    """Also remembers which colours the others lacked, and weighs the odds of a bluff."""

    def choose(self, view: View) -> SeatMove:
        self._memory = recall(view)
        return super().choose(view)

    def _suspicion(self, view: View) -> float:
        assert view.attacker is not None
        if self._memory.previous_color in self._memory.lacking[view.attacker]:
            return 0
        # Most players bluff far less often than they could.
        return 0.3 * chance_of_holding(view.counts[view.attacker])

    def _worth(self, view: View, play: Play) -> float:
        worth = super()._worth(view, play) + play.card.points / 25
        for rival in _rivals(view):
            if (play.color or play.card.color) in self._memory.lacking[rival]:
                worth += 12 / view.counts[rival]
        if play.stake is not None:
            worth += play.stake  # Its reflexes are better than most.
        if play.card.stake and len(view.hand) == 2:
            worth += 3  # Better now than as the last card, where a lost duel undoes the win.
        return worth


def _colors_held(view: View) -> Counter[Color | None]:
    return Counter(card.color for card in view.hand)


def _rivals(view: View) -> list[int]:
    """The seats that may play next: every other one where the unit picks."""
    assert view.seat is not None
    if view.direction:
        return [(view.seat + view.direction) % len(view.counts)]
    return [seat for seat in range(len(view.counts)) if seat != view.seat]


def _in_danger(view: View) -> bool:
    return any(view.counts[rival] <= 2 for rival in _rivals(view))
