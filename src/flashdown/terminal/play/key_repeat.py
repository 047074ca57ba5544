"""Tells presses from the repeats of a held key, which a terminal sends just like presses.

Repeats come in a quick stream, but the first comes after a delay, as a second press would. So a press that
could be that first repeat is kept back until it is clear that no stream follows. It keeps its own time.
"""

from typing import Final, NamedTuple

LONGEST_REPEAT_GAP: Final = 110  # macOS repeats every 90 ms, and the others faster.
LONGEST_REPEAT_DELAY: Final = 750  # X11 waits 660 ms, and the others less.


class KeyPress(NamedTuple):
    key: str
    at: int


class KeyRepeat:
    def __init__(self) -> None:
        self._last = KeyPress("", 0)
        self._doubtful: KeyPress | None = None

    def take(self, press: KeyPress) -> list[KeyPress]:
        """The presses that are now known to be real."""
        last, self._last = self._last, press
        earlier, self._doubtful = [self._doubtful] if self._doubtful else [], None
        if press.key != last.key or press.at - last.at > LONGEST_REPEAT_DELAY:
            return [*earlier, press]
        if press.at - last.at <= LONGEST_REPEAT_GAP:
            return []
        self._doubtful = press
        return earlier

    def due(self, now: int) -> list[KeyPress]:
        if self._doubtful is None or now - self._doubtful.at <= LONGEST_REPEAT_GAP:
            return []
        press, self._doubtful = self._doubtful, None
        return [press]
