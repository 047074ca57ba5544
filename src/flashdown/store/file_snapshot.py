"""Reads a SQLite file of tables, a server's own or a backup, and writes nothing in it or beside it."""

import shutil
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from flashdown.store import OpeningError, Part, Record, Row
from flashdown.store.layout import KEPT_CODES, RECORD, check_layout, check_log_has_file, log_of


class FileSnapshot:
    """Every method raises OpeningError if the file cannot be read."""

    def __init__(self, database: sqlite3.Connection, file: Path) -> None:
        self._database = database
        self._file = file
        database.execute("BEGIN")
        self._has_archive = check_layout(database, file.name) > 1
        if not database.execute("PRAGMA table_info(entries)").fetchall():
            raise OpeningError(f"{file.name} is not a file of Flashdown's tables")
        keys = database.execute("SELECT key FROM owner").fetchall() if self._has_archive else []
        self.owner_key: str | None = keys[0][0] if keys else None

    def check_integrity(self) -> None:
        """It reads the whole file."""
        # SQLite would fill a last page that was cut short with zeros.
        cut_short = self._file.stat().st_size % next(self._select("PRAGMA page_size"))[0]
        if cut_short or [*self._select("PRAGMA quick_check(1)")] != [("ok",)]:
            raise OpeningError(f"{self._file.name} is damaged")

    async def rows(self, part: Part) -> AsyncGenerator[Row]:
        if part == "entries" or self._has_archive:
            query = f"SELECT code, number, written, CAST(data AS BLOB) FROM {part} ORDER BY code, number"
            for row in self._select(query):
                yield Row(*row)

    async def kept(self) -> AsyncIterator[Record]:
        for (code,) in self._select(KEPT_CODES):
            yield Record(code, [data for _, data in self.record_of(code)])

    def codes(self) -> list[str]:
        return [code for (code,) in self._select("SELECT DISTINCT code FROM entries ORDER BY code")]

    def record_of(self, code: str) -> list[tuple[int, bytes]]:
        return [*self._select(RECORD, code)]

    def archive_of(self, code: str) -> dict[int, bytes]:
        query = "SELECT number, CAST(data AS BLOB) FROM archive WHERE code = ?"
        return dict(self._select(query, code)) if self._has_archive else {}

    def _select(self, query: str, *values: object) -> Iterator[Any]:
        with _as_opening_error(self._file):
            rows = self._database.execute(query, values)
            while row := rows.fetchone():
                yield row


@asynccontextmanager
async def snapshot(file: Path, verify: bool = True) -> AsyncIterator[FileSnapshot]:
    """`verify` is whether to look for damage first. Raises OpeningError, at the end too."""
    with _read_only_uri(file) as uri:
        with _as_opening_error(file):
            database = sqlite3.connect(uri, uri=True, isolation_level=None)
        with closing(database):
            with _as_opening_error(file):
                opened = FileSnapshot(database, file)
                if verify:
                    opened.check_integrity()
            yield opened


@contextmanager
def _read_only_uri(file: Path) -> Iterator[str]:
    """With `mode=ro` alone, SQLite would make a log and its index beside the file, or fail if it cannot."""
    file = file.resolve()  # The log is beside the file itself, and not beside a link to it.
    log, index = log_of(file), file.with_name(f"{file.name}-shm")
    with _as_opening_error(file):
        check_log_has_file(file)
        changed_at = file.stat().st_mtime_ns
    if log.exists() and index.exists():  # A server is running, or was killed.
        yield f"{_uri(file)}?mode=ro&readonly_shm=1"
    elif log.exists() and log.stat().st_size:  # The log cannot be read without making an index.
        with TemporaryDirectory() as folder:
            with _as_opening_error(file):
                for each in (file, log):
                    shutil.copyfile(each, Path(folder, each.name))
            yield f"{_uri(Path(folder, file.name))}?mode=ro"
    else:
        yield f"{_uri(file)}?immutable=1"  # It takes no lock, so a server could start meanwhile.
        with _as_opening_error(file):
            if file.stat().st_mtime_ns != changed_at:
                raise OpeningError(f"{file.name} changed while it was read. Try again")


def _uri(file: Path) -> str:
    """SQLite refuses what `as_uri` makes of a Windows share."""
    path = file.absolute().as_posix()
    return f"file://{'' if path.startswith('/') else '/'}{quote(path, errors='surrogateescape')}"


@contextmanager
def _as_opening_error(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise OpeningError(f"{file.name}: {getattr(error, 'strerror', error)}") from error
