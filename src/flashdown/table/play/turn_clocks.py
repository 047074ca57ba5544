"""The clocks of one turn or race, and a bot's plan for it."""

from dataclasses import dataclass, field

from flashdown.table import timing
from flashdown.table.clock import Countdown
from flashdown.table.people.player import Player


@dataclass(slots=True)
class TurnClocks:
    number: int
    player: Player | None  # Whose clocks they are.
    clock: Countdown | None  # Where the rules have one.
    idle: Countdown | None  # Where the rules have no clock.
    patience: Countdown = field(default_factory=lambda: Countdown(timing.PATIENCE))
    owed: Countdown | None = None  # Until the table makes an owed draw for the player.
    lands_at: int | None = None  # When a delayed draw is made.
    first: bool = False  # A person's first turn, at a table that spares it any penalty.
    topped_up: bool = False  # The time that a pause guarantees is given once.
    bot_finishes: bool = False  # A bot has stepped in for an idle player, for this turn.
    bot_acts_at: int | None = None
    jumps: list[tuple[int, int]] | None = None  # When each bot that means to will jump in, and its seat.
    ticket: int | None = None  # A bot has been asked.
    unwritten: tuple[int, int] | None = None  # A mark, and since when its move has been on its way out.

    def forget_plan(self) -> None:
        self.bot_acts_at = self.ticket = None

    def delay_draw(self, until: int) -> None:
        self.lands_at, self.idle, self.owed = until, None, None
        self.forget_plan()

    def top_up(self, now: int) -> None:
        """Gives a player time to look again after a pause."""
        if (
            self.clock
            and not self.topped_up
            and (short := timing.LEAST_AFTER_PAUSE - self.clock.left(now)) > 0
        ):
            self.clock.add(short)
            self.topped_up = True

    def refund_silent_time(self, silence: int, now: int, bounded: bool) -> None:
        """Gives back the time in which the player was cut off, out of the table's patience."""
        for countdown in (self.clock, self.idle):
            if countdown:
                time = min(silence, countdown.spent(now))
                if bounded:
                    time = min(time, self.patience.left(now))
                    self.patience.add(-max(time, 0))
                countdown.add(max(time, 0))

    def await_write(self, mark: int, now: int) -> None:
        self.unwritten = (mark, self.unwritten[1] if self.unwritten else now)

    def written(self, mark: int, now: int) -> int:
        """Gives back the time that storing a move took, and returns it."""
        if not self.unwritten or self.unwritten[0] != mark:
            return 0
        delay, self.unwritten = now - self.unwritten[1], None
        for countdown in (self.clock, self.idle):
            if countdown and countdown.ends is not None:
                countdown.add(delay)
        return delay
