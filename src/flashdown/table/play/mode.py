"""How a table with dealt cards is played. This is the usual way, and `modes/` has the others."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from flashdown.rules.moves import SeatMove
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.play.card_game import CardGame
from flashdown.table.protocol.messages import Act, Hit, Message, Timer
from flashdown.table.protocol.settings import Settings


class Mode:
    one_screen: ClassVar[bool] = False  # Whether one connection holds every person's seat.
    competitive: ClassVar[bool] = True  # Whether it has a season, longer matches and head starts.
    cover: int | None = None  # The seat that may lift the cover of a screen that is passed round.

    def new_game(self, random: Random, outbox: Outbox) -> CardGame:
        return CardGame(random, outbox)

    def adapt(self, settings: Settings) -> Settings:
        return settings

    def check(self, message: Message) -> None:
        """Raises IllegalMoveError for a message that has no place in this mode."""

    def begin_round(self, game: CardGame, seats: list[Player]) -> None:
        pass

    def advance(self, now: Now, playing: bool) -> None:
        pass

    # Each of these is given a connection's own seat.

    def seat_shown(self, seat: int | None) -> int | None:
        """Whose hand it sees."""
        return seat

    def seat_moving(self, seat: int, message: Act | Timer | Hit) -> int:
        return seat

    def seat_calling(self, seat: int) -> int | None:
        """Whose call its UNO! is, while play is held."""
        return seat

    def moves_on_screen(self, legal: tuple[SeatMove, ...]) -> Sequence[SeatMove]:
        """`legal` are those of the seat that is shown."""
        return legal

    def lift_cover(self, seat: int) -> None:
        pass
