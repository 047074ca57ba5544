"""Notices when the clock is too fast for the players, and finds a slower one."""

from collections import deque

from flashdown.table import timing


class TimeoutMonitor:
    def __init__(self) -> None:
        self.too_fast = False
        self._timeouts: deque[bool] = deque(maxlen=timing.TURNS_WATCHED)

    def note_turn(self, timed_out: bool) -> None:
        self._timeouts.append(timed_out)
        self.too_fast |= sum(self._timeouts) >= timing.TIMEOUTS_TO_OFFER

    def offer(self, seconds: int) -> int | None:
        slower = (each for each in timing.SLOWER_CLOCKS if each > seconds > 0)
        return next(slower, None) if self.too_fast else None

    def start_afresh(self) -> None:
        self.too_fast = False
        self._timeouts.clear()
