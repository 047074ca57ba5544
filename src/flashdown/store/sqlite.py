"""The store in one SQLite file, worked by one thread so that the event loop never waits for the disk."""

import asyncio
import errno
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

from flashdown.store import DamagedError, OpeningError, StoreError, TakenError, in_order

_T = TypeVar("_T")

FILE_NAME: Final = "tables.sqlite3"
_LOCK_NAME: Final = "server.lock"
_LAYOUT: Final = 1
_SCHEMA: Final = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS entries (
        code TEXT NOT NULL,
        number INTEGER NOT NULL,
        written INTEGER NOT NULL,  -- Unix time
        data BLOB NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB);
    PRAGMA user_version = {_LAYOUT};  -- A write, so that a read-only file is found out now and not in a game.
"""
# Steps from one code to the next through the index, and so reads no table's earlier entries.
_LAST_WRITES: Final = """
    WITH RECURSIVE codes(code) AS (
        SELECT min(code) FROM entries WHERE code > ?
        UNION ALL SELECT (SELECT min(code) FROM entries WHERE code > codes.code) FROM codes
        WHERE code IS NOT NULL LIMIT 200
    )
    SELECT code, (SELECT written FROM entries WHERE code = codes.code ORDER BY number DESC LIMIT 1)
    FROM codes WHERE code IS NOT NULL
"""
_COMMIT_EVERY: Final = 0.012  # Seconds, at the most often. Appends that come meanwhile share a commit.
_ROWS_IN_A_GROUP: Final = 200
_PROBE_BYTES: Final = 256 * 1024


class _Append(NamedTuple):
    rows: list[tuple[str, int, int, bytes]]
    done: asyncio.Future[None]


class SqliteStore:
    shared = False

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The records hold everyone's hands.
            for file in (folder / _LOCK_NAME, folder / FILE_NAME):
                if not file.exists():
                    file.touch(mode=0o600)
            self._lock = _lock(folder)
            self._database = sqlite3.connect(
                folder / FILE_NAME, check_same_thread=False, isolation_level=None
            )
            if (layout := self._database.execute("PRAGMA user_version").fetchone()[0]) > _LAYOUT:
                self._database.close()
                self._lock.close()
                newer = f"{FILE_NAME} has layout {layout}, and this Flashdown reads up to {_LAYOUT}"
                raise OpeningError(f"cannot keep tables in {folder}: {newer}", "Upgrade Flashdown")
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else f"{FILE_NAME}: {error}"
            raise OpeningError(f"cannot keep tables in {folder}: {cause}", _remedy(error)) from error
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: deque[_Append] = deque()
        self._commit_asked = False
        self._last_commit = 0.0
        self._epochs: dict[str, int] = {}  # The folder's lock keeps other servers out, so memory will do.

    async def take(self, code: str) -> int:
        """Its one thread does things in order, so a later read still sees every earlier append."""
        query = "SELECT 1 FROM entries WHERE code = ? LIMIT 1"
        if await self._run(lambda: self._database.execute(query, (code,)).fetchone()):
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
            self._thread.submit(self._commit, loop)
        return append.done

    async def read(self, code: str) -> list[bytes]:
        query = "SELECT number, CAST(data AS BLOB) FROM entries WHERE code = ? ORDER BY number"
        return in_order(await self._run(lambda: self._database.execute(query, (code,)).fetchall()))

    async def probe(self) -> None:
        def write() -> None:
            self._database.execute("INSERT OR REPLACE INTO probe VALUES (1, randomblob(?))", (_PROBE_BYTES,))
            self._database.execute("DELETE FROM probe")

        await self._run(write)

    async def untouched_since(self, time: int) -> AsyncIterator[str]:
        after = ""

        def next_few() -> list[tuple[str, int]]:  # A few at a time, so that moves are stored in between.
            return self._database.execute(_LAST_WRITES, (after,)).fetchall()

        while tables := await self._run(next_few):
            for code, written in tables:
                if written < time:
                    yield code
            after = tables[-1][0]

    async def delete(self, code: str, before: int) -> bool:
        statement = (
            "DELETE FROM entries WHERE code = ?1 AND (SELECT max(written) FROM entries WHERE code = ?1) < ?2"
        )
        if deleted := await self._run(lambda: self._database.execute(statement, (code, before)).rowcount > 0):
            self._epochs.pop(code, None)
        return deleted

    async def close(self) -> None:
        await self._run(self._database.close)
        self._thread.shutdown()
        self._lock.close()

    async def _run(self, work: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            damaged = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT
            raise (DamagedError if damaged else StoreError)(str(error)) from error

    # On the store's thread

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

    def _insert(self, group: list[_Append]) -> sqlite3.Error | None:
        """One statement, since the thread has to wait its turn at the interpreter after each."""
        rows = [row for append in group for row in append.rows]
        statement = "INSERT INTO entries VALUES " + ", ".join(["(?, ?, ?, ?)"] * len(rows))
        try:
            self._database.execute(statement, [value for row in rows for value in row])
        except sqlite3.Error as error:
            return error
        return None


def _report(group: list[_Append], errors: Sequence[sqlite3.Error | None]) -> None:
    for append, error in zip(group, errors, strict=True):
        if append.done.cancelled():
            continue
        if error:
            append.done.set_exception(StoreError(str(error)))
        else:
            append.done.set_result(None)


def _remedy(error: OSError | sqlite3.Error) -> str | None:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return "Put a backup in that file's place, move it away to start with no tables"
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) == errno.ENOSPC:
        return "The disk may be full: free some space"
    return None


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's own file lock works on every system, and ends with the process however that ends."""
    lock = sqlite3.connect(folder / _LOCK_NAME, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise OpeningError(f"another Flashdown server is using {folder}", "Use that one, stop it") from None
    return lock
