import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from flashdown.store import StoreError
from flashdown.store.folder import FILE_NAME
from flashdown.store.layout import KEPT_CODES
from flashdown.store.sqlite import SqliteStore
from tests.records.helpers import STORED
from tests.store.helpers import contents, unused_for


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path)
    yield store
    await store.close()


async def test_a_newer_layout_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 3")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="has layout 3, and this Flashdown reads up to 2"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_a_file_of_layout_1_opens_whole_and_gets_one_key_for_good(tmp_path):
    with closing(sqlite3.connect(shutil.copyfile(STORED / "tables-2.sqlite3", tmp_path / FILE_NAME))) as old:
        assert old.execute("PRAGMA user_version").fetchall() == [(1,)]
        entries = [data for (data,) in old.execute("SELECT data FROM entries ORDER BY number")]
    keys = set()
    for _ in range(2):
        store = SqliteStore(tmp_path)
        assert [each async for each in store.kept()] == [("CDFHJ", entries)]
        assert await store.read_archive("CDFHJ") == {}
        keys.add(await store.owner_key())
        await store.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as new:
        assert (new.execute("PRAGMA user_version").fetchall(), len(keys)) == ([(2,)], 1)
        assert "INDEX kept" in new.execute(f"EXPLAIN QUERY PLAN {KEPT_CODES}").fetchall()[0][-1]


async def test_the_connection_that_writes_is_the_one_that_checkpoints(tmp_path, wait, monkeypatch):
    """Two connections can corrupt the file in SQLite 3.7.0 to 3.51.2."""
    connect, statements = sqlite3.connect, []

    def traced(*arguments, **settings):
        connection = connect(*arguments, **settings)
        connection.set_trace_callback(lambda text: statements.append((connection, text[:30])))
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    store = SqliteStore(tmp_path)
    await store.append("A", 0, [bytes(5 * 2**20)])
    await wait(4)
    await store.close()
    writers, checkpointers = (
        {by for by, text in statements if word in text} for word in ("INSERT", "wal_check")
    )
    assert (checkpointers, len(writers)) == (writers, 1)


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


async def test_a_running_server_of_0_2_0_keeps_a_new_one_out(tmp_path):
    older = sqlite3.connect(tmp_path / "server.lock", isolation_level=None)
    older.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    with pytest.raises(StoreError, match="another Flashdown server is using"):
        SqliteStore(tmp_path)
    assert not (tmp_path / FILE_NAME).exists()
    older.close()
    await SqliteStore(tmp_path).close()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.write_bytes(bytes(file.stat().st_size)),
        lambda file: file.write_bytes(b""),
        lambda file: file.unlink(),
    ],
    ids=["zeroed", "emptied", "deleted"],
)
async def test_a_spoilt_file_beside_its_log_is_refused_and_left_alone(tmp_path, spoil):
    for code in "AB":
        store = SqliteStore(tmp_path / "data")
        await store.append(code, 0, [b"first"])
        killed = shutil.copytree(tmp_path / "data", tmp_path / code)
        await store.close()
    spoil(killed / FILE_NAME)
    before = contents(killed)
    with pytest.raises(StoreError, match=f"{FILE_NAME} is damaged or missing"):
        SqliteStore(killed)
    assert contents(killed) == before


async def test_ages_add_up_over_restarts(tmp_path):
    for run in range(3):
        store = SqliteStore(tmp_path)
        if not run:
            await store.append("A", 0, [b"first"])
        assert await unused_for(store, 200) == (["A"] if run == 2 else [])
        await store.pass_time(100)
        await store.close()
