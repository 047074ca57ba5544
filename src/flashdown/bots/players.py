"""How the bots play their cards. Each sees only the view of its own seat.

The hard bot is in `hard.py`, and `levels.py` has how quick and attentive each level is at a table.

In pairs, every level but `random` holds back a card that would spoil its partner's better hand for no gain,
and jumps in on the partner's turn only to go out. The normal bot also counts the partner's colours with
its own. With `multiples`, every level plays a run to its end, and all but `random` keep a card with a duel
icon for last, since none may follow it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import inf
from random import Random
from typing import Final, Protocol, TypeVar, cast

from flashdown.rules.cards import COLORS, FACES, Card, Color
from flashdown.rules.editions.common_cards import ROTATE, WILD_DRAW_FOUR
from flashdown.rules.moves import CallUno, Catch, Challenge, Decline, Draw, NameColor, Play, SeatMove
from flashdown.rules.options import slapper_sits_out
from flashdown.rules.play.play_options import starts_run, swaps_hands
from flashdown.rules.view import View

_T = TypeVar("_T")
_DRAW_FOUR: Final = FACES[WILD_DRAW_FOUR]
_NEARLY_OUT: Final = 2  # Cards.
_LONG_ROUND: Final = 1000  # Events.
_RANDOM_PLAYS: Final = 0.25  # The share of plays that are left to chance in a round that drags.


class Bot(Protocol):
    def choose(self, view: View) -> SeatMove:
        """One of `view.legal`. Presses, calls and catches are made for it, unless it has `manual = True`."""


class RandomBot:
    """Picks evenly among its honest plays, draws only when it has none, and never challenges."""

    def __init__(self, random: Random) -> None:
        self._random = random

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
            return plays[int(self._random.random() * len(plays))]
        if isinstance(legal[0], NameColor):
            return legal[int(self._random.random() * len(COLORS))]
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
        cards = list(dict.fromkeys(play.card for play in plays if not cuts_run_short(view, play.card)))
        if view.would_bluff and self._random.random() >= self._bluff_chance(view):
            # It holds the colour in force, so an honest play is left, or a card to keep or accept.
            cards = [card for card in cards if card.symbol != WILD_DRAW_FOUR]
        if view.partner_hand and not drags(view):
            harmless = [card for card in cards if not hurts_partner(view, card)]
            cards = harmless if harmless or others else cards
        if not cards:
            doubts = Challenge(view.seat) in others and self._random.random() < self._challenge_chance(view)
            return Challenge(view.seat) if doubts else others[0]
        at_random = drags(view) and self._random.random() < _RANDOM_PLAYS
        card = self._best(cards, lambda card: 0 if at_random else self._card_worth(view, card))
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
        """Adds noise of up to 1 to each worth, so close choices vary."""
        return max(choices, key=lambda choice: worth(choice) + self._random.random())

    def _challenge_chance(self, view: View) -> float:
        return 0.2

    def _bluff_chance(self, view: View) -> float:
        """The chance that it considers a dishonest Wild Draw Four."""
        return 0.15

    def _card_worth(self, view: View, card: Card) -> float:
        return 0

    def _color_worth(self, view: View, color: Color) -> float:
        return 0

    def _target_worth(self, view: View, target: int) -> float:
        """Only a swap can name the partner."""
        return -1 if target == view.partner and target != swap_target(view) else 0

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
        self._in_danger = any(view.counts[rival] <= _NEARLY_OUT for rival in _next_rivals(view))
        self._partner_nearly_out = 0 < len(view.partner_hand) <= _NEARLY_OUT
        for card in view.partner_hand:
            self._held[card.color] += 4 if self._partner_nearly_out else 1
        return super().choose(view)

    def _challenge_chance(self, view: View) -> float:
        return 0.1

    def _bluff_chance(self, view: View) -> float:
        return 0.5 if self._in_danger else 0

    def _card_worth(self, view: View, card: Card) -> float:
        if color := (card, *run_after(view, card))[-1].color:
            worth = self._color_worth(view, color)
        else:
            worth = max(self._color_worth(view, color) for color in COLORS) - 40
        if card.kind.advice.stops:
            # Only at four seats does the turn then pass straight to the partner.
            feeds_partner = self._partner_nearly_out and view.direction and len(view.counts) == 4
            worth += 45 if self._in_danger or feeds_partner else 2
        elif is_free_slap(view, card):
            worth += 45 if self._in_danger else 2
        return worth + 8 * (cards_saved(view, card) or 0)

    def _color_worth(self, view: View, color: Color) -> float:
        return 2 * self._held[color]

    def _target_worth(self, view: View, target: int) -> float:
        if target == view.partner:
            return 0 if target == swap_target(view) else -inf
        return -view.counts[target]


def drags(view: View) -> bool:
    """Whether the round is so long that it may be looping, as when two bots trade Draw Twos for ever."""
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
    """The way to play out of turn, unless it would bring a bigger hand or cost the partner."""
    options = [move for move in view.legal if isinstance(move, Play)]
    options = [option for option in options if not cuts_run_short(view, option.card)]
    if not options:
        return None
    card, left = options[0].card, len(view.hand) - 1
    saved = cards_saved(view, card) or 0
    takes_partners_turn = view.partner is not None and view.turn == view.partner
    if saved < 0 or hurts_partner(view, card) or (takes_partners_turn and saved < left):
        return None
    return next(option for option in options if option.target in (None, swap_target(view)))


def cards_saved(view: View, card: Card) -> int | None:
    """How much smaller a card leaves the hand than a plain one would. None if it moves no other cards.

    Where it moves the hands of both partners, this is said of the smaller one.
    """
    assert view.seat is not None
    left, cards_left = len(view.hand) - 1, card.kind.advice.cards_left
    if not left:
        return None
    smaller = min(left, len(view.partner_hand) or left)
    if cards_left:
        return (smaller if _redeals(card) else left) - cards_left(view, card)
    if swaps_hands(view.rules, card):
        target = swap_target(view)
        return 0 if target == view.partner else left - view.counts[target]
    if view.rules.seven_zero and card.symbol == ROTATE:
        pair = [seat for seat in (view.seat, view.partner) if seat is not None]
        return smaller - min(view.counts[(seat - (view.direction or 1)) % len(view.counts)] for seat in pair)
    return len(run_after(view, card)) or None


def swap_target(view: View) -> int:
    """The rival with the fewest cards. If that is a bigger hand, a swap within the pair loses nothing."""
    leader = min(rivals(view), key=view.counts.__getitem__)
    return leader if view.partner is None or view.counts[leader] < len(view.hand) else view.partner


def hurts_partner(view: View, card: Card) -> bool:
    """Whether it spoils the partner's hand, and gains the pair nothing for that."""
    left, held = len(view.hand) - 1, len(view.partner_hand)
    if not left or not held:
        return False
    if swaps_hands(view.rules, card):
        return held < left and swap_target(view) == view.partner
    if _redeals(card) or (view.rules.seven_zero and card.symbol == ROTATE):
        return held <= left and (cards_saved(view, card) or 0) < 0
    return card.kind.advice.hits_all and held <= min(left, _NEARLY_OUT)


