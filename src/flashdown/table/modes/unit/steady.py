"""A unit that has no rounds of its own and never pauses."""

from abc import abstractmethod

from flashdown.rules.options import MIN_PLAYERS
from flashdown.table.clock import Now
from flashdown.table.modes.unit.game import UnitGame
from flashdown.table.modes.unit.unit import UnitTable
from flashdown.table.protocol.updates import PauseReason


class SteadyUnit(UnitTable):
    @abstractmethod
    def _new_game(self) -> UnitGame: ...

    def _look_away(self) -> None:
        if self._live:
            self._live.interrupt()

    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self._look_away()

    def _advance(self, now: Now) -> None:
        if self._live is None:
            self._start(self._new_game(), players=MIN_PLAYERS, count=0, now=now.ms)
        if self._links:
            self._run(now)
