"""Moves as numbers, and a view as an array. Seats are counted from the viewer's own, to the left."""

from collections.abc import Sequence
from typing import Final, assert_never

from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import COLORS, Card, Color, in_order
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.editions import edition_named
from flashdown.rules.events import Event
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

MOST: Final = 127  # Each entry is an int8.
_PLACE_OF: Final = {color: place for place, color in enumerate(COLORS)}
_PHASES: Final = ("turn", "drawn", "answering", "naming", "pressing", "racing", "over")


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


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """Encodes one seat's views. It reads each event once, so a long round costs no more for a move."""

    def __init__(self, rules: Rules, players: int, seat: int) -> None:
        self._faces = {face: place for place, face in enumerate(dict.fromkeys(in_order(deck_of(rules))))}
        self._seat, self._players = seat, players
        # What only some rules need is left out of the others, whose trained agents do not expect it.
        optional = {"owing": edition_named(rules.edition).owes_draws, "run": rules.multiples}
        phases = (*_PHASES, *filter(optional.get, optional))
        faces = len(self._faces)
        sizes = {
            "hand": faces,
            "top": faces,
            "discards": faces,
            "color": len(COLORS),
            "phase": len(phases),
        }
        sizes |= {"partner_hand": faces} if rules.partners else {}
        sizes |= dict.fromkeys(("counts", "turn", "open", "scores"), players)
        sizes |= {"drew_on": players * len(COLORS), "reversed": 1, "stack": 1, "draw_count": 1}
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.layout[name] = slice(self.size, self.size + size)
            self.size += size
        self._at: dict[str, int] = {name: part.start for name, part in self.layout.items()}
        # Where each value is, worked out once, since `encode` runs at every move.
        at, seats = self._at, [(other - seat) % players for other in range(players)]
        self._top_at = {face: at["top"] + place for face, place in self._faces.items()}
        self._discard_at = {face: at["discards"] + place for face, place in self._faces.items()}
        self._color_at = {color: at["color"] + place for color, place in _PLACE_OF.items()}
        self._phase_at = {phase: at["phase"] + place for place, phase in enumerate(phases)}
        self._count_at = [at["counts"] + place for place in seats]
        self._turn_at = [at["turn"] + place for place in seats]
        self._open_at = [at["open"] + place for place in seats]
        self._drew_on_at = [at["drew_on"] + place * len(COLORS) for place in seats]
        self._history: Sequence[Event] | None = None
        self._scores: tuple[int, ...] = ()
        self._events_read, self._remembered = 0, bytearray(self.size)
        self._color = self._top = 0

    def encode(self, view: View) -> bytearray:
        history = view.history
        if history is not self._history:
            self._start_round(view)
        elif view.scores != self._scores:
            self._note_scores(view)
        for event in history[self._events_read :]:
            self._note(event)
        self._events_read = len(history)
        cells, faces = self._remembered.copy(), self._faces
        for card in view.hand:
            cells[faces[card]] += 1
        for card in view.partner_hand:
            cells[self._at["partner_hand"] + faces[card]] += 1
        for place, count in zip(self._count_at, view.counts):  # noqa: B905
            cells[place] = count
        cells[self._top_at[view.top]] = cells[self._phase_at[view.phase]] = 1
        if color := view.color:
            cells[self._color_at[color]] = 1
        if (turn := view.turn) is not None:
            cells[self._turn_at[turn]] = 1
        if (open_seat := view.open_seat) is not None:
            cells[self._open_at[open_seat]] = 1
        cells[-3], cells[-2], cells[-1] = view.direction < 0, view.stack, view.draw_count
        return cells

    def _start_round(self, view: View) -> None:
        self._history, self._events_read, self._remembered = view.history, 0, bytearray(self.size)
        self._color, self._top = 0, 0
        self._note_scores(view)

    def _note_scores(self, view: View) -> None:
        self._scores = view.scores
        scores = view.scores[self._seat :] + view.scores[: self._seat]
        self._remembered[self.layout["scores"]] = [min(score // 10, MOST) for score in scores]

    def _note(self, event: Event) -> None:
        cells = self._remembered
        if (
            type(event) is events.Played
        ):  # Plays and draws are most events, and `type` is faster than `match`.
            card = event.card
            self._lay(card, card.color or event.color)
            if card.color:
                cells[self._drew_on_at[event.seat] + self._color] = 0
            return
        if type(event) is events.Took:
            first = self._drew_on_at[event.seat]
            if event.cause == "choice" or (event.cause == "launch" and not event.count):
                cells[first + self._color] = 1
            elif event.count or event.cause != "hit":
                # Penalty cards may be of any colour. Trained agents expect this of an empty penalty too.
                cells[first : first + len(COLORS)] = bytes(len(COLORS))
            return
        match event:
            case events.Skipped() | events.Reversed() | events.Picked() | events.Jumped() | events.Out():
                pass  # Whose turn it is, which the view tells.
            case events.Called() | events.Stacked() | events.Caught() | events.Raced() | events.Unslapped():
                pass  # Any cards that they cost come as `Took`.
            case events.Discarded():
                for card in event.discards():
                    cells[self._discard_at[card]] += 1
            case events.Turned(card):
                self._lay(card, card.color)
            case events.Named(_, named):
                self._color = _PLACE_OF[named]
            case events.Reshuffled():
                self._forget("discards")
                self._remembered[self._top] = 1
            case events.HandsMoved():
                self._forget("drew_on")
            case events.Kept() | events.Challenged() | events.Stopped():
                pass  # Trained agents do not expect them.
            case events.Took():
                pass  # Above.
            case _:
                assert_never(event)

    def _lay(self, card: Card, color: Color | None) -> None:
        self._top = self._discard_at[card]
        self._remembered[self._top] += 1
        if color:
            self._color = _PLACE_OF[color]

    def _forget(self, name: str) -> None:
        part = self.layout[name]
        self._remembered[part] = bytes(part.stop - part.start)
