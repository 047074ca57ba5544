"""A backup is one SQLite file with the server's own layout, whichever database it came from."""

import asyncio
import sqlite3
from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager, aclosing, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal, get_args

from flashdown.store import DamagedError, Part, Snapshot, Store, TakenError, disk, in_order
from flashdown.store.file_snapshot import FileSnapshot
from flashdown.store.layout import SCHEMA

_ENTRIES_AT_ONCE: Final = 2000  # Small tables share a commit.

KeyOutcome = Literal["same", "restored", "not_restored"]


@dataclass
class Restored:
    """What a restore did with the owner's key, and with each table, by code."""

    owner_key: KeyOutcome
    added: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)


async def write_backup(file: Path, source: AbstractAsyncContextManager[Snapshot]) -> int:
    """Returns how many tables it holds. If anything fails, no file is left."""
    with disk.atomic_write(file) as draft, closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
        async with source as snapshot:
            if snapshot.owner_key:
                database.execute("INSERT INTO owner VALUES (1, ?)", (snapshot.owner_key,))
            for part in get_args(Part):
                async with aclosing(snapshot.rows(part)) as rows:
                    async for row in rows:
                        database.execute(f"INSERT INTO {part} VALUES (?, ?, ?, ?)", row)
        database.commit()
        return int(database.execute("SELECT count(DISTINCT code) FROM entries").fetchall()[0][0])


async def restore(backup: FileSnapshot, store: Store) -> Restored:
    """The key goes in first, and each table whole or not at all, so an unfinished restore can be rerun."""
    restored = Restored(await _restore_key(backup.owner_key, store))
    batch: dict[str, list[bytes]] = {}
    for code in backup.codes():
        try:
            entries = in_order(backup.record_of(code))
        except DamagedError:
            restored.damaged.append(code)
            continue
        if not await _is_free(code, store):
            restored.present.append(code)
        elif archive := backup.archive_of(code):
            await _add({code: store.make(code, entries, archive)}, restored)
        else:
            batch[code] = entries
        if sum(map(len, batch.values())) >= _ENTRIES_AT_ONCE:
            await _add_batch(batch, store, restored)
    await _add_batch(batch, store, restored)
    return restored


async def _restore_key(key: str | None, store: Store) -> KeyOutcome:
    """Hosts' links derive from the key, so a store that has kept tables of its own keeps its own."""
    own = await store.owner_key()
    if key is None or key == own:
        return "same"
    if await anext(store.kept(), None):
        return "not_restored"
    return "restored" if await store.replace_owner_key(own, key) else "not_restored"


async def _add_batch(batch: dict[str, list[bytes]], store: Store, restored: Restored) -> None:
    await _add({code: store.append(code, 0, entries) for code, entries in batch.items()}, restored)
    batch.clear()


async def _add(writes: dict[str, Awaitable[None]], restored: Restored) -> None:
    """These writes never overwrite, so a table that a running server makes meanwhile is safe too."""
    errors = await asyncio.gather(*writes.values(), return_exceptions=True)
    for code, error in zip(writes, errors, strict=True):
        if error and not isinstance(error, TakenError):
            raise error
        (restored.present if error else restored.added).append(code)


async def _is_free(code: str, store: Store) -> bool:
    try:
        return not await store.read(code)
    except DamagedError:
        return False
