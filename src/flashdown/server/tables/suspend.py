"""Notices when this process was suspended, as when a laptop's lid is closed."""

import asyncio
import time
from collections.abc import Callable
from typing import Final

from flashdown.table import timing

_TICK: Final = 0.2  # Seconds.


class SuspendDetector:
    """It reads the wall clock, since on most systems the monotonic clock stops during sleep."""

    def __init__(self, on_gap: Callable[[int], object]) -> None:
        self._on_gap = on_gap
        self._last = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self._timer is None:
            self._last = time.time()
            self._tick()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def check(self) -> None:
        """Call it before a table gets any command, since after a suspend those may come before our timer."""
        now = time.time()
        gap, self._last = round((now - self._last) * 1000), now
        if gap > timing.FROZEN_AFTER and self._timer:
            self._on_gap(gap)

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)
        self.check()
