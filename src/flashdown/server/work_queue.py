"""Replays, saves and opens files one at a time in a process of low priority, so none holds up a table."""

import asyncio
import gzip
import logging
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import SystemRandom
from typing import Any, Final, TypeVar

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.answers import HttpRefusalError
from flashdown.server.worker_process import NoAnswerError, WorkerProcess
from flashdown.table.opening import Reopened, open_table_file
from flashdown.table.record.entries import RecordError
from flashdown.table.record.table_file import write_table_file
from flashdown.table.views.review import review

_T = TypeVar("_T")
_log: Final = logging.getLogger(__name__)
# A file can be made to be costly, and others wait behind it.
REPLAY_TIMEOUT: Final = 10.0  # Seconds.
TABLE_FILE_TIMEOUT: Final = 30.0
MOST_REPLAYS_WAITING: Final = 32
MOST_TABLE_FILES_WAITING: Final = 4  # Each has a whole table in memory.
_REFUSED: Final = b'{"type":"refused"'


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


def replay_queue() -> WorkQueue:
    busy, too_slow = Refusal("replays_busy"), Refusal("round_too_slow")
    return WorkQueue("A replay", MOST_REPLAYS_WAITING, REPLAY_TIMEOUT, busy, too_slow)


def replay(file: bytes, compress: bool) -> tuple[bool, bytes]:
    """Whether it is a round, and the JSON of its replay or its refusal."""
    answer = review(file)
    return not answer.startswith(_REFUSED), gzip.compress(answer, 6) if compress else answer


def table_file_queue() -> WorkQueue:
    busy, too_slow = Refusal("table_files_busy"), Refusal("table_file_too_slow")
    return WorkQueue("A table's file", MOST_TABLE_FILES_WAITING, TABLE_FILE_TIMEOUT, busy, too_slow)


def save_table(record: Sequence[bytes], archive: Mapping[int, bytes]) -> bytes:
    try:
        return write_table_file(record, archive)
    except RecordError:
        raise IllegalMoveError(Refusal("table_not_saved")) from None


def reopen_table(file: bytes) -> Reopened:
    return open_table_file(file, SystemRandom())
