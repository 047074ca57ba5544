import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from flashdown.store import DamagedError, StoreError
from flashdown.store.sqlite import FILE_NAME, SqliteStore


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path)
    yield store
    await store.close()


async def test_each_table_has_its_own_entries_in_order(store):
    entries = [bytes([number, 0, 255]) for number in range(12)]
    await store.append("A", 0, entries[:5])
    await store.append("B", 0, [b"other"])
    await store.append("A", 5, entries[5:])
    assert [await store.read(code) for code in "ABC"] == [entries, [b"other"], []]


async def test_an_append_with_a_taken_number_adds_nothing(store):
    await store.append("A", 1, [b"taken"])
    with pytest.raises(StoreError):
        await store.append("A", 0, [b"free", b"clashes"])
    await store.append("A", 0, [b"first"])
    assert await store.read("A") == [b"first", b"taken"]


async def test_a_missing_entry_is_named(store):
    await store.append("A", 0, [b"first"])
    await store.append("A", 2, [b"third"])
    with pytest.raises(DamagedError, match="entry 1 is missing"):
        await store.read("A")


async def test_a_newer_layout_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 2")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="has layout 2, and this Flashdown reads up to 1"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_an_append_is_on_disk_without_a_close(store, tmp_path):
    await store.append("A", 0, [b"kept"])
    other = SqliteStore(shutil.copytree(tmp_path, tmp_path / "copy", ignore=lambda *_: ["copy"]))
    assert await other.read("A") == [b"kept"]
    await other.close()


async def test_the_folder_is_made_and_only_its_owner_can_read_the_hands(tmp_path):
    folder = tmp_path / "new folder/é?#"
    store = SqliteStore(folder)
    await store.append("A", 0, [b"a hand"])
    assert (folder / f"{FILE_NAME}-wal").exists()
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}
    await store.close()


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my notes")
    with pytest.raises(StoreError, match=f"{FILE_NAME}: file is not a database"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my notes"


async def test_a_second_store_on_one_folder_is_refused_until_the_first_closes(tmp_path):
    first = SqliteStore(tmp_path)
    with pytest.raises(StoreError, match="another Flashdown server is using"):
        SqliteStore(tmp_path)
    await first.close()
    await SqliteStore(tmp_path).close()


async def test_a_bad_append_fails_alone_among_many(tmp_path):
    store = SqliteStore(tmp_path)
    await store.append("T250", 0, [b"taken"])
    appends = [store.append(f"T{number}", 0, [b"one", b"two"]) for number in range(500)]
    results = await asyncio.gather(*appends, return_exceptions=True)
    assert [number for number, result in enumerate(results) if result] == [250]
    assert [await store.read(code) for code in ("T249", "T250")] == [[b"one", b"two"], [b"taken"]]
    await store.close()


async def test_tables_are_as_old_as_their_last_entry(tmp_path, monkeypatch):
    store, codes = SqliteStore(tmp_path), [f"T{number:03}" for number in range(450)]
    monkeypatch.setattr("time.time", lambda: 1000)
    await asyncio.gather(*(store.append(code, 0, [b"old"]) for code in codes))
    monkeypatch.setattr("time.time", lambda: 2000)
    await store.append("T200", 1, [b"new"])
    assert [code async for code in store.untouched_since(2000)] == [code for code in codes if code != "T200"]
    await store.delete("T000")
    assert [await store.read(code) for code in codes[:2]] == [[], [b"old"]]
    await store.close()
