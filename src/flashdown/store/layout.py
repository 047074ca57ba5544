"""What a SQLite file of tables holds, be it a server's own or a backup."""

import sqlite3
from pathlib import Path
from typing import Final

from flashdown.store import KEPT_MARK, OpeningError

LAYOUT: Final = 2
_IS_KEPT_MARK: Final = f"substr(data, 1, {len(KEPT_MARK)}) = x'{KEPT_MARK.hex()}'"
KEPT_CODES: Final = f"SELECT DISTINCT code FROM entries WHERE {_IS_KEPT_MARK} ORDER BY code"
RECORD: Final = "SELECT number, CAST(data AS BLOB) FROM entries WHERE code = ? ORDER BY number"
# It adds whatever is missing, in one transaction, and so is also the migration from layout 1.
SCHEMA: Final = f"""
    BEGIN;
    CREATE TABLE IF NOT EXISTS entries (
        code TEXT NOT NULL,
        number INTEGER NOT NULL,
        written INTEGER NOT NULL,  -- Unix time
        data BLOB NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB);
    CREATE TABLE IF NOT EXISTS clock AS SELECT 0 AS ran;
    CREATE TABLE IF NOT EXISTS idle (
        code TEXT PRIMARY KEY,
        mark TEXT NOT NULL,  -- Changes whenever the table is used
        since INTEGER NOT NULL  -- How many seconds the server had run for when that mark was first seen
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS archive (
        code TEXT NOT NULL,
        number INTEGER NOT NULL,
        written INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (code, number)
    );
    CREATE TABLE IF NOT EXISTS owner (id INTEGER PRIMARY KEY CHECK (id = 1), key TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS kept ON entries (code) WHERE {_IS_KEPT_MARK};
    PRAGMA user_version = {LAYOUT};  -- A write, so that a read-only file is found out now and not in a game.
    COMMIT;
"""
RESTORE_ADVICE: Final = "Move the folder away and bring back a backup with `flashdown restore FILE`"
_HEADER: Final = b"SQLite format 3\0"


def log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def check_log_has_file(file: Path) -> None:
    """Refuses a log whose file is zeroed or missing. SQLite would see nothing wrong, or delete the log."""
    log = log_of(file)
    if not log.exists() or not log.stat().st_size:
        return
    if file.exists():
        with file.open("rb") as opened:
            if opened.read(len(_HEADER)) == _HEADER:
                return
    cause = f"{file.name} is damaged or missing, and {log.name} is only a part of it"
    raise OpeningError(cause, RESTORE_ADVICE)


def check_layout(database: sqlite3.Connection, name: str) -> int:
    layout: int = database.execute("PRAGMA user_version").fetchone()[0]
    if layout > LAYOUT:
        newer = f"{name} has layout {layout}, and this Flashdown reads up to {LAYOUT}"
        raise OpeningError(newer, "Upgrade Flashdown")
    return layout
