"""How the bots play their cards. Each sees only the view of its own seat."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Final, Protocol, TypeVar, cast

from flashdown.rules.cards import COLORS, FACES, Card, Color
from flashdown.rules.common_cards import ROTATE, WILD_DRAW_FOUR
from flashdown.rules.moves import CallUno, Catch, Challenge, Decline, Draw, NameColor, Play, SeatMove
from flashdown.rules.play_options import swaps_hands
from flashdown.rules.view import View

_T = TypeVar("_T")
_DRAW_FOUR: Final = FACES[WILD_DRAW_FOUR]
_LONG_ROUND: Final = 1000  # Events.
_WHIMS: Final = 0.25  # The share of plays that are left to chance in a round that drags.


class Bot(Protocol):
    def choose(self, view: View) -> SeatMove:
        """One of `view.legal`. Presses, calls and catches are made for it, unless it has `manual = True`."""


class RandomBot:
    """Picks evenly among its honest plays, draws only when it has none, and never challenges."""

    def __init__(self, random: Random) -> None:
        self._draw = random.random

    def choose(self, view: View) -> SeatMove:
        legal = view.legal
        if len(legal) == 1:
            return legal[0]
        if not legal:
            raise _not_asked(view)
        if type(legal[-1]) is Draw:  # Then all before it are plays.
            plays = cast("Sequence[Play]", legal[:-1])
        else:
            plays = [move for move in legal if type(move) is Play]
        if (
            len(plays) >= len(COLORS) and _DRAW_FOUR in view.hand and view.would_bluff
        ):  # A wild is four plays.
            plays = [play for play in plays if play.card.symbol != WILD_DRAW_FOUR]
        if plays:
            return plays[int(self._draw() * len(plays))]
        if isinstance(legal[0], NameColor):
            return legal[int(self._draw() * len(COLORS))]
        return next(move for move in legal if type(move) is not Play)


class _Player:
    """The outline of a decision, which each level fills in."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View) -> SeatMove:
        if move := out_of_turn(view):
            return move
        assert view.seat is not None
        plays = [move for move in view.legal if isinstance(move, Play)]
        others = [move for move in view.legal if not isinstance(move, (Play, CallUno, Catch))]
        if others and isinstance(others[0], NameColor):
            return NameColor(view.seat, self._name_color(view))
        cards = list(dict.fromkeys(play.card for play in plays))
        if view.would_bluff and self._random.random() >= self._daring(view):
            # It holds the colour in force, so an honest play is left, or a card to keep or accept.
            cards = [card for card in cards if card.symbol != WILD_DRAW_FOUR]
        if not cards:
            doubts = Challenge(view.seat) in others and self._random.random() < self._suspicion(view)
            return Challenge(view.seat) if doubts else others[0]
        on_a_whim = drags(view) and self._random.random() < _WHIMS
        card = self._best(cards, lambda card: 0 if on_a_whim else self._card_worth(view, card))
        return self._fill_in(view, [play for play in plays if play.card is card])

    def _fill_in(self, view: View, options: list[Play]) -> Play:
        """Settles colour, victim and stake one by one, since together they can make hundreds of plays."""
        targets = sorted({option.target for option in options if option.target is not None})
        stakes = sorted({option.stake for option in options if option.stake is not None})
        return Play(
            options[0].seat,
            options[0].card,
            self._name_color(view) if options[0].color else None,
            self._best(targets, lambda target: self._target_worth(view, target)) if targets else None,
            self._stake(stakes) if stakes else None,
        )

    def _name_color(self, view: View) -> Color:
        return self._best(COLORS, lambda color: self._color_worth(view, color))

    def _best(self, choices: Iterable[_T], worth: Callable[[_T], float]) -> _T:
        """Differences in worth under 1 may be settled by whim."""
        return max(choices, key=lambda choice: worth(choice) + self._random.random())

    def _suspicion(self, view: View) -> float:
        """The chance that it challenges a Wild Draw Four."""
        return 0.2

    def _daring(self, view: View) -> float:
        """The chance that it considers a dishonest Wild Draw Four."""
        return 0.15

    def _card_worth(self, view: View, card: Card) -> float:
        return 0

    def _color_worth(self, view: View, color: Color) -> float:
        return 0

    def _target_worth(self, view: View, target: int) -> float:
        return 0

    def _stake(self, stakes: list[int]) -> int:
        return self._random.choice(stakes)


class EasyBot(_Player):
    """Plays whatever fits, though it names a colour that it holds."""

    def _color_worth(self, view: View, color: Color) -> float:
        return any(card.color == color for card in view.hand)


class NormalBot(_Player):
    """Stays in its longest colour, saves its wilds, and attacks whoever is nearly out."""

    def choose(self, view: View) -> SeatMove:
        self._held = Counter(card.color for card in view.hand)
        self._rivals = _rivals(view)
        self._in_danger = any(view.counts[rival] <= 2 for rival in self._rivals)
        return super().choose(view)

    def _suspicion(self, view: View) -> float:
        return 0.1

    def _daring(self, view: View) -> float:
        return 0.5 if self._in_danger else 0

    def _card_worth(self, view: View, card: Card) -> float:
        if card.color:
            worth = self._color_worth(view, card.color)
        else:
            worth = max(self._color_worth(view, color) for color in COLORS) - 40
        if card.kind.advice.stops:
            worth += 45 if self._in_danger else 2
        return worth + 8 * (cards_saved(view, card) or 0)

    def _color_worth(self, view: View, color: Color) -> float:
        return 2 * self._held[color]

    def _target_worth(self, view: View, target: int) -> float:
        return -view.counts[target]


def drags(view: View) -> bool:
    """Sound play can go in circles: with all the cards in hand, two can trade Draw Twos for ever."""
    return len(view.history) > _LONG_ROUND


def _not_asked(view: View) -> ValueError:
    return ValueError(f"seat {view.seat} is not being asked, so it has no move to choose")


def out_of_turn(view: View) -> SeatMove | None:
    """The answer, if what is on offer is a late call, a catch or a jump-in."""
    if not view.legal:
        raise _not_asked(view)
    if not isinstance(view.legal[-1], Decline):
        return None
    return view.legal[-2] if isinstance(view.legal[-2], (CallUno, Catch)) else jump_in(view) or view.legal[-1]


def jump_in(view: View) -> Play | None:
    """The way to play out of turn, unless it would bring a bigger hand."""
    options = [move for move in view.legal if isinstance(move, Play)]
    if not options:
        return None
    if (cards_saved(view, options[0].card) or 0) < 0:
        return None
    return min(options, key=lambda option: view.counts[option.target or 0])


def cards_saved(view: View, card: Card) -> int | None:
    """How much smaller a card leaves the hand than a plain one would. None if it moves no other cards."""
    assert view.seat is not None
    left, cards_left = len(view.hand) - 1, card.kind.advice.cards_left
    if not left:
        return None
    if cards_left:
        return left - cards_left(view, card)
    if swaps_hands(view.rules, card):
        return left - min(count for seat, count in enumerate(view.counts) if seat != view.seat)
    if view.rules.seven_zero and card.symbol == ROTATE:
        return left - view.counts[(view.seat - (view.direction or 1)) % len(view.counts)]
    return None


def _rivals(view: View) -> list[int]:
    """The seats that may play next: every other one where the unit picks."""
    assert view.seat is not None
    if view.direction:
        return [(view.seat + view.direction) % len(view.counts)]
    return [seat for seat in range(len(view.counts)) if seat != view.seat]
