"""Time as the table sees it: passed in, and in whole milliseconds."""


class Now:
    """The present moment. It notes the nearest deadline that it is asked about, which is when to wake.

    So there are no timers to cancel: each deadline is worked out from the state, every time.
    """

    __slots__ = ("behind", "ms", "wake")

    def __init__(self, ms: int, behind: int = 0) -> None:
        self.ms = ms
        self.behind = behind  # How far this is behind the real time, if it is a round's play time.
        self.wake: int | None = None

    def reached_or_wake_at(self, deadline: int) -> bool:
        if self.ms >= deadline:
            return True
        self.wake_at(deadline)
        return False

    def wake_at(self, deadline: int) -> None:
        if self.wake is None or deadline < self.wake:
            self.wake = deadline


class Countdown:
    """Time that runs down only while it is allowed to."""

    def __init__(self, length: int) -> None:
        self.length = length
        self.ends: int | None = None  # Set while it runs.
        self._left = self._given = length

    def left(self, now: int) -> int:
        return self._left if self.ends is None else self.ends - now

    def spent(self, now: int) -> int:
        return self._given - self.left(now)

    def add(self, time: int) -> None:
        self._given += time
        self._left += time
        if self.ends is not None:
            self.ends += time

    def run(self, running: bool, now: int) -> None:
        self._left = self.left(now)
        self.ends = now + self._left if running else None

    def ran_out(self, now: Now, grace: int = 0) -> bool:
        return self.ends is not None and now.reached_or_wake_at(self.ends + grace)
