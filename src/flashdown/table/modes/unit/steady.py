"""A unit that has no rounds of its own and never pauses."""

from abc import abstractmethod

from flashdown.rules.options import MIN_PLAYERS
from flashdown.table.clock import Now
from flashdown.table.modes.unit.game import UnitGame
from flashdown.table.modes.unit.unit import Unit
from flashdown.table.protocol.updates import PauseReason


class SteadyUnit(Unit):
    @abstractmethod
    def _new_game(self) -> UnitGame: ...

    def look_away(self) -> None:
        if self._runner.live:
            self._runner.live.interrupt()

    def freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self.look_away()

    def advance(self, now: Now) -> None:
        if self._runner.live is None:
            self._start(self._new_game(), players=MIN_PLAYERS, count=0, now=now.ms)
        if self.connection:
            self._run(now)
