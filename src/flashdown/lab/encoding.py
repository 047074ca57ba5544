"""Moves as numbers, and a view as an array. Seats are counted from the viewer's own, to the left."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from flashdown.rules import events
from flashdown.rules.cards import COLORS, Color, in_order
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.editions import edition_named
from flashdown.rules.events import Event, Played, Took
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Decline,
    Draw,
    NameColor,
    Pass,
    Play,
    Press,
    SeatMove,
    Slap,
)
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.play.play_options import play_options_by_seat
from flashdown.rules.view import View

_T = TypeVar("_T")

Observation = dict[str, NDArray[np.int8]]

MOST: Final = 127  # Each entry is an int8.
_PHASES: Final = ("turn", "drawn", "answering", "naming", "pressing", "racing", "over")
_NOT_ENCODED: Final = frozenset(
    {events.Skipped, events.Reversed, events.Picked, events.Jumped, events.Out}  # The view tells the turn.
    | {
        events.Called,
        events.Stacked,
        events.Caught,
        events.Raced,
        events.Unslapped,
    }  # Their cost is a `Took`.
    | {events.Kept, events.Challenged, events.Stopped}  # Trained agents do not expect them.
)


@lru_cache(maxsize=64)
def actions_by_seat(rules: Rules, players: int) -> list[list[SeatMove]]:
    """The move that each number stands for."""
    usual, last = play_options_by_seat(edition_named(rules.edition).round.targets, rules, players)[0]
    faces = dict.fromkeys(in_order(deck_of(rules)))
    moves: list[SeatMove] = [
        kind(0) for kind in (Draw, Pass, Accept, Challenge, Decline, Press, Slap, CallUno)
    ]
    moves += [NameColor(0, color) for color in COLORS]
    moves += dict.fromkeys(way for face in faces for way in usual[face] + last[face])
    moves += [Catch(0, target) for target in range(1, players)]
    return [[_as_made_by(seat, move, players) for move in moves] for seat in range(players)]


def _as_made_by(seat: int, move: SeatMove, players: int) -> SeatMove:
    if isinstance(move, (Play, Catch)) and move.target is not None:
        return replace(move, seat=seat, target=(seat + move.target) % players)
    return replace(move, seat=seat)


def layout_of(rules: Rules, players: int) -> dict[str, slice]:
    """The parts of an observation."""
    faces = len(set(deck_of(rules)))
    sizes = {
        "hand": faces,
        "top": faces,
        "discards": faces,
        "color": len(COLORS),
        "phase": len(_phases(rules)),
    }
    sizes |= {"partner_hand": faces} if rules.partners else {}
    sizes |= dict.fromkeys(("counts", "turn", "open", "scores"), players)
    sizes |= {"drew_on": players * len(COLORS), "reversed": 1, "stack": 1, "draw_count": 1}
    layout, start = {}, 0
    for name, size in sizes.items():
        layout[name] = slice(start, start + size)
        start += size
    return layout


def _phases(rules: Rules) -> tuple[str, ...]:
    """What only some rules need is left out of the others, whose trained agents do not expect it."""
    optional = {"owing": edition_named(rules.edition).owes_draws, "run": rules.multiples}
    return (*_PHASES, *filter(optional.get, optional))


def _places(values: Iterable[_T], start: int) -> dict[_T, int]:
    return {value: place for place, value in enumerate(values, start)}


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """Encodes one seat's views. It reads each event once, so a long round costs no more for a move."""

    def __init__(self, rules: Rules, players: int, seat: int) -> None:
        self._rules, self._players, self._seat = rules, players, seat
        self.layout = layout_of(rules, players)
        self.size = self.layout["draw_count"].stop
        moves = actions_by_seat(rules, players)[seat]

        # NumPy is slow to make an array or set an entry. So the observation and then the mask are written
        # as bytes, always in the same place, and copied out through two arrays that lie over it.
        self._cells = bytearray(self.size + len(moves))
        array = np.frombuffer(self._cells, np.int8)
        self._observation, self._mask = array[: self.size], array[self.size :]

        # Where each value is, worked out once.
        at: dict[str, int] = {name: part.start for name, part in self.layout.items()}
        faces = dict.fromkeys(in_order(deck_of(rules)))
        seats = [(other - seat) % players for other in range(players)]
        self._hand_at = _places(faces, at["hand"])
        self._partner_hand_at = _places(faces, at["partner_hand"]) if rules.partners else {}
        self._top_at = _places(faces, at["top"])
        self._discard_at = _places(faces, at["discards"])
        self._color_at = _places(COLORS, at["color"])
        self._phase_at = _places(_phases(rules), at["phase"])
        self._count_at = [(other, at["counts"] + place) for other, place in enumerate(seats)]
        self._turn_at = [at["turn"] + place for place in seats]
        self._open_at = [at["open"] + place for place in seats]
        self._drew_on_at = [_places(COLORS, at["drew_on"] + place * len(COLORS)) for place in seats]
        self._reversed_at, self._stack_at, self._draw_count_at = at["reversed"], at["stack"], at["draw_count"]
        self._action_at = _places(moves, self.size)

        self._start_round(())

    def __reduce__(self) -> tuple[object, ...]:
        """A copy starts afresh, since copied arrays would no longer lie over the bytes."""
        return Observer, (self._rules, self._players, self._seat)

    def _start_round(self, history: Sequence[Event]) -> None:
        self._history, self._events_read = history, 0
        self._remembered = bytearray(len(self._cells))  # The scores, and all that events have told.
        self._scores: tuple[int, ...] = ()
        self._color: Color = COLORS[0]
        self._top = 0

    def encode(self, view: View) -> Observation:
        history = view.history
        if history is not self._history:
            self._start_round(history)
        if view.scores is not self._scores:
            self._note_scores(view.scores)

        remembered = self._remembered
        for event in history[self._events_read :]:
            # Plays and draws are most events, and `type` is several times faster than `match`.
            if type(event) is Played:
                card = event.card
                self._top = top = self._discard_at[card]
                remembered[top] += 1
                if color := card.color:
                    self._color = color
                    remembered[self._drew_on_at[event.seat][color]] = 0
                elif event.color:
                    self._color = event.color
            elif type(event) is Took:
                if event.cause == "choice" or (event.cause == "launch" and not event.count):
                    remembered[self._drew_on_at[event.seat][self._color]] = 1
                elif event.count or event.cause != "hit":
                    # Penalty cards may be of any colour. Trained agents expect this of an empty penalty too.
                    for place in self._drew_on_at[event.seat].values():
                        remembered[place] = 0
            elif type(event) not in _NOT_ENCODED:
                self._note_other(event)
        self._events_read = len(history)

        cells, hand_at, counts = self._cells, self._hand_at, view.counts
        cells[:] = remembered
        for card in view.hand:
            cells[hand_at[card]] += 1
        if view.partner_hand:
            for card in view.partner_hand:
                cells[self._partner_hand_at[card]] += 1
        for seat, place in self._count_at:
            cells[place] = counts[seat]
        cells[self._top_at[view.top]] = cells[self._phase_at[view.phase]] = 1
        if view.color:
            cells[self._color_at[view.color]] = 1
        if view.turn is not None:
            cells[self._turn_at[view.turn]] = 1
        if view.open_seat is not None:
            cells[self._open_at[view.open_seat]] = 1
        if view.direction < 0:
            cells[self._reversed_at] = 1
        if view.stack:
            cells[self._stack_at] = view.stack
        cells[self._draw_count_at] = view.draw_count
        for move in view.legal:
            cells[self._action_at[move]] = 1
        return {"observation": self._observation.flatten(), "action_mask": self._mask.flatten()}

    def _note_scores(self, scores: tuple[int, ...]) -> None:
        self._scores = scores
        from_here = scores[self._seat :] + scores[: self._seat]
        self._remembered[self.layout["scores"]] = [min(score // 10, MOST) for score in from_here]

    def _note_other(self, event: Event) -> None:
        match event:
            case events.Turned(card):
                self._top, self._color = self._discard_at[card], card.color or self._color
                self._remembered[self._top] += 1
            case events.Named(_, named):
                self._color = named
            case events.Discarded():
                for card in event.discards():
                    self._remembered[self._discard_at[card]] += 1
            case events.Reshuffled():
                self._forget("discards")
                self._remembered[self._top] = 1
            case events.HandsMoved():
                self._forget("drew_on")
            case _:
                raise NotImplementedError(f"{type(event).__name__} has no encoding")

    def _forget(self, name: str) -> None:
        part = self.layout[name]
        self._remembered[part] = bytes(part.stop - part.start)
