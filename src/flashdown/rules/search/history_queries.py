"""Facts that are worked out from a view's history, to resume a round in the middle."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import Card, Color, in_order
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import Event
from flashdown.rules.phases import Threat
from flashdown.rules.view import View


class Layout(Struct, frozen=True):
    """Where every card is."""

    hands: list[list[Card]]
    draw: list[Card]  # Top card first.
    discard: list[Card]  # Top card last.
    stake: list[Card]  # Of a duel that is open.
    drawn: list[Card]  # The card that has just been drawn, if it can be played.
    rest: list[Card]  # What the last card's player had left as they played it.


def without_later_events(view: View) -> View:
    """The view with a history of its own, which ends where it did when the view was made."""
    history = list(view.history[: view.event_count])
    return replace(view, history=history, event_count=len(history))


def last_play(view: View) -> events.Played:
    """If nobody has played yet, the card that was turned up counts as seat 0's play."""
    plays = (event for event in reversed(view.history) if isinstance(event, events.Played))
    return next(plays, events.Played(0, view.top))


def without_catches(history: Iterable[Event]) -> Iterator[Event]:
    """Leaves out calls, catches and their penalties, reshuffles and stack totals: none ends a turn."""
    penalty_presses = 0
    for event in history:
        if isinstance(event, events.Caught):
            penalty_presses = 2
        elif isinstance(event, events.Took) and penalty_presses:
            penalty_presses = 0 if event.cause == "caught" else penalty_presses - 1
        elif not isinstance(event, (events.Called, events.Reshuffled, events.Stacked)):
            yield event


def since_last_play(view: View) -> list[Event]:
    news: list[Event] = []
    for event in without_catches(view.history):
        news = [] if isinstance(event, events.Played) else [*news, event]
    return news


def has_called_early(view: View) -> bool:
    if (
        view.turn is None
        or view.counts[view.turn] != 2
        or view.phase not in ("turn", "drawn", "run", "answering")
    ):
        return False
    for event in reversed(view.history):
        if isinstance(event, events.Called) and event.seat == view.turn:
            return True
        ends_call = isinstance(event, events.Took) and (event.seat == view.turn or event.cause == "choice")
        if ends_call or isinstance(event, (events.Played, events.Picked, events.Stopped)):
            break
    return False


def threat_in(view: View, layout: Layout) -> Threat | None:
    """The threat that the top card makes, if any."""
    card = view.top
    if card.draws is None:
        return None
    by = view.attack.seat if view.attack else last_play(view).seat
    if card.symbol != WILD_DRAW_FOUR or by is None:
        return Threat(card, by, view.stack)
    color = view.attack.color if view.attack else _color_before_last_play(view.history)
    bluff = color is not None and any(each.color == color for each in layout.rest)
    return Threat(card, by, view.stack, in_order(layout.rest), bluff, color)


def _color_before_last_play(history: Sequence[Event]) -> Color | None:
    before = color = None
    for event in history:
        if isinstance(event, events.Played):
            before, color = color, event.color or event.card.color
        elif isinstance(event, events.Turned):
            color = event.card.color
        elif isinstance(event, events.Named):
            color = event.color
    return before
