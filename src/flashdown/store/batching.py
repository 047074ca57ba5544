"""Lets many callers share one query, so that a crowd needs few round trips to the database."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Final, Generic, TypeVar

_T = TypeVar("_T")

CALLERS_IN_A_BATCH: Final = 50


class BatchedQuery(Generic[_T]):
    """Callers who come while it runs share its next run, so no answer is older than its question."""

    def __init__(self, query: Callable[[list[str]], Awaitable[_T]]) -> None:
        self._query = query
        self._waiting: deque[tuple[tuple[str, ...], asyncio.Future[_T]]] = deque()
        self._running: asyncio.Task[None] | None = None

    def ask(self, *codes: str) -> asyncio.Future[_T]:
        """Gives the answer for the whole batch. Two callers who name the same table are not in one batch."""
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting.append((codes, answer))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())
        return answer

    async def _run(self) -> None:
        while self._waiting:
            codes, answers = self._next_batch()
            try:
                result = await self._query(codes)
            except Exception as error:
                # Those behind fail too, or each batch would wait in turn for a database that is down.
                answers += [answer for _, answer in self._waiting]
                self._waiting.clear()
                for answer in answers:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for answer in answers:
                    if not answer.cancelled():
                        answer.set_result(result)

    def _next_batch(self) -> tuple[list[str], list[asyncio.Future[_T]]]:
        codes, answers = set[str](), list[asyncio.Future[_T]]()
        while self._waiting and len(answers) < CALLERS_IN_A_BATCH and codes.isdisjoint(self._waiting[0][0]):
            own_codes, answer = self._waiting.popleft()
            codes.update(own_codes)
            answers.append(answer)
        return sorted(codes), answers
