"""The tables in memory. One is loaded from its record when a socket asks for it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from random import Random
from typing import Final
from weakref import WeakValueDictionary

from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.metrics import Metrics
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.tables.runner import Services, TableRunner
from flashdown.server.tables.suspend import SuspendDetector
from flashdown.server.tables.wire import stamp
from flashdown.store import DamagedError, Store, StoreError
from flashdown.table import timing
from flashdown.table.commands import Wake
from flashdown.table.names import is_code, new_code
from flashdown.table.opening import load_table, open_table
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import Hello, NewTable
from flashdown.table.record.entries import is_from_newer_version, mentions_token
from flashdown.table.record.host_link import is_host_secret
from flashdown.table.record.outline import outline_of

_log: Final = logging.getLogger(__name__)

PROBE_EVERY: Final = 1000  # Milliseconds, while the store cannot be written.
CHECK_EVERY: Final = 1000  # Milliseconds between checks that no other server has taken our tables.
LONGEST_SEARCH: Final = 2000  # After this a socket is told why it waits, before it takes us for dead.
CODES_TRIED: Final = 20  # For a new table. Only a damaged store has so many in use in a row.
DELETED_FOR: Final = timing.DELETED_FOR // 1000  # Seconds.
_HOUR: Final = 3600  # Seconds.
_DAY: Final = 24 * _HOUR


class FullError(Exception):
    """There is no room in memory for another table."""


class Tables:
    def __init__(
        self, store: Store, random: Random, bots: OfferedBots | None = None, metrics: Metrics | None = None
    ) -> None:
        self._store = store
        self._random = random
        self._suspend_detector = SuspendDetector(self._froze)
        self._services = Services(
            store, random, bots or OfferedBots(), metrics or Metrics(), self._suspend_detector, self._probe
        )
        self._running: dict[str, TableRunner] = {}
        self._searches: dict[str, asyncio.Task[TableRunner | None]] = {}
        self._starting: set[str] = set()  # Loaded and given room, but not yet running.
        self.shared = store.shared
        self._held_up: set[str] = set()  # Stopped by the store, with players waiting to go on.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._probing: asyncio.Task[None] | None = None
        self._checking: asyncio.Task[None] | None = None
        self._stopping = False
        self._services.metrics.watch(
            self.__len__, lambda: sum(each.sockets for each in [*self._running.values()])
        )

    def __len__(self) -> int:
        """How many are in memory."""
        return len(self._running)

    def __contains__(self, code: str) -> bool:
        return code in self._running

    async def knows(self, code: str, hello: Hello) -> bool:
        """Whether its link or its token was given out at that table, which is not woken to find out."""
        token_hash = hash_token(hello.token or "")
        if not hello.link and (runner := self._running.get(code)):
            return runner.knows(token_hash)
        record = await self._store.read(code)
        if record and hello.link:
            key = await self._store.owner_key()
            if is_host_secret(hello.link, key, code, outline_of(record).link_seed):
                return True
        return mentions_token(record, token_hash)

    async def storage_has_reached(self, size: int) -> bool:
        """Whether the stored tables take this many bytes."""
        with self._counting_failures():
            return await self._store.has_reached(size)

    async def create(self, request: NewTable) -> tuple[str, str | None]:
        """Returns its code and its maker's token. It is only stored: its socket may go elsewhere."""
        async with self._free_code() as code:
            table, token = open_table(code, request, self._random, stamp())
            await self._store.append(code, 0, table.handle(Wake(), stamp()).store)
        _log.info("Table %s opened", code)
        return code, token

    async def add(self, record: Sequence[bytes], archive: Mapping[int, bytes]) -> str:
        """Stores a table that came from a file, and returns its new code."""
        async with self._free_code() as code:
            await self._store.make(code, record, archive)
        _log.info("Table %s opened from a file", code)
        return code

    @asynccontextmanager
    async def _free_code(self) -> AsyncIterator[str]:
        for _ in range(CODES_TRIED):
            code = new_code(self._random)
            async with self._lock(code):
                if not await self._is_in_use(code):
                    with self._counting_failures():
                        yield code
                    return
        self._services.metrics.storage_failed()
        raise StoreError(
            f"{CODES_TRIED} codes in a row are in use or unreadable, so the store may be damaged"
        )

    async def _is_in_use(self, code: str) -> bool:
        try:
            with self._counting_failures():
                return bool(await self._store.read(code))
        except DamagedError:
            return True

    async def find(self, code: str, max_tables: int = 0) -> TableRunner | None:
        """Raises RecordError, StoreError or FullError if there is such a table but it cannot be loaded."""
        if not is_code(code):
            return None
        if code in self._running and (not self.shared or self._running[code].stalled):
            return self._running[code]
        # Sockets that arrive together share one search, which goes on if they cannot wait for it.
        if code not in self._searches:
            self._searches[code] = asyncio.create_task(self._search(code, max_tables))
            self._searches[code].add_done_callback(partial(self._searched, code))
        search = self._searches[code]
        await asyncio.wait([search], timeout=LONGEST_SEARCH / 1000)
        if not search.done():
            raise StoreError("the store is slow to answer")
        return search.result()

    def _searched(self, code: str, search: asyncio.Task[TableRunner | None]) -> None:
        del self._searches[code]
        if not search.cancelled():
            search.exception()  # Nobody may be left to ask for it.

    async def _search(self, code: str, max_tables: int) -> TableRunner | None:
        async with self._lock(code):
            with self._counting_failures():
                if code in self._running:
                    await self._give_up_lost([code])  # Or its newcomer would be shown the past.
                if code not in self._running:
                    await self._take(code, max_tables)
            return self._running.get(code)

    async def _take(self, code: str, max_tables: int) -> None:
        """The epoch is raised first, so that no other server can append once the record is read."""
        self._check_not_stopping()
        epoch = await self._store.take(code)
        if not epoch or not (record := await self._store.read(code)):
            return
        if 0 < max_tables <= len(self._running) + len(self._starting):
            raise FullError  # Others that woke with it have taken the room.
        # Where servers take over from each other, players should notice as little as can be.
        held_up = self._store.shared or code in self._held_up
        table = load_table(code, record, self._random, stamp(), held_up)
        self._held_up.discard(code)
        for seat in table.bot_seats:
            if seat.program:  # A page knows the bots only by today's ids.
                seat.program = self._services.bots.find(seat.program) or seat.program

        def stopped(held_up: bool) -> None:
            self._running.pop(code, None)
            if not self._running:
                self._suspend_detector.stop()
            if held_up and not self._store.shared:
                self._held_up.add(code)

        runner = TableRunner(code, table, len(record), epoch, self._services, stopped)
        self._check_not_stopping()
        self._starting.add(code)
        try:
            await runner.start()
        finally:
            self._starting.remove(code)
        self._running[code] = runner
        self._suspend_detector.start()
        _log.info("Table %s loaded, with %d entries", code, len(record))
        if self._store.shared and self._checking is None:
            self._checking = asyncio.create_task(self._keep_checking())

    def _froze(self, length: int) -> None:
        _log.warning("The server stood still for %.1f s, so its tables are paused", length / 1000)
        # Players have not left their seats in a short gap, nor where another server may have stood in.
        for runner in [*self._running.values()]:
            runner.froze(length, held_up=self.shared or length < timing.SILENCE)

    def _check_not_stopping(self) -> None:
        if self._stopping:
            raise StoreError("the server is stopping")

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY / 1000)
            codes = [code for code, runner in self._running.items() if not runner.stalled]
            try:
                with self._counting_failures():
                    await self._give_up_lost(codes)
            except StoreError as error:
                _log.error("%d tables are paused, because of %s", len(codes), error)
                for runner in [*self._running.values()]:
                    runner.stall()

    async def _give_up_lost(self, codes: Sequence[str]) -> None:
        runners = {code: self._running[code] for code in codes}
        epochs = await self._store.epochs(codes) if codes else {}
        for code, runner in runners.items():
            if epochs.get(code) != runner.epoch:
                runner.give_up()

    @contextmanager
    def _counting_failures(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            self._services.metrics.storage_failed()
            raise

    async def expire(self, unused_for: int | None, passed: int = 0, kept_for: int | None = None) -> int:
        """Ages the tables by `passed` seconds, deletes the old ones, and returns how many there were.

        A table that its host has kept must also be `kept_for` old. None is never. Neither bears on a table
        that its host has deleted, which goes once that can no longer be undone.
        """
        await self._store.pass_time(passed)
        deleted = 0
        soonest = DELETED_FOR if unused_for is None else min(unused_for, DELETED_FOR)
        async for code in self._store.unused_for(soonest):
            try:
                deleted += await self._delete(code, unused_for, kept_for)
            except StoreError as error:
                _log.error("Table %s could not be deleted: %s", code, error)
        return deleted

    async def _delete(self, code: str, unused_for: int | None, kept_for: int | None) -> bool:
        async with self._lock(code):
            if code in self._running:
                return False
            kept_lasts = None if unused_for is None or kept_for is None else max(unused_for, kept_for)
            try:
                if is_from_newer_version(record := await self._store.read(code)):
                    return False
                outline = outline_of(record)
                lasts = DELETED_FOR if outline.deleted else unused_for if outline.name is None else kept_lasts
            except DamagedError:
                lasts = kept_lasts  # It may have been kept, and its owner may yet mend it.
            if deleted := lasts is not None and await self._store.delete(code, lasts):
                _log.info("Table %s deleted", code)
            return deleted

    async def stop(self) -> None:
        self._stopping = True
        await asyncio.gather(*self._searches.values(), return_exceptions=True)
        for task in (self._probing, self._checking):
            if task:
                task.cancel()
        await asyncio.gather(*[runner.stop() for runner in self._running.values()])
        self._services.bots.stop()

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
        """A table is not made, loaded and deleted at once."""
        return self._locks.setdefault(code, asyncio.Lock())


async def expiring(tables: Tables, limits: ServerLimits) -> AsyncIterator[None]:
    """For aiohttp's `cleanup_ctx`. A table's age is the server's running time, as the date may be wrong."""
    task = asyncio.create_task(_expire_hourly(tables, limits))
    yield
    task.cancel()
    await asyncio.wait([task])


async def _expire_hourly(tables: Tables, limits: ServerLimits) -> None:
    passed, unused_for, kept_for = 0, limits.keep_days * _DAY or None, limits.season_days * _DAY or None
    while True:
        try:
            if deleted := await tables.expire(unused_for, passed, kept_for):
                _log.info("Old tables deleted: %d", deleted)
        except StoreError as error:
            _log.error("Old tables could not be deleted: %s", error)
        await asyncio.sleep(_HOUR)
        passed = _HOUR
