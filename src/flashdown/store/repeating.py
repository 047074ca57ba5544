"""A chore that is done over and over, on a thread of its own."""

from collections.abc import Callable
from threading import Event, Thread


class Repeating:
    def __init__(self, seconds: float, chore: Callable[[], object]) -> None:
        self._stopped = Event()
        self._thread = Thread(target=self._repeat, args=(seconds, chore), name="store chore", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Waits for the chore, if it is under way."""
        self._stopped.set()
        self._thread.join()

    def _repeat(self, seconds: float, chore: Callable[[], object]) -> None:
        while not self._stopped.wait(seconds):
            chore()
