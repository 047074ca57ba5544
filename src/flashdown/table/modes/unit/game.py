"""A game with no cards in it, for `LiveRound` to drive."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from flashdown.rules.moves import Move, Race, SeatMove, Timeout
from flashdown.rules.options import Rules
from flashdown.rules.race import Verdict, judge
from flashdown.rules.refusal import Refusal
from flashdown.table.play.game import Waiting
from flashdown.table.protocol.updates import Outcome


class UnitGame(ABC):
    def __init__(self, rules: Rules, turn: int) -> None:
        self.rules = rules
        self.turn = turn
        self.outcome: Outcome | None = None  # Of the last race, until the unit moves on.

    @property
    @abstractmethod
    def waiting(self) -> Waiting: ...

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[SeatMove]: ...

    @abstractmethod
    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None: ...

    def holds_back(self, move: Race | Timeout, stand_ins: Sequence[int] = ()) -> Refusal | None:
        return None

    def judge(self, times: dict[int, int]) -> Verdict:
        race = self.waiting.race
        assert race is not None
        return judge(race.kind, race.racers, times, [0] * len(race.racers))

    def view(self, seat: int | None) -> None:
        """No bot sits at a unit, so none is ever asked."""
        return

    def _settle(self, race: Race, racers: Sequence[int]) -> int:
        times = dict(race.times)
        verdict = self.judge(times)
        loser = verdict.last[0] if race.loser is None else race.loser
        self.outcome = Outcome(loser, verdict.cause, [times.get(seat) for seat in racers])
        return loser
