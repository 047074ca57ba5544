"""Works out replays in one process of low priority, so that no file that is sent can hold up a table."""

import asyncio
import gzip
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from flashdown.rules.refusal import Refusal
from flashdown.server.admission import TurnedAwayError
from flashdown.server.worker_process import NoAnswerError, WorkerProcess
from flashdown.table.review.answer import review

_log: Final = logging.getLogger(__name__)

TO_ANSWER: Final = 10.0  # Seconds.
MOST_WAITING: Final = 32
_REFUSED: Final = b'{"type":"refused"'


def _prepare() -> Callable[[tuple[bytes, bool]], tuple[bool, bytes]]:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    return _answer


def _answer(question: tuple[bytes, bool]) -> tuple[bool, bytes]:
    file, compress = question
    answer = review(file)
    return not answer.startswith(_REFUSED), gzip.compress(answer, 6) if compress else answer


class Replays:
    def __init__(self) -> None:
        self._process = WorkerProcess(_prepare)
        self._waiting: set[asyncio.Task[tuple[bool, bytes]]] = set()
        self._stopping = False

    async def answer(self, file: bytes, compress: bool) -> tuple[bool, bytes]:
        """Whether it is a round, and the JSON of its replay or its refusal. Raises TurnedAwayError."""
        if len(self._waiting) >= MOST_WAITING or self._stopping:
            raise TurnedAwayError(Refusal("replays_busy"), 503)
        # Shielded, since a request that was given up must not free the process while it is still at work.
        asked = asyncio.create_task(self._process.ask((file, compress), TO_ANSWER))
        self._waiting.add(asked)
        asked.add_done_callback(self._waiting.discard)
        try:
            return await asyncio.shield(asked)
        except NoAnswerError as error:
            _log.warning("A replay was given up, because it %s", error)
            raise TurnedAwayError(Refusal("round_too_slow"), 503) from None

    async def stop(self) -> None:
        self._stopping = True
        for asked in self._waiting:
            asked.cancel()
        self._process.stop()
