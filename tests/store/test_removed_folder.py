import shutil

import pytest

from flashdown.store import StoreError
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from tests.store.helpers import read_from

REMOVALS = {
    "deleted": shutil.rmtree,
    "moved": lambda data: data.rename(data.with_name("bin")),
    "file": lambda data: (data / FILE_NAME).unlink(),
    "log": lambda data: (data / f"{FILE_NAME}-wal").unlink(),
    "lock": lambda data: (data / "server.lock").unlink(),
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
    await first.close()
    assert (data / f"{FILE_NAME}-wal").exists()
    await second.close()
    assert await read_from(data, "B") == [b"theirs"]
