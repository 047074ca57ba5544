"""The store in one SQLite file, worked by one thread so that the event loop never waits for the disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final, TypeVar

from flashdown.store import StoreError

_T = TypeVar("_T")

FILE_NAME: Final = "tables.sqlite3"
_SCHEMA: Final = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS entries (
        code TEXT NOT NULL,
        number INTEGER NOT NULL,
        written INTEGER NOT NULL,  -- Unix time
        data BLOB NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    PRAGMA user_version = 1;  -- A write, so that a read-only file is found out now and not in a game.
"""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The records hold everyone's hands.
            if not (folder / FILE_NAME).exists():
                (folder / FILE_NAME).touch(mode=0o600)
            self._database = sqlite3.connect(folder / FILE_NAME, check_same_thread=False)
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else f"{FILE_NAME}: {error}"
            raise StoreError(f"cannot keep tables in {folder}: {cause}") from error
        self._thread = ThreadPoolExecutor(1, "store")

    async def append(self, code: str, first: int, entries: Sequence[bytes]) -> None:
        rows = [(code, number, int(time.time()), data) for number, data in enumerate(entries, first)]

        def insert() -> None:
            with self._database:
                self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)

        await self._run(insert)

    async def read(self, code: str) -> list[bytes]:
        query = "SELECT data FROM entries WHERE code = ? ORDER BY number"
        return await self._run(lambda: [data for (data,) in self._database.execute(query, (code,))])

    async def close(self) -> None:
        await self._run(self._database.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error
