"""The launcher alone. It holds no cards, and says how many to take."""

from collections.abc import Sequence
from typing import Final

from flashdown.rules.chance import Chance, RandomChance
from flashdown.rules.editions.attack import ODDS
from flashdown.rules.moves import Draw, Move, SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.modes.unit.game import UnitGame
from flashdown.table.modes.unit.steady import SteadyUnit
from flashdown.table.play.game import Waiting

_PRESS: Final = Draw(0)  # Its one button is everyone's.


class LauncherGame(UnitGame):
    def __init__(self, rules: Rules, chance: Chance) -> None:
        super().__init__(rules, 0)
        self._chance = chance

    @property
    def waiting(self) -> Waiting:
        return Waiting(self.turn, _PRESS.seat, False, None, None, launcher=True)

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

    def _end_round(self) -> None:
        if self._game:
            self._game.shot = None


UNIT: Final = LauncherUnit
