"""Keeps each turn's time: the clock, idle time, and how long an absent player is waited for."""

from collections.abc import Iterable

from flashdown.table import timing
from flashdown.table.clock import Countdown, Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.game import Waiting
from flashdown.table.play.silence import expiry_of
from flashdown.table.play.turn_clocks import TurnClocks
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import SteppedIn


class Timekeeper:
    def __init__(self, waiting: Waiting, roster: Roster, settings: Settings, outbox: Outbox) -> None:
        self.settings = settings
        self.waiting_for: tuple[int, ...] = ()  # The disconnected seats that hold up play.
        self._seats = roster.seats
        # One screen keeps nobody else waiting, and no bot can play a real hand.
        self._patience_runs_out = not roster.one_screen
        self._outbox = outbox
        self.start_turn(waiting)

    def start_turn(self, waiting: Waiting) -> None:
        seat, clock, first = waiting.seat, None, False
        if waiting.clocked and seat is not None and not self._seats[seat].coaching:
            player = self._seats[seat]
            first = self._spares_first_turn(player)
            length = max(self.settings.rules.turn_seconds * 1000, timing.FIRST_TURN if first else 0)
            clock = Countdown(length + player.extra_seconds * 1000)
        self.turn = TurnClocks(waiting.turn, None if seat is None else self._seats[seat], clock, None)
        self.turn.first = first
        # In a lesson, the learner has to read first.
        if waiting.owed and not any(player.coaching for player in self._seats):
            self.turn.owed = Countdown(timing.OWED_DRAW)
        self.waiting_for = ()
        self.restart_idle_time(waiting)

    def _spares_first_turn(self, player: Player) -> bool:
        had = self._outbox.chronicle.first_turns.had
        return self.settings.forgive_press and player.level is None and player.id not in had

    def restart_idle_time(self, waiting: Waiting) -> None:
        seconds = self.settings.idle_seconds
        self.turn.idle = (
            Countdown(seconds * 1000) if seconds and not waiting.clocked and not waiting.owed else None
        )

    def refund_silent_time(self, silence: int, now: int) -> None:
        self.turn.refund_silent_time(silence, now, bounded=self._patience_runs_out)

    def bot_plays(self, seat: int) -> bool:
        player = self._seats[seat]
        return player.automatic or (self.turn.bot_finishes and player is self.turn.player)

    def stands_in(self, seat: int) -> bool:
        """Whether a bot plays the seat for a person."""
        return self._seats[seat].level is None and self.bot_plays(seat)

    def waits_for(self, seats: Iterable[int], now: Now) -> bool:
        dropped = tuple([seat for seat in seats if self._seats[seat].dropped])
        self.turn.patience.run(bool(dropped), now.ms)
        self.waiting_for = () if self.turn.patience.ran_out(now) else dropped
        return bool(self.waiting_for)

    def run_clock(self, seat: int, running: bool, now: Now) -> bool:
        """Returns whether it has run out."""
        turn, player = self.turn, self._seats[seat]
        if not turn.clock:
            return False
        turn.clock.run(running, now.ms)
        if not self._runs_out(turn.clock, player.allowance, seat, now):
            return False
        if turn.unwritten:
            now.wake_at(now.ms + 1)  # Look again once the time lost to storage is given back.
            return False
        return True

    def run_owed_time(self, running: bool, now: Now) -> bool:
        """Returns whether to make the owed draw now. It is no choice, so it is not a missed turn."""
        if owed := self.turn.owed:
            owed.run(running, now.ms)
        return owed is not None and owed.ran_out(now)

    def run_idle_time(self, seat: int, running: bool, now: Now) -> None:
        if idle := self.turn.idle:
            keeps_waiting = any(
                not other.automatic for other in self._seats if other is not self._seats[seat]
            )
            idle.run(running and keeps_waiting and not self.bot_plays(seat), now.ms)
            if self._runs_out(idle, 0, seat, now):
                self.step_in(seat, now.ms)

    def _runs_out(self, countdown: Countdown, grace: int, seat: int, now: Now) -> bool:
        player = self._seats[seat]
        if self.bot_plays(seat):  # A person's clock never runs out while a bot plays for them.
            return player.level is not None and countdown.ran_out(now)
        patience = self.turn.patience.left(now.ms) if self._patience_runs_out else None
        expiry = expiry_of(countdown, grace, player, patience, now, self._outbox)
        if expiry == "overdue":
            self.waiting_for = (seat,)
        elif expiry == "unheard":
            self.step_in(seat, now.ms)
        return expiry == "ran_out"

    def step_in(self, seat: int, now: int) -> None:
        """A bot finishes this turn."""
        self._seats[seat].miss_turn()
        self.turn.idle, self.turn.bot_finishes, self.turn.bot_acts_at = None, True, now
        self._outbox.announce(SteppedIn(seat))
