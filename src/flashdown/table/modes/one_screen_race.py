"""A race whose racers share one screen. They share its clock too, so its timestamps are taken as they are."""

from collections.abc import Sequence

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.play.live_race import LiveRace
from flashdown.table.play.silence import heard_after
from flashdown.table.protocol.messages import Hit
from flashdown.table.protocol.updates import PauseReason


class OneScreenRace(LiveRace):
    _wait = 0  # How long the secret wait is.

    def gives_way_to(self, pause: PauseReason) -> bool:
        return self.undecided or pause == "asleep"

    def hit(self, seat: int, hit: Hit, now: int) -> bool:
        """`claimed` runs from the cue, or without a token from the start of the wait."""
        if not self._may_press(seat) or self._seats[seat].automatic:
            return False
        if hit.token == self._token and self._cued:
            self._record(seat, hit.claimed, now)
        elif hit.token is None and hit.claimed >= timing.DEAF_AFTER_WAIT_BEGINS:
            self._false_start(seat, hit.claimed, now)
        else:
            return False
        late = [racer for other, racer in self._racers.items() if other not in self.times]
        if len(late) == 1 and self._ends is None:
            # The last press may have been made first, and be on its way.
            self._ends = now + self._rules.one_screen_last_press + late[0].head_start
        return True

    def refund_silent_time(self, seats: Sequence[int], silence: int) -> None:
        """The cue may only now have reached the screen."""
        if self.stage == "cued":
            self._cue_at += silence

    def advance(self, now: Now) -> bool:
        if not super().advance(now):
            return False
        if self.stage == "cued":
            self.times = self._planned | self.times  # A bot that was beaten still has its time.
        return True

    @property
    def _cued(self) -> bool:
        return self._token is not None or not self._rules.one_screen_waits

    @property
    def _waits_for_timer(self) -> bool:
        return True  # The screen has to be put down between the two.

    def _false_start(self, seat: int, since_wait: int, now: int) -> None:
        """A press before the cue reached the screen is early, even if the cue was already due."""
        if (overrun := since_wait - self._wait + 1) > 0:
            self._wait += overrun
            self.times = {other: time - overrun if time < 0 else time for other, time in self.times.items()}
        self._record(seat, since_wait - self._wait, now)

    def _begin_wait(self, now: int) -> None:
        if self._rules.one_screen_waits:
            super()._begin_wait(now)
            self._wait = self._cue_at - now
        else:  # Everyone sees the press that starts the race, so that is the cue.
            self.stage, self._cue_at = "cued", now

    def _cut_off(self, now: Now) -> bool:
        length = self._rules.one_screen_length
        connection = next((racer.connection for racer in self._racers.values() if racer.connection), None)
        if connection is None:
            return now.reached_or_wake_at(self._cue_at + length)
        return heard_after(self._cue_at + length, connection, now, self._outbox)
