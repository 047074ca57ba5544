"""The data folder's files: opens and locks them, flushes them, and makes them again if they are removed."""

import errno
import logging
import os
import secrets
import sqlite3
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Lock
from typing import Final

from filelock import FileLock, Timeout

from flashdown.store import OpeningError, StoreError, disk, new_owner_key
from flashdown.store.layout import LAYOUT, RESTORE_ADVICE, SCHEMA, check_layout, check_log_has_file, log_of

_log: Final = logging.getLogger(__name__)

FILE_NAME: Final = "tables.sqlite3"
_LOCK_NAME: Final = "tables.lock"
# Moves wait while the log is copied to the file, so that is put off until a lull.
_LONG_LOG: Final = 4 * 2**20  # Bytes. A log this long is restarted when the server is idle.
_LONGEST_LOG: Final = 16 * 2**20  # A log this long is restarted however busy the server is.
# Left to itself, SQLite would copy its log to the file, and flush both, in the middle of a commit.
# A move rewrites a whole page, so a new file gets small ones.
_SETTINGS: Final = """
    PRAGMA page_size = 1024;
    PRAGMA checkpoint_fullfsync = ON;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 0;
"""
_COPY_LOG: Final = "PRAGMA wal_checkpoint(PASSIVE)"


class DataFolder:
    """`flush`, `log_is_long` and `is_in_place` may be called from any thread, and the rest from only one.

    One connection both writes and checkpoints. SQLite 3.7.0 to 3.51.2 can corrupt a file if one connection
    commits while another checkpoints: see "the WAL-reset bug" at sqlite.org/wal.html.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path / FILE_NAME
        self._flushing = Lock()  # Files are not swapped under a flush.
        self._identities: dict[Path, os.stat_result] = {}
        self._locks, self._opened = ExitStack(), ExitStack()
        try:
            self._lock()
            self._open()
        except (OSError, sqlite3.Error, OpeningError) as error:
            self.close()
            raise OpeningError(f"cannot keep tables in {path}: {_cause(error)}", _remedy(error)) from error

    def flush(self) -> None:
        """Flushes the log, which holds every commit that SQLite has not yet flushed in the file."""
        with self._flushing:
            disk.flush(self._log_bytes.fileno())

    def log_is_long(self, idle: bool) -> bool:
        return log_of(self._file).stat().st_size > _log_limit(idle)

    def restart_log(self, idle: bool) -> None:
        """Truncating a long log is slow, so a busy server writes over it instead."""
        self.database.execute(f"PRAGMA journal_size_limit = {_log_limit(idle)}").fetchall()
        self.database.execute(_COPY_LOG).fetchall()
        disk.flush(self._file_bytes.fileno())  # Before the log is written over.
        # SQLite starts the log again at the next write. That write is made here, and not in a move.
        self.database.execute(f"PRAGMA user_version = {LAYOUT}")

    def empty_log(self) -> None:
        """Writes the whole log into the file. After a failed flush, the next one may pass with a gap left."""
        if self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
            raise StoreError("another program is reading them")

    def is_in_place(self) -> bool:
        return all(map(self._is_ours, [*self._identities]))

    def store_again(self) -> None:
        """Makes the files again from those that are open, which can be read even once they are deleted."""
        with self._flushing:
            if not self._is_ours(self.path / _LOCK_NAME):
                self._check_not_replaced()
                self._lock()
            self._check_not_replaced()
            with disk.atomic_write(self._file) as draft:
                self._copy_to(draft)
                self._remove_log()
            self._identities[self._file] = self._file.stat()  # It is ours even if opening it fails.
            self._open()

    def rescue(self) -> Path:
        """Copies the tables to a file of their own, for when they cannot be put back in place."""
        with suppress(OSError, sqlite3.Error):
            return self._rescue_in(self.path)
        return self._rescue_in(Path(tempfile.gettempdir()))

    def _rescue_in(self, folder: Path) -> Path:
        file = folder / f"flashdown-rescued-{secrets.token_hex(4)}.backup"
        with disk.atomic_write(file) as draft:
            self._copy_to(draft)
        return file

    def _copy_to(self, file: Path) -> None:
        with closing(sqlite3.connect(file)) as copy:
            self.database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()

    def _remove_log(self) -> None:
        self.database.execute(_COPY_LOG).fetchall()  # Our file may still exist, here or where it was moved.
        for ending in ("wal", "shm"):
            (self.path / f"{FILE_NAME}-{ending}").unlink(missing_ok=True)

    def close(self) -> None:
        self._opened.close()
        self._locks.close()

    def _is_ours(self, file: Path) -> bool:
        try:
            return os.path.samestat(file.stat(), self._identities[file])
        except (FileNotFoundError, NotADirectoryError):
            return False

    def _check_not_replaced(self) -> None:
        if self._file.exists() and not self._is_ours(self._file):
            if self._is_ours(log_of(self._file)):  # The next start would apply it to that file, and spoil it.
                self._remove_log()
            raise StoreError(f"another {FILE_NAME} is there now, which may be an older one. Move it away")

    def _lock(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)  # The records hold everyone's hands.
        file = self.path / _LOCK_NAME
        lock = FileLock(file, timeout=0, mode=0o600, thread_local=False, preserve_lock_file=True)
        try:
            self._locks.enter_context(lock)
            # Up to 0.2.0, a server held this file with SQLite's lock, which filelock cannot see.
            if (older := self.path / "server.lock").exists():
                with closing(sqlite3.connect(older, timeout=0)) as probe:
                    probe.execute("PRAGMA user_version")
        except (Timeout, sqlite3.OperationalError):
            raise OpeningError("another Flashdown server is using it", "Stop that one") from None
        self._identities[file] = file.stat()

    def _open(self) -> None:
        """What was open before is let go only once this has worked."""
        check_log_has_file(self._file)
        if self._file.exists() and not self._file.stat().st_size:
            _log.warning("%s is empty. If it held tables, use `flashdown restore` on a backup", self._file)
        with ExitStack() as opened:
            # Closed last, since closing any handle on a file drops all of this process's locks on it.
            file_bytes = opened.enter_context(_create_if_missing(self._file).open("r+b", buffering=0))
            database = opened.enter_context(closing(self._connect()))
            check_layout(database, FILE_NAME)
            database.executescript(_SETTINGS + SCHEMA)
            database.execute("INSERT OR IGNORE INTO owner VALUES (1, ?)", (new_owner_key(),))
            log_bytes = opened.enter_context(log_of(self._file).open("r+b", buffering=0))
            for each in (file_bytes, log_bytes):
                disk.flush(each.fileno())
            for folder in (self.path, self.path.parent):
                disk.flush_folder(folder)
            self._identities |= {file: file.stat() for file in (self._file, log_of(self._file))}
            self.database, self._file_bytes, self._log_bytes = database, file_bytes, log_bytes
            earlier, self._opened = self._opened, opened.pop_all()
        earlier.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._file, check_same_thread=False, isolation_level=None)


def _log_limit(idle: bool) -> int:
    return _LONG_LOG if idle else _LONGEST_LOG


def _create_if_missing(file: Path) -> Path:
    if not file.exists():
        file.touch(mode=0o600)
    return file


def _cause(error: Exception) -> str:
    if isinstance(error, sqlite3.Error):
        return f"{FILE_NAME}: {error}"
    return getattr(error, "strerror", None) or str(error)


def _remedy(error: Exception) -> str | None:
    if isinstance(error, OpeningError):
        return error.remedy
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return RESTORE_ADVICE
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) == errno.ENOSPC:
        return "The disk may be full: free some space"
    return None
