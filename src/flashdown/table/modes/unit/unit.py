"""What every unit for real cards has: a score pad, buttons, and a game that holds no cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from flashdown.rules.moves import Move, Race, SeatMove, Timeout
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Rules
from flashdown.rules.race import Verdict, judge
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.clock import Now
from flashdown.table.modes.unit.pad import ScorePad
from flashdown.table.outbox import Outbox
from flashdown.table.people import fairness
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.game import Waiting
from flashdown.table.play.round_runner import RoundRunner
from flashdown.table.protocol.messages import (
    Act,
    ChooseHelp,
    Configure,
    Hidden,
    Hit,
    Message,
    PadMessage,
    Reset,
    Restyle,
    Timer,
    ToLobby,
)
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Outcome, PauseReason, UnitScene
from flashdown.table.record.entries import Configured, Entry


class UnitGame(ABC):
    """A game with no cards in it, for `LiveRound` to drive."""

    def __init__(self, rules: Rules, turn: int, players: int = MIN_PLAYERS) -> None:
        self.rules = rules
        self.seats = range(players)
        self.head_starts = [0] * players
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
        return judge(race.kind, race.racers, times, self.head_starts)

    def view(self, seat: int | None) -> None:
        """No bot sits at a unit, so none is ever asked."""
        return

    def _settle(self, race: Race) -> int:
        times = dict(race.times)
        verdict = self.judge(times)
        loser = verdict.last[0] if race.loser is None else race.loser
        self.outcome = Outcome(
            loser, verdict.cause, [times.get(seat) for seat in self.seats], self.head_starts
        )
        return loser


class Unit(ABC):
    fewest_players: ClassVar[int] = MIN_PLAYERS  # On its score pad.
    most_players: ClassVar[int] = MAX_PLAYERS

    def __init__(
        self, rules: Rules, roster: Roster, runner: RoundRunner, random: Random, outbox: Outbox
    ) -> None:
        self.settings = Settings(rules, idle_seconds=0)
        self.connection: ConnectionState | None = None  # Its screen's.
        self._pad = ScorePad(rules, self.fewest_players, self.most_players, outbox)
        self._game: UnitGame | None = None
        self._roster = roster  # Who races.
        self._runner = runner
        self._random = random
        self._outbox = outbox

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        self._pad.restore(entries)

    def connect(self, connection: ConnectionState, now: int) -> None:
        self.connection = connection
        for player in self._roster.seats:
            player.connection = connection

    @abstractmethod
    def look_away(self) -> None: ...

    @abstractmethod
    def freeze(self, since: int, now: int, reason: PauseReason) -> None: ...

    @abstractmethod
    def advance(self, now: Now) -> None: ...

    def scene(self, now: int) -> UnitScene:
        game = self._game
        return UnitScene(
            settings=self.settings,
            pad=self._pad.info,
            playing=game is not None,
            asleep=False,
            turn=game.turn if game else 0,
            lit=None,
            why=None,
            outcome=game.outcome if game else None,
            timers=self._runner.timers(now),
        )

    # Its buttons

    def receive(self, message: Message, now: int) -> None:
        if isinstance(message, Hidden):
            self.look_away()
        elif isinstance(message, (Act, Timer, Hit)):
            self._press(message, now)
        elif isinstance(message, PadMessage | ChooseHelp):
            rounds = len(self._pad.info.rows)
            self._pad.write(message)
            if len(self._pad.info.rows) > rounds:
                self._end_round()
        elif isinstance(message, Restyle) and message.look:
            self._pad.restyle(message.player, message.look)
        elif isinstance(message, Configure):
            self._configure(message.settings.rules)
        elif isinstance(message, (ToLobby, Reset)):
            self._end_round()
            if isinstance(message, Reset):
                self._pad.clear()
        else:
            raise IllegalMoveError(Refusal("stale"))

    def _press(self, message: Act | Timer | Hit, now: int) -> None:
        live = self._runner.live
        if live is None or self._runner.pauses.held:
            raise IllegalMoveError(Refusal("stale"))
        seat = None if isinstance(message, Timer) else message.seat
        if seat is None:  # SLAP and Timer belong to no seat.
            seat = live.waiting.seat or 0
        live.receive(seat, message, self._runner.pauses.play_time(now))
        for player in self._roster.seats:
            player.mark_active()  # No bot can take over a real hand.

    def _configure(self, rules: Rules) -> None:
        before = self.settings.rules
        if rules.edition != before.edition:
            raise IllegalMoveError(Refusal("malformed"))
        self.settings = Settings(rules, idle_seconds=0)
        self._outbox.store(Configured(self.settings))
        self._pad.score_by(rules)
        if self._runner.live and self._game:
            self._game.rules = rules
            self._runner.live.configure(self.settings)
            if self._runner.live.waiting != self._game.waiting and self._game.waiting.race:
                self._runner.live.interrupt()  # The race has other racers now.
                self._runner.live.restart_clock()
            elif rules.turn_seconds != before.turn_seconds:
                self._runner.live.restart_clock()

    # Its rounds

    def _start(self, game: UnitGame, count: int, now: int) -> None:
        self._roster.seats = [Player(seat, "", connection=self.connection) for seat in game.seats]
        self._game = game
        self._give_help()
        live = self._runner.start(game, self.settings, now, count)
        live.remembers_races = False  # Anyone may be at a button.

    @property
    def _seated(self) -> Sequence[int | None]:
        """Who is in each seat of the game, by their number on the score pad."""
        return self._pad.players

    def _give_help(self) -> None:
        """Only the time that it gives. No press is made for anyone, since the unit cannot see the cards."""
        if self._game:
            helps = self._pad.info.helps
            for player, number in zip(self._roster.seats, self._seated, strict=True):
                given = fairness.NUMBERS[helps.get(number) if number else None]
                player.head_start, player.extra_seconds = given.head_start, given.extra_seconds
            self._game.head_starts = [player.head_start for player in self._roster.seats]

    def _end_round(self) -> None:  # noqa: B027
        """The score pad has a new round, or is cleared."""

    def _run(self, now: Now) -> None:
        self._give_help()
        self._runner.advance(now, deserted=lambda: self.connection is None)


class SteadyUnit(Unit):
    """A unit that has no rounds of its own and never pauses."""

    @abstractmethod
    def _new_game(self) -> UnitGame: ...

    def look_away(self) -> None:
        if self._runner.live:
            self._runner.live.interrupt()

    def freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self.look_away()

    def advance(self, now: Now) -> None:
        if self._runner.live is None:
            self._start(self._new_game(), count=0, now=now.ms)
        if self.connection:
            self._run(now)
