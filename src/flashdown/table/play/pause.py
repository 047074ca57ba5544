"""Pauses and the 3-2-1 count. Play time is the time that passes outside them."""

from collections.abc import Sequence

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.protocol.updates import PauseInfo, PauseReason
from flashdown.table.record.entries import Cleared, Dealt, Entry, Halted


class Pauses:
    def __init__(self, now: int, count: int = timing.COUNT_IN) -> None:
        """A round opens with a count."""
        self.info: PauseInfo | None = None
        self.wanted: PauseInfo | None = None  # Waits for a race to be settled.
        self.count_ends: int | None = now + count
        self.opening = True
        self.lost = 0  # How far play time is behind the real time.
        self._held_since: int | None = now
        self._paused_at = now
        self._halted = False  # As the record has it.

    def restore(self, entries: Sequence[Entry], held_up: bool) -> None:
        """A round that is loaded waits. Only one that nobody had paused can go on by itself."""
        last = next((each for each in reversed(entries) if isinstance(each, (Halted, Dealt, Cleared))), None)
        self.opening = False
        if isinstance(last, Halted) and last.paused:
            self._halted = True
            self.want("asked" if last.by else "asleep", last.by)
        else:
            self.want("held_up" if held_up else "restart")

    def store_change(self, outbox: Outbox) -> None:
        halted = self.info is not None and (self._halted or self.info.reason in ("asked", "asleep"))
        if halted != self._halted:
            self._halted = halted
            outbox.store(Halted(halted, self.info.by if self.info else None))

    @property
    def held(self) -> bool:
        return self._held_since is not None

    @property
    def held_up(self) -> bool:
        """Whether the pause, begun or wanted, is one that ends by itself."""
        pause = self.info or self.wanted
        return pause is not None and pause.reason == "held_up"

    def play_time(self, now: int) -> int:
        return (now if self._held_since is None else self._held_since) - self.lost

    def played_of(self, time: int, now: int) -> int:
        """How much of this latest stretch of time came before the current pause."""
        return time if self._held_since is None else max(time - (now - self._held_since), 0)

    def want(self, reason: PauseReason, by: str | None = None) -> None:
        if self.info is None and self.wanted is None:
            self.wanted = PauseInfo(reason, by, anyone_resumes=reason != "asked")

    def begin(self, now: int) -> None:
        self.info, self.wanted, self.count_ends = self.wanted, None, None
        self._paused_at = now
        if self._held_since is None:
            self._held_since = now

    def freeze(self, since: int, reason: PauseReason) -> None:
        """Backdates a pause. A pause that the players asked for keeps its reason."""
        if self.info and self.info.reason == "held_up":
            self.info = None
        self.want(reason)
        if self.wanted:
            self.begin(since)

    def resume(self, now: int) -> None:
        self.wanted = None
        if self.info:
            self.info, self.count_ends = None, now + timing.COUNT_IN

    def advance(self, now: Now, only_host_resumes: bool) -> bool:
        """Returns whether a count has just ended."""
        info = self.info
        if info and not info.anyone_resumes:
            if not only_host_resumes or now.reached_or_wake_at(self._paused_at + timing.ANYONE_RESUMES_AFTER):
                self.info = PauseInfo(info.reason, info.by, anyone_resumes=True)
        elif (
            self._held_since is not None
            and self.count_ends is not None
            and now.reached_or_wake_at(self.count_ends)
        ):
            self.lost += now.ms - self._held_since
            self._held_since = self.count_ends = None
            self.opening = False
            return True
        return False
