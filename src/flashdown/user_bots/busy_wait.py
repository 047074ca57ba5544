"""Falling asleep on a pipe and being woken takes longer than a simple bot's move. This puts off the sleep."""

import select
import sys
from time import perf_counter
from typing import Final

_LONGEST: Final = 500e-6  # Seconds.
_MOST_SKIPPED: Final = 500


class BusyWait:
    """It soon gives up where it does not pay: with a slow bot, or with no core to spare."""

    def __init__(self, pipe: int) -> None:
        self._to_skip = self._backoff = 0
        if sys.platform != "win32":  # Which cannot poll a pipe.
            self._poll = select.poll()
            self._poll.register(pipe, select.POLLIN)

    def before_reading(self) -> None:
        if self._to_skip:
            self._to_skip -= 1
        elif sys.platform != "win32":
            poll, until = self._poll.poll, perf_counter() + _LONGEST
            while not poll(0):
                if perf_counter() > until:
                    self._to_skip, self._backoff = self._backoff, min(2 * self._backoff + 1, _MOST_SKIPPED)
                    return
            self._backoff = self._backoff * 7 // 8
