"""The tables in memory. One is loaded from its record when a socket asks for it."""

import asyncio
import logging
from random import Random
from typing import Final
from weakref import WeakValueDictionary

from flashdown.server.runner import TableRunner
from flashdown.server.wire import stamp
from flashdown.store import Store
from flashdown.table.messages import NewTable
from flashdown.table.names import is_code, new_code
from flashdown.table.table import Table

_log: Final = logging.getLogger(__name__)


class Tables:
    def __init__(self, store: Store, random: Random) -> None:
        self._store = store
        self._random = random
        self._running: dict[str, TableRunner] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, request: NewTable) -> tuple[str, str | None]:
        """Returns the new table's code and its maker's token."""
        while True:
            code = new_code(self._random)
            async with self._lock(code):
                if code in self._running or await self._store.read(code):
                    continue
                table, token = Table.open(code, request, self._random, stamp())
                await self._run(code, table, stored=0)
                _log.info("Table %s opened", code)
                return code, token

    async def find(self, code: str) -> TableRunner | None:
        """Raises RecordError or StoreError if there is such a table but it cannot be loaded."""
        if not is_code(code):
            return None
        async with self._lock(code):
            if code not in self._running and (record := await self._store.read(code)):
                await self._run(code, Table.load(code, record, self._random, stamp()), len(record))
            return self._running.get(code)

    async def stop(self) -> None:
        await asyncio.gather(*(runner.stop() for runner in self._running.values()))

    async def _run(self, code: str, table: Table, stored: int) -> None:
        runner = TableRunner(code, table, stored, self._store, self._random, lambda: self._running.pop(code))
        await runner.start()
        self._running[code] = runner

    def _lock(self, code: str) -> asyncio.Lock:
        """Two sockets that arrive together must not load one table twice."""
        return self._locks.setdefault(code, asyncio.Lock())
