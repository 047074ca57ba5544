"""The Showdown unit: two paddles and a light."""

from collections.abc import Sequence
from typing import Final

from flashdown.rules.moves import Move, Race, SeatMove
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.modes.unit.unit import SteadyUnit, UnitGame
from flashdown.table.play.game import OpenRace, Waiting
from flashdown.table.protocol.messages import Message, TakePaddle

_DUEL: Final = OpenRace("duel", (0, 1), 0)


class DuelGame(UnitGame):
    """One duel after another. Its two seats are the paddles, whoever is at them."""

    @property
    def waiting(self) -> Waiting:
        return Waiting(self.turn, None, False, _DUEL, None)

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        return ()

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if not isinstance(move, Race):
            raise IllegalMoveError(Refusal("stale"))
        self._settle(move)
        self.turn += 1


class ShowdownUnit(SteadyUnit):
    def _new_game(self) -> DuelGame:
        return DuelGame(self.settings.rules, 0)

    @property
    def _seated(self) -> Sequence[int | None]:
        return self._pad.info.paddles

    def receive(self, message: Message, now: int) -> None:
        super().receive(message, now)
        if isinstance(message, TakePaddle) and self._game:
            self._game.outcome = None  # It was another player's.


UNIT: Final = ShowdownUnit
