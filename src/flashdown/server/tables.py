"""The tables in memory. One is loaded from its record when a socket asks for it."""

import asyncio
import logging
from contextlib import suppress
from random import Random
from typing import Final
from weakref import WeakValueDictionary

from flashdown.server.programs import Programs
from flashdown.server.runner import TableRunner
from flashdown.server.wire import stamp
from flashdown.store import DamagedError, Store, StoreError
from flashdown.table.base import BaseTable
from flashdown.table.messages import NewTable
from flashdown.table.names import is_code, new_code
from flashdown.table.opening import load_table, open_table
from flashdown.table.record import is_from_newer_version, mentions_token
from flashdown.table.roster import hash_token

_log: Final = logging.getLogger(__name__)

PROBE_EVERY: Final = 1000  # Milliseconds, while the store cannot be written.


class Tables:
    def __init__(self, store: Store, random: Random, programs: Programs | None = None) -> None:
        self._store = store
        self._programs = programs or Programs({})
        self._random = random
        self._running: dict[str, TableRunner] = {}
        self._held_up: set[str] = set()  # Stopped by the store, with players waiting to go on.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._probing: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        """How many are in memory."""
        return len(self._running)

    def __contains__(self, code: str) -> bool:
        return code in self._running

    async def knows(self, code: str, token: str) -> bool:
        """Whether the token was given out at that table, which is not woken to find out."""
        if runner := self._running.get(code):
            return runner.knows(hash_token(token))
        return mentions_token(await self._store.read(code), hash_token(token))

    async def create(self, request: NewTable) -> tuple[str, str | None]:
        """Returns the new table's code and its maker's token."""
        while True:
            code = new_code(self._random)
            async with self._lock(code):
                if await self._is_taken(code):
                    continue
                table, token = open_table(code, request, self._random, stamp())
                await self._run(code, table, stored=0)
                _log.info("Table %s opened", code)
                return code, token

    async def _is_taken(self, code: str) -> bool:
        try:
            return code in self._running or bool(await self._store.read(code))
        except DamagedError:
            return True

    async def find(self, code: str) -> TableRunner | None:
        """Raises RecordError or StoreError if there is such a table but it cannot be loaded."""
        if not is_code(code):
            return None
        async with self._lock(code):
            if code not in self._running and (record := await self._store.read(code)):
                table = load_table(code, record, self._random, stamp(), held_up=code in self._held_up)
                self._held_up.discard(code)
                await self._run(code, table, len(record))
                _log.info("Table %s loaded, with %d entries", code, len(record))
            return self._running.get(code)

    async def expire(self, before: int) -> int:
        """Deletes the tables with no entry since this Unix time, and returns how many there were."""
        deleted = 0
        async for code in self._store.untouched_since(before):
            try:
                deleted += await self._delete(code)
            except StoreError as error:
                _log.error("Table %s could not be deleted: %s", code, error)
        return deleted

    async def _delete(self, code: str) -> bool:
        async with self._lock(code):
            if code in self._running:
                return False
            with suppress(DamagedError):
                if is_from_newer_version(await self._store.read(code)):
                    return False
            await self._store.delete(code)
            _log.info("Table %s deleted", code)
            return True

    async def stop(self) -> None:
        if self._probing:
            self._probing.cancel()
        await asyncio.gather(*[runner.stop() for runner in self._running.values()])
        self._programs.stop()

    async def _run(self, code: str, table: BaseTable, stored: int) -> None:
        def stopped(held_up: bool) -> None:
            self._running.pop(code, None)
            if held_up:
                self._held_up.add(code)

        runner = TableRunner(
            code, table, stored, self._store, self._random, self._programs, self._probe, stopped
        )
        await runner.start()
        self._running[code] = runner

    def _probe(self) -> None:
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self._wait_for_room())

    async def _wait_for_room(self) -> None:
        """One probe serves every stalled table."""
        while any(runner.stalled for runner in self._running.values()):
            await asyncio.sleep(PROBE_EVERY / 1000)
            with suppress(StoreError):
                await self._store.probe()
                _log.info("Tables can be stored again")
                for runner in [each for each in self._running.values() if each.stalled]:
                    runner.finish()

    def _lock(self, code: str) -> asyncio.Lock:
        """Two sockets that arrive together must not load one table twice."""
        return self._locks.setdefault(code, asyncio.Lock())
