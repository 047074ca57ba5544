"""Which cards fit, and the ways to play each. Rounds ask this at every move, so it is worked out once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

from flashdown.rules.cards import COLORS, FACES, Card, Color
from flashdown.rules.editions.common_cards import ROTATE, SWAP
from flashdown.rules.moves import Play
from flashdown.rules.options import Rules, partner_of

Targets = Sequence[tuple[int | None, int | None]]  # Each seat and stake that a card may name.
Targeting = Callable[[Rules, Sequence[int], Card, bool], Targets]
NO_TARGET: Final[Targets] = ((None, None),)


_MATCHING: Final[dict[Color | None, dict[str, frozenset[Card]]]] = {color: {} for color in (*COLORS, None)}


def matching(color: Color | None, symbol: str) -> frozenset[Card]:
    """The faces that go on a top card with this symbol, when this colour is in force."""
    known = _MATCHING[color]
    if symbol not in known:
        known[symbol] = frozenset(
            [face for face in FACES.values() if face.color in (None, color) or face.symbol == symbol]
        )
    return known[symbol]


def swaps_hands(rules: Rules, card: Card) -> bool:
    return card.kind.asks == "swap" or (card.symbol == SWAP and rules.seven_zero)


def starts_run(rules: Rules, card: Card) -> bool:
    """Whether more of its number may follow it. None follows a card that does something more."""
    moves_hands = rules.seven_zero and card.symbol in (SWAP, ROTATE)
    return rules.multiples and card.is_number and not card.stake and not moves_hands


class PlayOptions(dict[Card, tuple[Play, ...]]):
    """For one seat: a card with each choice of colour, victim and stake that it asks for."""

    def __init__(self, targeting: Targeting, rules: Rules, players: int, seat: int, last: bool) -> None:
        self._targeting, self._rules, self._seat, self._last = targeting, rules, seat, last
        self._others = [other for other in range(players) if other != seat]
        self._opponents = [other for other in self._others if other != partner_of(rules, seat, players)]

    def __missing__(self, card: Card) -> tuple[Play, ...]:
        colors, targets = COLORS if card.color is None else (None,), self._targets(card)
        self[card] = tuple(Play(self._seat, card, color, *target) for color in colors for target in targets)
        return self[card]

    def _targets(self, card: Card) -> Targets:
        if self._last and not card.kind.may_be_last:
            return ()
        if swaps_hands(self._rules, card) and not self._last:
            return [(other, None) for other in self._others]
        return self._targeting(self._rules, self._opponents, card, self._last)


@lru_cache(maxsize=64)
def play_options_by_seat(targeting: Targeting, rules: Rules, players: int) -> list[list[PlayOptions]]:
    """Each seat has its options for any card but its last, and for its last."""
    return [
        [PlayOptions(targeting, rules, players, seat, last) for last in (False, True)]
        for seat in range(players)
    ]
