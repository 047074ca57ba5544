"""The wait that makes a catch fair, after a player goes down to one card without calling.

Play waits, so that neither the next player nor a quicker network can take away the chance to call or catch.
"""

from random import Random

from flashdown.rules.moves import CallUno, Catch
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.play.silence import heard_after


class CatchWindow:
    def __init__(
        self, seat: int, partner: int | None, seats: list[Player], random: Random, outbox: Outbox, now: int
    ) -> None:
        by_bot = seats[seat].automatic
        self.seat = seat
        self.offered = False  # Whether the others may catch yet.
        self.holding = True  # Whether play waits.
        self.upheld: Catch | None = None  # A catch of a person, once it is known that no call is on its way.
        self._attempt: Catch | None = None
        self._seats = seats
        self._outbox = outbox
        self._grace_ends = now + timing.CALL_GRACE
        self._offered_at = self._grace_ends + seats[seat].allowance
        self._patience_ends = None if by_bot else now + timing.PATIENCE  # Until the person is heard from.
        self._cut_off = self._overdue = False
        others = {other: player for other, player in enumerate(seats) if other not in (seat, partner)}
        window = timing.CATCH_WINDOW_FOR_BOT if by_bot else timing.CATCH_WINDOW
        self._ends = self._offered_at + window + max(player.allowance for player in others.values())

        plans: list[tuple[int, CallUno | Catch]] = []
        if by_bot and seats[seat].program:
            plans.append((now, CallUno(seat)))
        elif by_bot and random.random() < seats[seat].profile.memory / 2:
            plans.append((now + random.randint(*timing.BOT_LATE_CALL), CallUno(seat)))
        delay = timing.BOT_CATCH_OF_BOT if by_bot else timing.BOT_CATCH
        for other, player in others.items():
            if player.automatic and (player.program or random.random() < player.profile.alertness):
                plans.append((self._offered_at + random.randint(*delay), Catch(other, seat)))
        self._plans = sorted(plans, key=lambda plan: plan[0])

    def postpone(self, time: int) -> None:
        """Moves whatever is still to come."""
        if not self.offered or self._attempt:
            self._grace_ends += time
            self._offered_at += time
        if self.holding:
            self._ends += time
        self._plans = [(due + time, move) for due, move in self._plans]

    def refund_silent_time(self) -> None:
        """The person who has to call has been cut off, and gets their time afresh."""
        self._cut_off = True

    def delays(self, catch: Catch, now: int) -> bool:
        """Holds a catch of a person, and play, until their page is next heard from."""
        if self.upheld or self._seats[self.seat].level:
            return False
        if self._attempt is None:
            self._attempt, self.holding, self._overdue = catch, True, False
            self._grace_ends = self._offered_at = now
            self._patience_ends = now + timing.PATIENCE
        return True

    def advance(self, now: Now) -> CallUno | Catch | None:
        """Returns a bot's call or catch when one is due."""
        if self._seats[self.seat].away:
            return CallUno(self.seat)
        if self._patience_ends is not None and not self._had_their_time(now):
            gone = self._seats[self.seat].automatic or now.reached_or_wake_at(self._patience_ends)
            return CallUno(self.seat) if gone else None
        self._patience_ends, self.upheld = None, self._attempt
        if self.upheld:
            return None
        self.offered = now.reached_or_wake_at(self._offered_at)
        self.holding = not now.reached_or_wake_at(self._ends)
        while self._plans and now.reached_or_wake_at(self._plans[0][0]):
            _, move = self._plans.pop(0)
            if self._seats[move.seat].automatic:
                if self._plans:  # A user's bot may decline, and then the next plan needs its wake-up.
                    now.wake_at(max(self._plans[0][0], now.ms + 1))
                return move
        return None

    def _had_their_time(self, now: Now) -> bool:
        """Nobody is caught for a call that may be on its way."""
        connection = self._seats[self.seat].connection
        if self._cut_off and connection:
            self.postpone(max(now.ms + timing.CALL_GRACE - self._grace_ends, 0))
        self._cut_off = connection is None
        heard = heard_after(self._grace_ends, connection, now, self._outbox)
        if not now.reached_or_wake_at(self._offered_at):
            return False
        if heard and self._overdue:  # The others get back the time spent waiting.
            self.postpone(now.ms - self._offered_at)
        self._overdue = not heard
        return heard
