"""The launcher alone. It holds no cards, and says how many to take."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from flashdown.rules.chance import Chance, RandomChance
from flashdown.rules.editions.attack import ODDS, SUSPENSE
from flashdown.rules.moves import Draw, Move, SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.modes.unit.unit import SteadyUnit, UnitGame
from flashdown.table.play.game import Waiting
from flashdown.table.protocol.updates import UnitScene

_PRESS: Final = Draw(0)  # Everyone shares its one button, as seat 0.


class LauncherGame(UnitGame):
    def __init__(self, rules: Rules, chance: Chance) -> None:
        super().__init__(rules, 0)
        self.shot: int | None = None  # How many cards it last said to take.
        self._chance = chance

    @property
    def waiting(self) -> Waiting:
        return Waiting(self.turn, _PRESS.seat, False, None, None, draw_delay=SUSPENSE)

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        return (_PRESS,) if seat == _PRESS.seat else ()

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if move != _PRESS:
            raise IllegalMoveError(Refusal("stale"))
        self.shot = self._chance.roll(ODDS)
        self.turn += 1


class LauncherUnit(SteadyUnit):
    def _new_game(self) -> LauncherGame:
        return LauncherGame(self.settings.rules, RandomChance(self._random))

    def scene(self, now: int) -> UnitScene:
        shot = self._game.shot if isinstance(self._game, LauncherGame) else None
        return replace(super().scene(now), shot=shot)

    def _end_round(self) -> None:
        if isinstance(self._game, LauncherGame):
            self._game.shot = None


UNIT: Final = LauncherUnit
