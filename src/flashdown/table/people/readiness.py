"""Waits for everyone to tap Ready between rounds, up to the idle time."""

from flashdown.table.clock import Countdown, Now
from flashdown.table.people.roster import Roster


class Readiness:
    def __init__(self, roster: Roster) -> None:
        self.idle: Countdown | None = None  # The time left to those who are not ready.
        self._roster = roster

    def all_ready(self, idle_seconds: int, now: Now) -> bool:
        present = self._roster.present
        late = [person for person in present if not person.ready]
        if len(late) == len(present):
            self.idle = None
            return False
        if late and idle_seconds:
            self.idle = self.idle or Countdown(idle_seconds * 1000)
            self.idle.run(True, now.ms)
            if self.idle.ran_out(now):
                for person in late:
                    person.strikes += 1
                return True
        return not late

    def forget(self) -> None:
        for player in self._roster.seats + self._roster.watchers:
            player.ready = False
        self.idle = None
