"""Answers requests one at a time in a process of low priority, so that no file can hold up a table."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Final, TypeVar

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.answers import HttpRefusalError
from flashdown.server.worker_process import NoAnswerError, WorkerProcess

_T = TypeVar("_T")
_log: Final = logging.getLogger(__name__)


def _prepare() -> Callable[[Callable[[], Any]], Any]:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    return _run


def _run(work: Callable[[], object]) -> object:
    try:
        return work()
    except IllegalMoveError as error:
        return error.refusal


class WorkQueue:
    def __init__(self, job: str, most_waiting: int, timeout: float, busy: Refusal, too_slow: Refusal) -> None:
        """`job` names one piece of work in the log."""
        self._job = job
        self._most_waiting = most_waiting
        self._timeout = timeout
        self._busy = busy
        self._too_slow = too_slow
        self._process = WorkerProcess(_prepare)
        self._waiting: set[asyncio.Task[Any]] = set()
        self._places_taken = 0
        self._stopping = False

    @contextmanager
    def reserve(self) -> Iterator[None]:
        """Holds a place in the queue. Use it around `run`, and around reading a large input for it."""
        if self._places_taken >= self._most_waiting:
            raise HttpRefusalError(self._busy, 503)
        self._places_taken += 1
        try:
            yield
        finally:
            self._places_taken -= 1

    async def run(self, work: Callable[..., _T], *arguments: object) -> _T:
        """The call is pickled. Raises HttpRefusalError, or the work's own IllegalMoveError."""
        if self._stopping:
            raise HttpRefusalError(self._busy, 503)
        # Shielded, since a request that was given up must not free the process while it is still at work.
        asked = asyncio.create_task(self._process.ask(partial(work, *arguments), self._timeout))
        self._waiting.add(asked)
        asked.add_done_callback(self._waiting.discard)
        try:
            answer: _T | Refusal = await asyncio.shield(asked)
        except NoAnswerError as error:
            _log.warning("%s was given up, because it %s", self._job, error)
            raise HttpRefusalError(self._too_slow, 503) from None
        if isinstance(answer, Refusal):
            raise IllegalMoveError(answer)
        return answer

    async def stop(self) -> None:
        self._stopping = True
        for asked in self._waiting:
            asked.cancel()
        self._process.stop()
