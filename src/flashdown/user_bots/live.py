"""A user's bot at live tables, for `serve`, `demo` and `play`. Whatever it does, the game gets a move."""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from threading import Lock
from typing import Final, NamedTuple

from flashdown.bots.levels import make_bot
from flashdown.bots.seated import assisted
from flashdown.rules.moves import SeatMove
from flashdown.rules.view import View
from flashdown.user_bots.faults import BotFault
from flashdown.user_bots.finding import BotSource
from flashdown.user_bots.process import BotLimits, BotProcess

LIMITS: Final = BotLimits(to_move=2, to_load=30)


class Answer(NamedTuple):
    move: SeatMove
    fault: BotFault | None = None  # Why the normal bot made the move.


class _Instance:
    """Makes one of a process's instances look like a bot in this process."""

    def __init__(self, process: BotProcess, key: Hashable) -> None:
        process.wait_until_loaded()
        self.manual = process.manual
        self._process = process
        self._key = key

    def choose(self, view: View) -> SeatMove:
        return self._process.choose(view, self._key)


class LiveBot:
    """It has one process, which starts when it is needed, and one thread that waits for it."""

    def __init__(self, source: BotSource, name: str, prints: bool, luck: int) -> None:
        self.source = source
        self.name = name
        self._prints = prints
        self._luck = luck
        self._random = Random(luck)
        self._thread = ThreadPoolExecutor(1)
        self._lock = Lock()  # So that no process starts after `close`.
        self._process: BotProcess | None = None
        self._closed = False

    def start(self) -> BotProcess:
        """Returns at once, with the process, which may still be loading."""
        if self._process is None or self._process.ended:
            self._end_process()
            self._process = BotProcess(self.source, LIMITS, self._luck, prints=self._prints)
        return self._process

    def ask(self, view: View, instance: Hashable) -> Future[Answer]:
        """Returns at once. Questions are answered in turn."""
        return self._thread.submit(self._answer, view, instance)

    def rest(self) -> Future[None]:
        """Ends the process until the next question."""
        return self._thread.submit(self._end_process)

    def close(self) -> None:
        """Cuts any thinking short. From now on the normal bot answers."""
        with self._lock:
            self._closed = True
            self._end_process()

    def _answer(self, view: View, instance: Hashable) -> Answer:
        fault = None
        try:
            with self._lock:
                process = None if self._closed else self.start()
            if process:
                return Answer(assisted(_Instance(process, instance), view))
        except BotFault as error:
            fault = None if self._closed else error
        return Answer(assisted(make_bot("normal", self._random), view), fault)

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()
