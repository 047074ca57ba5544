"""A process for work that would hold up the tables. It starts when it is first asked, and can be killed."""

import asyncio
import signal
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Final, Generic, TypeVar

from flashdown.processes import Connection, end_with_parent

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")

START_TIMEOUT: Final = 30  # Seconds.


class NoAnswerError(Exception):
    """Its text says what the process did instead."""


class WorkerProcess(Generic[_Question, _Answer]):
    def __init__(self, prepare: Callable[[], Callable[[_Question], _Answer]]) -> None:
        """`prepare` is pickled. It runs in the process, and returns the function that answers."""
        self._prepare = prepare
        self._running: tuple[BaseProcess, Connection] | None = None
        self._lock = asyncio.Lock()

    async def ask(self, question: _Question, seconds: float) -> _Answer:
        """One question at a time. Raises NoAnswerError."""
        async with self._lock:
            return await asyncio.to_thread(self._ask, question, seconds)

    def _ask(self, question: _Question, seconds: float) -> _Answer:
        try:
            pipe = self._running[1] if self._running else self._start()
            pipe.send(question)
            if pipe.poll(seconds):
                answer: _Answer = pipe.recv()
                return answer
            cause = f"took more than {seconds:g} s"
        except (EOFError, OSError):
            cause = "ended its process"
        self.stop()
        raise NoAnswerError(cause)

    def _start(self) -> Connection:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._prepare, theirs), daemon=True)
        process.start()
        theirs.close()
        self._running = process, ours
        if not ours.poll(START_TIMEOUT):
            raise EOFError
        ours.recv()
        return ours

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()


def _work(prepare: Callable[[], Callable[[_Question], _Answer]], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    end_with_parent()
    answer = prepare()
    pipe.send("loaded")
    while True:
        try:
            question = pipe.recv()
        except EOFError:
            return
        pipe.send(answer(question))
