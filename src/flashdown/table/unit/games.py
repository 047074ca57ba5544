"""The two units as games with no cards in them, for `LiveRound` to drive."""

from collections.abc import Callable, Sequence

from flashdown.rules.chance import Chance
from flashdown.rules.moves import Move, Press, Race, SeatMove, Slap, Timeout
from flashdown.rules.options import Rules
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import Verdict, judge
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.round import PENALTY
from flashdown.table import timing
from flashdown.table.game import OpenRace, Waiting
from flashdown.table.outbox import Outbox
from flashdown.table.record import Lit
from flashdown.table.updates import Outcome


class _Unit:
    def __init__(self, kind: RaceKind, players: int, turn: int) -> None:
        self.turn = turn
        self.outcome: Outcome | None = None  # Of the last race, until the unit moves on.
        self._race = OpenRace(kind, tuple(range(players)), PENALTY if kind == "slap" else 0)

    def judge(self, times: dict[int, int]) -> Verdict:
        return judge(self._race.kind, self._race.racers, times, [0] * len(self._race.racers))

    def view(self, seat: int | None) -> None:
        """No bot sits at a unit, so none is ever asked."""

    def _settle(self, race: Race) -> int:
        times = dict(race.times)
        verdict = self.judge(times)
        loser = verdict.last[0] if race.loser is None else race.loser
        self.outcome = Outcome(loser, verdict.cause, [times.get(seat) for seat in self._race.racers])
        return loser


class FlashUnit(_Unit):
    def __init__(
        self,
        players: int,
        turn: int,
        rules: Callable[[], Rules],
        chance: Chance,
        outbox: Outbox,
        lit: Lit | None = None,
    ) -> None:
        super().__init__("slap", players, turn)
        self._rules = rules
        self._chance = chance
        self._outbox = outbox
        if lit is None:
            self._pick()
        else:
            self.lit = lit

    @property
    def waiting(self) -> Waiting:
        if self.lit.why == "racing":
            return Waiting(self.turn, None, False, self._race, None)
        picked = self.lit.why == "picked"
        clocked = picked and self._rules().turn_seconds > 0
        return Waiting(self.turn, self.lit.seat, clocked, None, None, timing.LIGHT_RACES if picked else 0)

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        if seat != self.waiting.seat:
            return ()
        return (Press(seat), Slap(seat)) if self.lit.why == "picked" else (Press(seat),)

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if isinstance(move, Race):
            self._light(Lit(self._settle(move), "slap"))
        elif isinstance(move, Timeout):
            self._light(Lit(self.lit.seat, "timeout"))
        elif move not in self.legal_moves(move.seat):
            raise IllegalMoveError(Refusal("stale"))  # Other buttons do nothing.
        elif isinstance(move, Slap):
            self._light(Lit(self.lit.seat, "racing"))
        else:
            self._pick()

    def _pick(self) -> None:
        self.outcome = None
        self._light(Lit(self._chance.pick(self._race.racers), "picked"))

    def _light(self, lit: Lit) -> None:
        self.lit = lit
        self.turn += 1
        self._outbox.store(lit)


class ShowdownUnit(_Unit):
    """One duel after another. Its two seats are the paddles, whoever is at them."""

    def __init__(self) -> None:
        super().__init__("duel", 2, 0)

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