def is_free_slap(view: View, card: Card) -> bool:
    """Whether it starts a race that its player cannot lose."""
    return card.kind.starts_race and slapper_sits_out(view.rules, len(view.counts))


def run_after(view: View, card: Card) -> list[Card]:
    """The cards that can follow this one in a run, with the colour that is most held at the end."""
    if not starts_run(view.rules, card) or view.phase == "drawn":
        return []
    kept = [each.color for each in view.hand if each.symbol != card.symbol]
    kept += [each.color for each in view.partner_hand]
    run = [each for each in view.hand if each.symbol == card.symbol]
    run.remove(card)
    run.sort(key=lambda each: kept.count(each.color))
    return [each for each in run if not each.stake] + [each for each in run if each.stake][-1:]


def cuts_run_short(view: View, card: Card) -> bool:
    """Whether this card has a duel icon, which ends a run, and a plain one could start that run."""
    if not view.rules.multiples or not card.stake:
        return False
    playable = [move.card for move in view.legal if isinstance(move, Play)]
    return any(each.symbol == card.symbol and run_after(view, each) for each in playable)


def rivals(view: View) -> list[int]:
    own = view.seat, view.partner
    return [seat for seat in range(len(view.counts)) if seat not in own]


def _next_rivals(view: View) -> list[int]:
    """Those who may play next: all of them where the unit picks."""
    assert view.seat is not None
    return [(view.seat + view.direction) % len(view.counts)] if view.direction else rivals(view)


def _redeals(card: Card) -> bool:
    return card.kind.option == "shuffle_hands"
