import re
import shutil
import sqlite3
import tempfile
from pathlib import Path

import pytest

from flashdown.store import StoreError
from flashdown.store.file_snapshot import snapshot
from flashdown.store.folder import FILE_NAME, DataFolder
from flashdown.store.sqlite import SqliteStore
from tests.store.helpers import read_from

REMOVALS = {
    "deleted": shutil.rmtree,
    "moved": lambda data: data.rename(data.with_name("bin")),
    "file": lambda data: (data / FILE_NAME).unlink(),
    "log": lambda data: (data / f"{FILE_NAME}-wal").unlink(),
    "lock": lambda data: (data / "tables.lock").unlink(),
}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def store(data, wait):
    store = SqliteStore(data)
    await store.append("A", 0, [b"before"])
    yield store
    await store.close()


@pytest.mark.parametrize("removal", REMOVALS)
async def test_every_table_is_stored_again(store, data, wait, tmp_path, caplog, removal):
    REMOVALS[removal](data)
    await store.append("A", 1, [b"meanwhile"])
    await wait(0.5)
    await store.append("A", 2, [b"after"])
    assert caplog.text.count("every table was stored again") == 1
    assert {path.stat().st_mode & 0o077 for path in [data, *data.iterdir()]} == {0}
    with pytest.raises(StoreError, match="another Flashdown server"):
        SqliteStore(data)
    killed = shutil.copytree(data, tmp_path / "killed")
    assert await read_from(killed, "A") == [b"before", b"meanwhile", b"after"]


async def test_a_stop_notices_too(data, wait):
    store = SqliteStore(data)
    await store.append("A", 0, [b"kept"])
    shutil.rmtree(data)
    await store.close()
    assert await read_from(data, "A") == [b"kept"]


@pytest.mark.parametrize("in_the_way", ["data", f"data/{FILE_NAME}"])
async def test_it_stalls_while_something_else_is_in_the_way(store, data, wait, tmp_path, in_the_way):
    shutil.rmtree(data)
    (other := tmp_path / in_the_way).parent.mkdir(exist_ok=True)
    other.write_text("not ours")
    await wait(0.5)
    for refused in (store.append("A", 1, [b"refused"]), store.probe()):
        with pytest.raises(StoreError, match="are not safe"):
            await refused
    assert other.read_text() == "not ours"
    other.unlink()
    await wait(0.5)
    await store.append("A", 1, [b"after"])
    assert await read_from(shutil.copytree(data, tmp_path / "killed"), "A") == [b"before", b"after"]


async def test_a_second_server_in_the_new_folder_is_left_alone(data, wait):
    first = SqliteStore(data)
    shutil.rmtree(data)
    second = SqliteStore(data)
    await second.append("B", 0, [b"theirs"])
    with pytest.raises(StoreError, match="Every table was copied"):
        await first.close()
    assert (data / f"{FILE_NAME}-wal").exists()
    await second.close()
    assert await read_from(data, "B") == [b"theirs"]


async def test_our_log_is_not_left_beside_a_file_that_was_moved_in(data, wait, tmp_path):
    other = SqliteStore(tmp_path / "other")
    await other.append("B", 0, [b"theirs"])
    await other.close()
    store = SqliteStore(data)
    await store.append("A", 0, [b"ours"])
    (tmp_path / "other" / FILE_NAME).replace(data / FILE_NAME)
    await wait(0.5)
    killed = shutil.copytree(data, tmp_path / "killed")
    assert [await read_from(killed, code) for code in "AB"] == [[], [b"theirs"]]
    with pytest.raises(StoreError, match=f"another {FILE_NAME} is there"):
        await store.close()


async def test_a_stop_rescues_tables_that_cannot_be_put_back(data, wait, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    store = SqliteStore(data)
    await store.append("A", 0, [b"kept"])
    shutil.rmtree(data)
    data.write_text("in the way")
    with pytest.raises(StoreError) as raised:
        await store.close()
    async with snapshot(Path(re.search("copied to (.+)\\. To go on", str(raised.value))[1])) as rescued:
        assert [(row.code, row.data) async for row in rescued.rows("entries")] == [("A", b"kept")]


async def test_a_failure_to_open_the_new_file_is_tried_again(store, data, wait, monkeypatch):
    def full(_):
        raise sqlite3.OperationalError("database or disk is full")

    shutil.rmtree(data)
    with monkeypatch.context() as broken:
        broken.setattr(DataFolder, "_connect", full)
        await wait(0.25)
    await wait(0.25)
    await store.append("A", 1, [b"after"])
    assert await store.read("A") == [b"before", b"after"]


async def test_an_emptied_file_gets_a_warning(data, caplog):
    await read_from(data, "A")
    assert caplog.text == ""
    (data / FILE_NAME).write_bytes(b"")
    await read_from(data, "A")
    assert "is empty. If it held tables" in caplog.text
