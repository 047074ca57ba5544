"""The store in one SQLite file, worked by one thread so that the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, Final, NamedTuple, TypeVar

from flashdown.store import LAST_NUMBER, DamagedError, Record, StoreError, TakenError, in_order
from flashdown.store.folder import DataFolder
from flashdown.store.layout import KEPT_CODES, RECORD

_T = TypeVar("_T")
_log: Final = logging.getLogger(__name__)

# Steps from one code to the next through the index, and so reads no table's earlier entries.
_NEXT_CODES: Final = """
    WITH RECURSIVE codes(code) AS (
        SELECT min(code) FROM entries WHERE code > ?1
        UNION ALL SELECT (SELECT min(code) FROM entries WHERE code > codes.code) FROM codes
        WHERE code IS NOT NULL LIMIT 200
    )
"""
_MARK: Final = "(SELECT number || ' ' || written FROM entries WHERE code = {} ORDER BY number DESC LIMIT 1)"
_NOTE_USES: Final = f"""
    {_NEXT_CODES} INSERT INTO idle SELECT code, {_MARK.format("codes.code")}, ran FROM codes, clock
    WHERE code IS NOT NULL
    ON CONFLICT (code) DO UPDATE SET mark = excluded.mark, since = excluded.since WHERE mark != excluded.mark
"""
_AGES: Final = (
    f"{_NEXT_CODES} SELECT code, ran - since FROM codes JOIN idle USING (code), clock ORDER BY code"
)
_DELETE: Final = f"""
    DELETE FROM entries WHERE code = ?1
    AND {_MARK.format("?1")} = (SELECT mark FROM idle, clock WHERE code = ?1 AND ran - since >= ?2)
"""
_EXISTS: Final = "SELECT 1 FROM entries WHERE code = ? LIMIT 1"
_SOME_MATCHES: Final = """
    SELECT number, CAST(data AS BLOB) FROM archive WHERE code = ? AND number BETWEEN ? AND ?
    ORDER BY number LIMIT ?
