"""What a careful player works out from the round so far."""

from typing import Final

from flashdown.rules.cards import Color
from flashdown.rules.events import Named, Played, Rotated, Swapped, Took, Turned
from flashdown.rules.view import View

_SHARE_OF_ONE_COLOR: Final = 0.23
_EVENTS_RECALLED: Final = 80  # Older news is stale, and a long round must not slow a bot.


def colors_lacking(view: View) -> list[set[Color | None]]:
    """For each seat, the colours that it has drawn on."""
    lacking: list[set[Color | None]] = [set() for _ in view.counts]
    color = None
    for event in view.history[-_EVENTS_RECALLED:]:
        match event:
            case Turned(card):
                color = card.color
            case Named():
                color = event.color
            case Played(seat, card):
                lacking[seat].discard(card.color)
                color = event.color or card.color
            case Took(seat, cause="choice"):
                lacking[seat].add(color)
            case Took(seat):
                lacking[seat].clear()  # Penalty cards may be of any colour.
            case Swapped() | Rotated():
                lacking = [set() for _ in view.counts]
            case _:
                pass
    return lacking


def chance_of_holding(cards: int) -> float:
    """The chance that a hand of this size has a given colour."""
    return 1 - (1 - _SHARE_OF_ONE_COLOR) ** cards
