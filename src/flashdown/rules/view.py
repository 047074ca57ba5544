"""What one seat may know. Bots, browsers and watchers get nothing else while a round is in play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from flashdown.rules.cards import COLOR_OF, Card, Color
from flashdown.rules.events import Event, Played, Reshuffled, Shed, Turned
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.phases import PhaseName

# For each time that hands have moved in this round: the seat's own and its partner's, just before.
HandsBefore = tuple[tuple[tuple[Card, ...], tuple[Card, ...]], ...]


class Attack(Struct, frozen=True):
    """A draw card that awaits its answer."""

    seat: int | None  # Who played it. Nobody played a first card.
    color: Color | None  # A Wild Draw Four is a bluff if they held this colour.
    count: int  # What accepting costs.
    wrong: int  # What a wrong challenge costs.


class View(Struct, frozen=True, gc=False):
    """All that one seat may know. Only `history` changes in a view that is kept.

    Later views of the seat share that list, so it grows. Each round has a new one.
    `discards` and `unseen` are worked out at each reading, so read them outside a loop.

    `phase` says what the round is waiting for:

    - "turn": a play or a draw
    - "drawn": whether to play the card that was just drawn
    - "run": with `multiples`, another card of the number, or a stop
    - "answering": the answer to a Wild Draw Four or a stack
    - "naming": a colour for the Wild that starts Flash's pile
    - "pressing": a press of the Player Button, in Flash
    - "owing": a press of the launcher that is owed, in Attack
    - "racing": the end of a slap or a duel
    - "over": nothing
    """

    seat: int | None  # None for a watcher.
    rules: Rules
    hand: tuple[Card, ...]  # Sorted.
    counts: tuple[int, ...]
    scores: tuple[int, ...]
    head_starts: tuple[int, ...]
    top: Card
    color: Color | None
    direction: int  # 1 to the left, -1 to the right, 0 where there is no turn order.
    draw_count: int
    phase: PhaseName
    turn: int | None  # The seat that must act.
    open_seat: int | None  # The seat that can be caught.
    attack: Attack | None
    stack: int  # The cards that the next victim stands to draw.
    legal: tuple[SeatMove, ...]
    history: Sequence[Event]  # Shared with later views of this seat, so it grows.
    partner_hand: tuple[Card, ...] = ()
    hands_before: HandsBefore = ()
    event_count: int | None = None  # How much of the history had happened. None is all of it.
    first_discards: tuple[Card, ...] = ()  # Under the first top card. Only a set position has any.

    @property
    def partner(self) -> int | None:
        """The seat opposite, where the game is played in pairs."""
        return partner_of(self.rules, self.seat, len(self.counts))

    @property
    def would_bluff(self) -> bool:
        """Whether a Wild Draw Four from this hand would be dishonest."""
        return self.color is not None and self.color in map(COLOR_OF, self.hand)

    # These two are worked out when they are read, since a view is made for every move and few bots count.

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, with `top` last."""
        pile = list(self.first_discards)
        for event in self.history[: self.event_count]:
            if type(event) is Played or type(event) is Turned:
                pile.append(event.card)
            elif type(event) is Shed:
                pile[-1:-1] = event.cards
            elif type(event) is Reshuffled:
                del pile[:-1]
        return tuple(pile)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The deck without this hand, the partner's and the discards, sorted.

        It includes cards that were shown in a challenge or swapped away, and any that a position leaves out.
        """
        left = _copies_in_deck(self.rules).copy()
        for card in self.hand + self.partner_hand + self.discards:
            left[card] -= 1
        return tuple(left.elements())


@lru_cache(maxsize=64)
def _copies_in_deck(rules: Rules) -> Counter[Card]:
    return Counter(rules.deck)
