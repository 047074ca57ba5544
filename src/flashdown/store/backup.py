"""A backup is one SQLite file with the server's own layout, whichever database it came from."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Final
from urllib.parse import quote

from flashdown.store import DamagedError, OpeningError, Row, Store, TakenError, disk, in_order
from flashdown.store.layout import SCHEMA, check_beside_log, check_layout

_ROWS: Final = "SELECT code, number, written, CAST(data AS BLOB) FROM entries ORDER BY code, number"
_ENTRIES_AT_ONCE: Final = 2000  # Small tables share a commit.


@dataclass
class Restored:
    """The backup's codes, by what became of them."""

    added: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)


@contextmanager
def reading(file: Path) -> Iterator[Iterator[Row]]:
    """Every entry as of one moment, while a server may go on writing. Raises OpeningError."""
    try:
        check_beside_log(file)
        path = file.absolute().as_posix()
        # SQLite refuses what `as_uri` makes of a Windows share.
        address = f"file://{'' if path.startswith('/') else '/'}{quote(path, errors='surrogateescape')}"
        with closing(sqlite3.connect(f"{address}?mode=ro", uri=True, isolation_level=None)) as database:
            check_layout(database, file.name)
            if not database.execute("PRAGMA table_info(entries)").fetchall():
                raise OpeningError(f"{file.name} is not a file of Flashdown's tables")
            # SQLite would fill a last page that was cut short with zeros.
            cut_short = file.stat().st_size % database.execute("PRAGMA page_size").fetchall()[0][0]
            if cut_short or database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise OpeningError(f"{file.name} is damaged")
            with closing(database.execute(_ROWS)) as rows:
                yield map(Row._make, rows)
    except (OSError, sqlite3.Error) as error:
        raise OpeningError(f"{file.name}: {getattr(error, 'strerror', error)}") from error


async def snapshot(file: Path) -> AsyncGenerator[Row]:
    with reading(file) as rows:
        for row in rows:
            yield row


async def write_backup(file: Path, rows: AsyncGenerator[Row]) -> int:
    """Returns how many tables it holds. If anything fails, no file is left."""
    with disk.draft_of(file) as draft, closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
        async with aclosing(rows):
            async for row in rows:
                database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
        database.commit()
        return int(database.execute("SELECT count(DISTINCT code) FROM entries").fetchall()[0][0])


async def restore(rows: Iterator[Row], store: Store) -> Restored:
    """Each table goes in whole or not at all, so one that is cut short can be run again."""
    restored = Restored()
    batch: dict[str, list[bytes]] = {}
    for code, own in groupby(rows, lambda row: row.code):
        try:
            batch[code] = in_order([(row.number, row.data) for row in own])
        except DamagedError:
            restored.damaged.append(code)
        if sum(map(len, batch.values())) >= _ENTRIES_AT_ONCE:
            await _add_all(batch, store, restored)
            batch = {}
    await _add_all(batch, store, restored)
    return restored


async def _add_all(tables: dict[str, list[bytes]], store: Store, restored: Restored) -> None:
    free = [code for code in tables if await _is_free(code, store)]
    restored.present += sorted(tables.keys() - free)
    # An append cannot overwrite, so a table that a running server makes meanwhile is safe too.
    appends = [store.append(code, 0, tables[code]) for code in free]
    for code, error in zip(free, await asyncio.gather(*appends, return_exceptions=True), strict=True):
        if error and not isinstance(error, TakenError):
            raise error
        (restored.present if error else restored.added).append(code)


async def _is_free(code: str, store: Store) -> bool:
    try:
        return not await store.read(code)
    except DamagedError:
        return False
