"""One screen that is passed round: whose hand it shows, and whose move a tap is."""

from flashdown.rules.events import Challenged, Event, Redealt, Rotated, Swapped, Took
from flashdown.rules.moves import CallUno, Catch, Draw, SeatMove
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people.player import Player
from flashdown.table.play.card_game import CardGame
from flashdown.table.protocol.messages import Act, Hit, Timer


class Passing:
    def __init__(self, game: CardGame, seats: list[Player]) -> None:
        self.lifted: int | None = None  # The only seat whose hand is sent.
        self.due: int | None = None  # The seat that may lift the cover.
        self._game = game
        self._seats = seats
        self._covers_at: int | None = None
        self._events_seen = 0

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self._seats) if player.level is None]

    @property
    def caller(self) -> int | None:
        """Whose call UNO! is while every hand is covered."""
        open_seat = self._game.waiting.open_seat
        return open_seat if open_seat in self._people else None

    def lift(self, seat: int) -> None:
        if seat != self.due:
            raise IllegalMoveError(Refusal("stale"))
        self.lifted, self._covers_at = seat, None

    def advance(self, now: Now, playing: bool) -> None:
        round_ = self._game.round
        if round_ is None or not playing:
            self.lifted = self.due = None
            return
        news, self._events_seen = round_.history[self._events_seen :], len(round_.history)
        if round_.turn == self.lifted or len(self._people) == 1:
            self._covers_at = None
        elif self.lifted is not None:
            if self._covers_at is None:
                self._covers_at = now.ms + max(map(self._time_to_look, news), default=0)
            if round_.turn is None or now.reached_or_wake_at(self._covers_at):
                self.lifted = None
        chooses = round_.turn in self._people and not self._game.waiting.owed
        self.due = round_.turn if self.lifted is None and chooses else None

    def _time_to_look(self, event: Event) -> int:
        """A move that ends a turn may have brought cards that only its player has yet to see."""
        if isinstance(event, Rotated):
            return timing.LOOK_AT_DRAWN
        if isinstance(event, Took) and not event.count:
            return 0
        if not isinstance(event, (Took, Swapped, Redealt, Challenged)) or event.seat != self.lifted:
            return 0
        return timing.LOOK_AT_CHALLENGED if isinstance(event, Challenged) else timing.LOOK_AT_DRAWN

    def open_moves(self) -> list[SeatMove]:
        """An owed press, a late call and a catch, which need no hand and so no lifted cover."""
        waiting = self._game.waiting
        if waiting.owed and waiting.seat is not None and waiting.seat in self._people:
            return [Draw(waiting.seat), *self._calls()]
        return self._calls()

    def _calls(self) -> list[SeatMove]:
        open_seat = self._game.waiting.open_seat
        if open_seat is None:
            return []
        first = (self.lifted, self.due, *self._people)
        catches = [Catch(seat, open_seat) for seat in first if seat is not None]
        catchers = [each for each in catches if each in self._game.legal_moves(each.seat)]
        # Whoever has the screen, and needs a call of their own, must not make someone else's.
        needed = self.lifted is not None and CallUno(self.lifted) in self._game.legal_moves(self.lifted)
        return [*([CallUno(open_seat)] if open_seat in self._people and not needed else []), *catchers[:1]]

    def seat_for(self, message: Act | Timer | Hit) -> int:
        if isinstance(message, Hit) and message.seat is not None:
            return message.seat
        if isinstance(message, Timer) and (race := self._game.waiting.race):
            return race.racers[0]
        if isinstance(message, Act):
            kind = {"uno": CallUno, "catch": Catch, "draw": Draw}.get(message.action.partition(" ")[0])
            if move := next((each for each in self.open_moves() if type(each) is kind), None):
                return move.seat
        if self.lifted is None:
            raise IllegalMoveError(Refusal("covered"))
        return self.lifted