"""
_MATCHES_AT_ONCE: Final = 50  # Moves are stored between two such reads.
_SIZE: Final = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_FLUSH_EVERY: Final = 0.25  # Seconds. A power cut takes this much, and the time of two flushes at most.
_TRIM_EVERY: Final = 2
_COMMIT_EVERY: Final = 0.012  # Seconds, at the most often. Appends that come meanwhile share a commit.
_ROWS_IN_A_GROUP: Final = 200
_ROWS_IN_A_STATEMENT: Final = 5000  # SQLite takes 32,766 values.
_PROBE_BYTES: Final = 256 * 1024


class _Append(NamedTuple):
    rows: list[tuple[str, int, int, bytes]]
    done: asyncio.Future[None]


class Repeating:
    """Runs a chore over and over, on a thread of its own."""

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


class SqliteStore:
    shared = False

    def __init__(self, folder: Path) -> None:
        self._folder = DataFolder(folder)
        self._unflushed = False
        self._trouble: str | None = None  # Why what is written now might not last.
        self._commit_at_last_trim = 0.0
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: deque[_Append] = deque()
        self._commit_asked = False
        self._last_commit = 0.0
        self._epochs: dict[str, int] = {}  # The folder's lock keeps other servers out, so memory will do.
        self._chores: list[Repeating] = []

    @property
    def _database(self) -> sqlite3.Connection:
        return self._folder.database

    async def take(self, code: str) -> int:
        """Its one thread does things in order, so a later read still sees every earlier append."""
        if await self._select(_EXISTS, code):
            self._epochs[code] = self._epochs.get(code, 0) + 1
        return self._epochs.get(code, 0)

    async def epochs(self, codes: Sequence[str]) -> dict[str, int]:
        return {code: self._epochs[code] for code in codes if code in self._epochs}

    def append(self, code: str, first: int, entries: Sequence[bytes], epoch: int = 0) -> asyncio.Future[None]:
        loop, now = asyncio.get_running_loop(), int(time.time())
        if epoch != self._epochs.get(code, 0):
            refused: asyncio.Future[None] = loop.create_future()
            refused.set_exception(TakenError(code))
            return refused
        rows = [(code, number, now, data) for number, data in enumerate(entries, first)]
        append = _Append(rows, loop.create_future())
        self._waiting.append(append)
        if not self._commit_asked:
            self._commit_asked = True
            self._start_chores()
            self._thread.submit(self._commit, loop)
        return append.done

    async def make(self, code: str, entries: Sequence[bytes], archive: Mapping[int, bytes]) -> None:
        def write() -> None:
            with self._transaction():
                if self._database.execute(_EXISTS, (code,)).fetchall():
                    raise TakenError(code)
                self._add(code, entries, archive)

        await self._run(write)

    async def replace(
        self,
        code: str,
        entries: Sequence[bytes],
        epoch: int,
        archive: Mapping[int, bytes] | None = None,
        erase_before: int = 0,
    ) -> None:
        if not epoch or epoch != self._epochs.get(code):
            raise TakenError(code)

        def write() -> None:
            with self._transaction():
                self._database.execute("DELETE FROM entries WHERE code = ?", (code,))
                self._add(code, entries, archive or {})
                self._forget(code, erase_before if entries else LAST_NUMBER)

        await self._run(write)
        if not entries:
            self._epochs.pop(code, None)

    async def read(self, code: str) -> list[bytes]:
        return in_order(await self._select(RECORD, code))

    async def read_archive(self, code: str, first: int = 0, last: int = LAST_NUMBER) -> dict[int, bytes]:
        found: dict[int, bytes] = {}
        while rows := await self._select(_SOME_MATCHES, code, first, last, _MATCHES_AT_ONCE):
            found.update(rows)
            first = rows[-1][0] + 1
        return found

    async def kept(self) -> AsyncIterator[Record]:
        for (code,) in await self._select(KEPT_CODES):
            yield Record(code, [data for _, data in await self._select(RECORD, code)])

    async def owner_key(self) -> str:
        return await self._run(self.read_owner_key)

    def read_owner_key(self) -> str:
        """From another thread than the store's, only before it is first used."""
        return str(self._database.execute("SELECT key FROM owner").fetchall()[0][0])

    async def replace_owner_key(self, old: str, new: str) -> bool:
        def write() -> bool:
            with self._transaction():
                return (
                    self._database.execute("UPDATE owner SET key = ? WHERE key = ?", (new, old)).rowcount > 0
                )

        return await self._run(write)

    async def has_reached(self, size: int) -> bool:
        return bool((await self._select(_SIZE))[0][0] >= size)

    async def probe(self) -> None:
        def write() -> None:
            if self._trouble:
                raise StoreError(self._trouble)
            self._database.execute("INSERT OR REPLACE INTO probe VALUES (1, randomblob(?))", (_PROBE_BYTES,))
            self._database.execute("DELETE FROM probe")

        await self._run(write)

    async def pass_time(self, seconds: int) -> None:
        await self._run(lambda: self._database.execute("UPDATE clock SET ran = ran + ?", (seconds,)).rowcount)

    async def unused_for(self, seconds: int) -> AsyncIterator[str]:
        after = ""

        def next_few() -> list[tuple[str, int]]:  # A few at a time, so that moves are stored in between.
            self._database.execute(_NOTE_USES, (after,))
            return self._database.execute(_AGES, (after,)).fetchall()

        while tables := await self._run(next_few):
            for code, age in tables:
                if age >= seconds:
                    yield code
            after = tables[-1][0]

    async def delete(self, code: str, unused_for: int) -> bool:
        def delete() -> bool:
            with self._transaction():
                if deleted := self._database.execute(_DELETE, (code, unused_for)).rowcount > 0:
                    self._forget(code, LAST_NUMBER)
            return deleted

        if deleted := await self._run(delete):
            self._epochs.pop(code, None)
        return deleted

    async def close(self) -> None:
        def finish() -> None:
            for chore in self._chores:
                chore.stop()
            self._thread.submit(lambda: None).result()  # Appends that are still waiting.
            self._keep_safe()
            self._thread.shutdown()
            with closing(self._folder):
                if self._trouble:
                    raise StoreError(f"{self._trouble}. {self._rescue()}")

        await asyncio.to_thread(finish)

    def _rescue(self) -> str:
        """Files that were deleted are gone for good once they are closed."""
        try:
            steps = "To go on with them, `flashdown restore` it to a new folder with --data, and serve that"
            return f"Every table was copied to {self._folder.rescue()}. {steps}"
        except (OSError, sqlite3.Error) as error:
            return f"Nor could the tables be copied elsewhere: {error}"

    def _start_chores(self) -> None:
        """At the first use, so that a server that fails to start leaves no thread behind."""
        if not self._chores:
            self._chores = [Repeating(_FLUSH_EVERY, self._keep_safe), Repeating(_TRIM_EVERY, self._trim_log)]

    async def _select(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._database.execute(query, values).fetchall())

    async def _run(self, work: Callable[[], _T]) -> _T:
        self._start_chores()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            damaged = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT
            raise (DamagedError if damaged else StoreError)(str(error)) from error

    # On threads of their own, so that commits go on while the disk works

    def _keep_safe(self) -> None:
        try:
            if not self._folder.is_in_place():
                self._thread.submit(self._folder.store_again).result()
                _log.warning("Files in %s were removed, so every table was stored again", self._folder.path)
            elif self._trouble:
                self._thread.submit(self._folder.empty_log).result()
            if self._unflushed or self._trouble:
                self._unflushed = False  # First, so that a commit during the flush gets the next one.
                self._folder.flush()
        except (OSError, sqlite3.Error, StoreError) as error:
            trouble = f"the files in {self._folder.path} are not safe: {error}"
            if not self._trouble:
                _log.error("Nothing more is stored for now, because %s", trouble)
            self._trouble = trouble
        else:
            self._trouble = None

    def _trim_log(self) -> None:
        """Commits wait while the log is copied into the file, so that is left for a lull if it can be."""
        lull = self._last_commit == self._commit_at_last_trim
        self._commit_at_last_trim = self._last_commit
        with suppress(OSError, sqlite3.Error):  # The log still holds everything, and a commit will say why.
            if self._folder.log_is_long(lull):
                self._thread.submit(self._folder.restart_log, lull).result()

    # On the store's thread

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if self._trouble:
            raise StoreError(self._trouble)
        with self._database:
            self._database.execute("BEGIN")
            yield
        self._unflushed = True

    def _add(self, code: str, entries: Sequence[bytes], archive: Mapping[int, bytes]) -> None:
        now = int(time.time())
        for part, items in (("entries", enumerate(entries)), ("archive", archive.items())):
            rows = [(code, number, now, data) for number, data in items]
            self._database.executemany(f"INSERT OR REPLACE INTO {part} VALUES (?, ?, ?, ?)", rows)

    def _forget(self, code: str, before: int) -> None:
        """The table's age, and its archive up to that number."""
        self._database.execute("DELETE FROM idle WHERE code = ?", (code,))
        self._database.execute("DELETE FROM archive WHERE code = ? AND number < ?", (code, before))

    def _commit(self, loop: asyncio.AbstractEventLoop) -> None:
        time.sleep(max(self._last_commit + _COMMIT_EVERY - time.perf_counter(), 0))
        self._last_commit = time.perf_counter()
        self._commit_asked = False  # Before the queue is emptied, so that no append is left behind in it.
        left = len(self._waiting)
        while left:
            group: list[_Append] = []
            rows = 0
            while left and rows < _ROWS_IN_A_GROUP:
                group.append(self._waiting.popleft())
                rows, left = rows + len(group[-1].rows), left - 1
            # One table's bad append must not fail the others', so after an error each is tried alone.
            errors = [self._insert([each]) for each in group] if self._insert(group) else [None] * len(group)
            loop.call_soon_threadsafe(_report, group, errors)

    def _insert(self, group: list[_Append]) -> str | None:
        """Returns what went wrong. One statement, since the thread waits for the interpreter after each."""
        if self._trouble:
            return self._trouble
        rows = [row for append in group for row in append.rows]
        try:
            if len(rows) <= _ROWS_IN_A_STATEMENT:
                statement = "INSERT INTO entries VALUES " + ", ".join(["(?, ?, ?, ?)"] * len(rows))
                self._database.execute(statement, [value for row in rows for value in row])
            else:
                with self._database:
                    self._database.execute("BEGIN")
                    self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)
        except sqlite3.Error as error:
            return str(error)
        self._unflushed = True
        return None


def _report(group: list[_Append], errors: Sequence[str | None]) -> None:
    for append, error in zip(group, errors, strict=True):
        if append.done.cancelled():
            continue
        if error:
            append.done.set_exception(StoreError(error))
        else:
            append.done.set_result(None)
