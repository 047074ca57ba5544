"""The Showdown unit, which has no rounds of its own and never pauses."""

from collections.abc import Sequence
from typing import Final

from flashdown.rules.moves import Move, Race, SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.clock import Now
from flashdown.table.modes.unit.game import UnitGame
from flashdown.table.modes.unit.table import UnitTable
from flashdown.table.play.game import Waiting
from flashdown.table.protocol.updates import PauseReason


class DuelGame(UnitGame):
    """One duel after another. Its two seats are the paddles, whoever is at them."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, "duel", 2, 0)

    @property
    def waiting(self) -> Waiting:
        return Waiting(self.turn, None, False, self._race, None)

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        return ()

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if not isinstance(move, Race):
            raise IllegalMoveError(Refusal("stale"))
        self._settle(move)
        self.turn += 1


class ShowdownUnit(UnitTable):
    def _look_away(self) -> None:
        if self._live:
            self._live.interrupt()

    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self._look_away()

    def _advance(self, now: Now) -> None:
        if self._live is None:
            self._start(DuelGame(self._settings.rules), players=2, count=0, now=now.ms)
        if self._links:
            self._run(now)


UNIT: Final = ShowdownUnit
