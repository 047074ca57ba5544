"""One screen that is passed round: whose hand it shows, and whose move a tap is."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from flashdown.rules.events import Challenged, Event, Redealt, Rotated, Swapped, Took
from flashdown.rules.moves import CallUno, Catch, Draw, SeatMove
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people.player import Player
from flashdown.table.play.card_game import CardGame
from flashdown.table.play.mode import Mode
from flashdown.table.protocol.messages import Act, Hit, Leave, Lock, Message, Remove, Timer, ToLobby
from flashdown.table.protocol.settings import Settings

_COMINGS_AND_GOINGS: Final = (Leave, Remove, Lock, ToLobby)


class PassingMode(Mode):
    one_screen = True
    _game: CardGame  # From the first deal on.

    def __init__(self) -> None:
        self._lifted: int | None = None  # The only seat whose hand is sent.
        self._seats: list[Player] = []
        self._covers_at: int | None = None
        self._events_seen = 0

    def adapt(self, settings: Settings) -> Settings:
        """Handing the screen on takes time, and nobody else can see a card to jump in with."""
        return replace(settings.with_rules(jump_in=False), idle_seconds=0)

    def check(self, message: Message) -> None:
        if isinstance(message, _COMINGS_AND_GOINGS):
            raise IllegalMoveError(Refusal("stale"))

    def begin_round(self, game: CardGame, seats: list[Player]) -> None:
        self._game, self._seats, self._events_seen = game, seats, 0
        self._lifted = self.cover = self._covers_at = None

    def seat_shown(self, seat: int | None) -> int | None:
        return None if seat is None else self._lifted

    def moves_on_screen(self, legal: tuple[SeatMove, ...]) -> Sequence[SeatMove]:
        return tuple(dict.fromkeys((*legal, *self._open_moves())))

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self._seats) if player.level is None]

    def seat_calling(self, seat: int) -> int | None:
        open_seat = self._game.waiting.open_seat
        return open_seat if open_seat in self._people else None

    def lift_cover(self, seat: int) -> None:
        if seat != self.cover:
            raise IllegalMoveError(Refusal("stale"))
        self._lifted, self._covers_at = seat, None

    def advance(self, now: Now, playing: bool) -> None:
        if not playing or (round_ := self._game.round) is None:
            self._lifted = self.cover = None
            return
        news, self._events_seen = round_.history[self._events_seen :], len(round_.history)
        if round_.turn == self._lifted or len(self._people) == 1:
            self._covers_at = None
        elif self._lifted is not None:
            if self._covers_at is None:
                self._covers_at = now.ms + max(map(self._time_to_look, news), default=0)
            if round_.turn is None or now.reached_or_wake_at(self._covers_at):
                self._lifted = None
        chooses = round_.turn in self._people and not self._game.waiting.owed
        self.cover = round_.turn if self._lifted is None and chooses else None

    def _time_to_look(self, event: Event) -> int:
        """A move that ends a turn may have brought cards that only its player has yet to see."""
        if isinstance(event, Rotated):
            return timing.LOOK_AT_DRAWN
        if isinstance(event, Took) and not event.count:
            return 0
        if not isinstance(event, (Took, Swapped, Redealt, Challenged)) or event.seat != self._lifted:
            return 0
        return timing.LOOK_AT_CHALLENGED if isinstance(event, Challenged) else timing.LOOK_AT_DRAWN

    def _open_moves(self) -> list[SeatMove]:
        """An owed press, a late call and a catch, which need no hand and so no lifted cover."""
        waiting = self._game.waiting
        if waiting.owed and waiting.seat is not None and waiting.seat in self._people:
            return [Draw(waiting.seat), *self._calls()]
        return self._calls()

    def _calls(self) -> list[SeatMove]:
        open_seat = self._game.waiting.open_seat
        if open_seat is None:
            return []
        first = (self._lifted, self.cover, *self._people)
        catches = [Catch(seat, open_seat) for seat in first if seat is not None]
        catchers = [each for each in catches if each in self._game.legal_moves(each.seat)]
        # Whoever has the screen, and needs a call of their own, must not make someone else's.
        needed = self._lifted is not None and CallUno(self._lifted) in self._game.legal_moves(self._lifted)
        return [*([CallUno(open_seat)] if open_seat in self._people and not needed else []), *catchers[:1]]

    def seat_moving(self, seat: int, message: Act | Timer | Hit) -> int:
        if isinstance(message, Hit) and message.seat is not None:
            return message.seat
        if isinstance(message, Timer) and (race := self._game.waiting.race):
            return race.racers[0]
        if isinstance(message, Act):
            kind = {"uno": CallUno, "catch": Catch, "draw": Draw}.get(message.action.partition(" ")[0])
            if move := next((each for each in self._open_moves() if type(each) is kind), None):
                return move.seat
        if self._lifted is None:
            raise IllegalMoveError(Refusal("covered"))
        return self._lifted
