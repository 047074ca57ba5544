"""What a careful player remembers of a round: the cards that are gone, and what each hand cannot hold."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, assert_never

from flashdown.rules import events
from flashdown.rules.cards import COLORS, Color
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.options import deck_of
from flashdown.rules.view import View

Suit = Color | None  # None is a wild.
Unknown = frozenset[Suit]  # A card in another's hand, as the suits that it may have.

_ANY: Final[Unknown] = frozenset((*COLORS, None))
# A challenge pays if about one in four exposes a bluff.
_DOUBT_OF: Final = {True: 3, False: -1}
_MOST_DOUBT: Final = 2
_DOUBT_KEPT: Final = 0.99


class Memory:
    """It reads only what is new in a view's history, and starts afresh with each round."""

    def __init__(self) -> None:
        self._history: Sequence[events.Event] | None = None
        self.doubt = 0.0  # How much it suspects rivals of bluffing. It fades from round to round.

    def _forget(self, view: View) -> None:
        self.doubt *= _DOUBT_KEPT
        self._history, self._events_read = view.history, 0
        self._deck_suits = Counter(card.color for card in deck_of(view.rules))
        self._deck_symbols = Counter(card.symbol for card in deck_of(view.rules))
        self._hands: list[list[Unknown]] = [[_ANY] * view.rules.hand_size for _ in view.counts]
        self._color: Color | None = None
        self._color_before: Color | None = None
        self.named: list[Color | None] = [None] * len(view.counts)  # The colour that each last chose.
        self.bluffed = [False] * len(view.counts)
        self.challenges = [False] * len(view.counts)  # Whether each has been seen to challenge.

    def update(self, view: View) -> None:
        if view.history is not self._history:
            self._forget(view)
        for event in view.history[self._events_read :]:
            self._note(event, view)
        self._events_read = len(view.history)
        # The cards of `view.unseen`, by suit and by symbol. It is quicker to count those that are seen.
        suits, symbols = self.suits, self.symbols = dict(self._deck_suits), dict(self._deck_symbols)
        for card in view.hand + view.partner_hand + view.discards:
            suits[card.color] = (suits.get(card.color) or 1) - 1  # A set position can have too many.
            symbols[card.symbol] = (symbols.get(card.symbol) or 1) - 1
        self.unseen = max(sum(suits.values()), 1)
        for hand, count in zip(self._hands, view.counts, strict=True):
            if len(hand) != count:  # A set position need not start with a whole deal.
                hand[:] = [*hand, *[_ANY] * count][:count]

    def chance_of_holding(self, seat: int, color: Color | None) -> float:
        return 1 - self._chance_of_none(seat, color, or_wild=False)

    def chance_of_being_stuck(self, seat: int, color: Color | None, symbol: str) -> float:
        """The chance that the seat has nothing to play on such a card."""
        other_colors = 0.75 * self.symbols.get(symbol, 0) / self.unseen
        return self._chance_of_none(seat, color, or_wild=True) * (1 - min(other_colors, 1)) ** len(
            self._hands[seat]
        )

    def _chance_of_none(self, seat: int, color: Color | None, or_wild: bool) -> float:
        """The chance that the seat holds no card of this colour, and with `or_wild` no wild either."""
        chance, suits = 1.0, self.suits
        for unknown, count in Counter(self._hands[seat]).items():
            fitting = suits[color] if color in unknown else 0
            fitting += suits[None] if None in unknown and or_wild else 0
            chance *= max(1 - fitting / max(sum([suits[suit] for suit in unknown]), 1), 0) ** count
        return chance

    def _note(self, event: events.Event, view: View) -> None:
        hands = self._hands
        if isinstance(event, events.Discarded):
            for card in event.discards():
                self._take_out(hands[event.seat], card.color)
        match event:
            case events.Played(seat, card, color):
                self._color_before, self._color = self._color, color or card.color
                if color:
                    self.named[seat] = color
                if card.symbol == WILD_DRAW_FOUR and not view.rules.bluffing:
                    self._rule_out(seat, {self._color_before})
            case events.Took(seat, count, "launch"):
                self._note_stuck(seat)
                hands[seat] += [_ANY] * count  # These may fit, since they could not be played at once.
            case events.Took(seat, count, cause):
                hands[seat] += [_ANY] * count
                if cause == "choice":
                    self._note_stuck(seat)
            case events.Discarded():
                pass  # Taken out above.
            case events.Turned(card):
                self._color = card.color
            case events.Named(seat, color):
                self._color = self.named[seat] = color
            case events.Kept(seat):
                if hands[seat]:
                    hands[seat][-1] = frozenset((self._color, None))
            case events.Challenged(seat, target, bluff, shown):
                self.bluffed[target] |= bluff
                self.challenges[seat] = True
                if target not in (view.seat, view.partner):
                    self.doubt = min(self.doubt + _DOUBT_OF[bluff], _MOST_DOUBT)
                if shown is not None:
                    hands[target] = [frozenset((card.color,)) for card in shown]
                elif not bluff:
                    self._rule_out(target, {self._color_before})
            case events.Reshuffled():
                pass  # The view counts the piles.
            case events.HandsMoved():
                hands[:] = event.rearrange(hands, lambda cards: [_ANY] * len(cards))
                if isinstance(event, events.Redealt):
                    self.named = [None] * len(hands)
            case events.Picked() | events.Jumped() | events.Skipped() | events.Reversed() | events.Out():
                pass  # Whose turn it is, which the view tells.
            case events.Stopped():
                pass  # It tells of a number, and only colours are remembered.
            case events.Stacked() | events.Called() | events.Caught() | events.Raced() | events.Unslapped():
                pass  # Any cards that they cost come as `Took`.
            case _:
                assert_never(event)

    def _note_stuck(self, seat: int) -> None:
        """Most players draw only when nothing fits."""
        self._rule_out(seat, {self._color, None})
        self.named[seat] = None

    def _rule_out(self, seat: int, suits: set[Suit]) -> None:
        self._hands[seat] = [unknown - suits or _ANY - suits for unknown in self._hands[seat]]

    @staticmethod
    def _take_out(hand: list[Unknown], suit: Suit) -> None:
        """Removes the narrowest guess that allows this suit, or else the card that was drawn last."""
        if hand:
            hand.remove(min([unknown for unknown in hand if suit in unknown], key=len, default=hand[-1]))
