import asyncio
import errno
import os
import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from flashdown.store import StoreError, disk, folder
from flashdown.store.sqlite import SqliteStore
from tests.store.helpers import read_from


class Drive:
    """Holds each file as it was at its last flush, and only the names that were flushed."""

    def __init__(self, folder):
        self.folder, self.names, self.files = folder, {}, {}

    def flush(self, descriptor):
        found = os.fstat(descriptor)
        if os.path.samestat(found, self.folder.stat()):
            self.names = {file.name: file.stat().st_ino for file in self.folder.iterdir()}
        elif not os.path.samestat(found, self.folder.parent.stat()):
            self.files[found.st_ino] = os.pread(descriptor, found.st_size, 0)

    def after_a_cut(self, place):
        place.mkdir()
        for name, number in self.names.items():
            (place / name).write_bytes(self.files.get(number, b""))
        return place


@pytest.fixture
def drive(tmp_path, monkeypatch):
    drive = Drive(tmp_path / "data")
    monkeypatch.setattr(disk, "flush", drive.flush)
    return drive


@pytest.fixture
async def store(drive, wait):
    store = SqliteStore(drive.folder)
    yield store
    await store.close()


@pytest.mark.parametrize("longest_log", [2**30, 1], ids=["one log", "the log starts again"])
async def test_a_power_cut_takes_only_the_last_half_second(
    store, drive, wait, tmp_path, monkeypatch, longest_log
):
    """The other half of the second is the disk's."""
    monkeypatch.setattr(folder, "_LONGEST_LOG", longest_log)
    moves, lost = [], []
    for tenth in range(45):
        moves.append(b"move %d" % tenth)
        await store.append("A", tenth, moves[-1:])
        await wait(0.1)
        kept = await read_from(drive.after_a_cut(tmp_path / str(tenth)), "A")
        assert kept == moves[: len(kept)]
        lost.append(len(moves) - len(kept))
    assert 0 < max(lost) <= 5


async def test_moves_are_stored_while_a_flush_hangs(tmp_path, monkeypatch):
    store, began, go = SqliteStore(tmp_path), threading.Event(), threading.Event()
    monkeypatch.setattr(disk, "flush", lambda _: (began.set(), go.wait()))
    try:
        await store.append("A", 0, [b"first"])
        assert await asyncio.to_thread(began.wait, 30)
        await asyncio.wait_for(store.append("A", 1, [b"second"]), 30)
        assert await store.read("A") == [b"first", b"second"]
    finally:
        go.set()
        await store.close()


async def test_an_idle_server_lets_the_disk_sleep(store, wait, monkeypatch):
    await store.append("A", 0, [b"first"])
    monkeypatch.setattr(disk, "flush", flush := Mock())
    await wait(10)
    assert flush.call_count == 1


async def test_nothing_is_stored_while_flushes_fail(store, drive, wait, monkeypatch):
    await store.append("A", 0, [b"first"])
    with monkeypatch.context() as failing:
        failing.setattr(disk, "flush", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        await wait(1)
        for refused in (store.append("A", 1, [b"second"]), store.probe()):
            with pytest.raises(StoreError, match="Input/output error"):
                await refused
    await wait(1)
    # A flush that fails can leave a gap in the log, which the next one would not fill.
    assert (drive.folder / f"{folder.FILE_NAME}-wal").stat().st_size == 0
    await store.append("A", 1, [b"second"])


async def test_a_long_log_is_kept_through_play_and_trimmed_in_a_lull(store, drive, wait):
    log = drive.folder / f"{folder.FILE_NAME}-wal"
    await store.append("A", 0, [bytes(6 * 2**20)])
    await wait(2)
    assert log.stat().st_size > 6 * 2**20
    await wait(2)
    assert log.stat().st_size <= 4 * 2**20


async def test_the_log_stays_bounded_with_no_lull(store, drive, wait, monkeypatch):
    monkeypatch.setattr(folder, "_LONGEST_LOG", 500_000)
    for number in range(12):
        await store.append("A", number, [bytes(200_000)])
        await wait(2)
    assert (drive.folder / f"{folder.FILE_NAME}-wal").stat().st_size == 500_000


@pytest.mark.parametrize(("failure", "plain_flushes"), [(None, 0), (OSError(errno.ENOTSUP, "no"), 1)])
def test_macos_gets_its_full_flush_where_the_file_system_has_one(monkeypatch, failure, plain_flushes):
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=Mock(side_effect=failure))
    with monkeypatch.context() as macos:
        macos.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
        macos.setitem(sys.modules, "fcntl", fcntl)
        macos.setattr(disk, "os", system := Mock())
        disk.flush(7)
    fcntl.fcntl.assert_called_once_with(7, 51)
    assert system.fsync.call_count == plain_flushes
