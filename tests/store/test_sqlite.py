import os

import pytest

from flashdown.store import StoreError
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
    await store.append("A", 2, [b"next"])
    assert await store.read("A") == [b"taken", b"next"]


async def test_an_append_is_on_disk_without_a_close(store, tmp_path):
    await store.append("A", 0, [b"kept"])
    other = SqliteStore(tmp_path)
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
