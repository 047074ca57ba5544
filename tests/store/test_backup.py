import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.store import KEPT_MARK, OpeningError, postgres
from flashdown.store.file_snapshot import snapshot
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from tests.records.helpers import STORED, TOKENS, stored_tables
from tests.store.helpers import contents, read_from, unused_for

pytestmark = pytest.mark.slow

LAYOUTS = Path(__file__).parent / "stored"


async def flashdown(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my backup é#%41.db"


@pytest.fixture
def target(url, tmp_path):
    return ("--database", url) if url else ("--data", tmp_path / "target")


@pytest.fixture
def ask(url, tmp_path):
    """Calls one method of the target's store."""

    async def ask(method, *arguments):
        if url:
            await postgres.prepare(url)
        store = postgres.PostgresStore(url) if url else SqliteStore(tmp_path / "target")
        try:
            return await getattr(store, method)(*arguments)
        finally:
            await store.close()

    return ask


@pytest.fixture
def read(ask):
    return lambda code: ask("read", code)


async def backup_of(tables, file, first=0):
    store = SqliteStore(folder := file.with_suffix(".data"))
    for code, entries in tables.items():
        await store.append(code, first if code == "GAP" else 0, entries)
    await store.close()
    assert (await flashdown("backup", file, "--data", folder)).exit_code == 0
    return file


async def test_a_store_in_use_is_copied_to_one_private_file(store, url, tmp_path, file):
    await store.append("A", 0, [b"one", bytes([0, 255])])
    await store.append("B", 0, [b"two"])
    await store.probe()
    result = await flashdown("backup", file, *(("--database", url) if url else ("--data", tmp_path)))
    assert result.stdout.startswith("Copied 2 tables from ")
    assert ([*tmp_path.glob("my*")], file.stat().st_mode & 0o077) == ([file], 0)
    await store.append("A", 2, [b"later"])
    assert "Added 2 tables" in (await flashdown("restore", file, "--data", tmp_path / "new")).stdout
    assert await read_from(tmp_path / "new", "A") == [b"one", bytes([0, 255])]


async def test_a_backup_after_a_kill_has_what_was_only_in_the_log(tmp_path, file):
    store = SqliteStore(tmp_path / "data")
    await store.append("A", 0, [b"kept"])
    killed = shutil.copytree(tmp_path / "data", tmp_path / "killed")
    await store.close()
    assert "Copied 1 table " in (await flashdown("backup", file, "--data", killed)).stdout


async def test_a_restore_adds_tables_and_overwrites_none(file, tmp_path, target, read):
    await flashdown("restore", await backup_of({"A": [b"mine"]}, tmp_path / "first"), *target)
    long = [b"%d" % number for number in range(10_000)]
    result = await flashdown("restore", await backup_of({"A": [b"x", b"y"], "B": long}, file), *target)
    assert (result.exit_code, result.stdout.splitlines()[1]) == (0, "Already there, and not changed: A.")
    assert (await read("A"), await read("B")) == ([b"mine"], long)


async def test_the_first_releases_file_moves_to_either_database(file, tmp_path, target, read):
    result = await flashdown("restore", shutil.copy(STORED / "tables-1.sqlite3", file), *target)
    assert result.exit_code == 0
    assert {code: await read(code) for code in TOKENS} == await stored_tables(1, tmp_path)
    store = SqliteStore(tmp_path)
    assert await unused_for(store, 1) == []
    await store.close()


async def test_a_backup_has_the_owners_key_and_the_archive(store, url, tmp_path, file):
    await store.make("A", [KEPT_MARK], {1: b"one", 7: b"seven"})
    await flashdown("backup", file, *(("--database", url) if url else ("--data", tmp_path)))
    async with snapshot(file) as backup:
        assert (backup.owner_key, backup.archive_of("A")) == (
            await store.owner_key(),
            {1: b"one", 7: b"seven"},
        )


async def test_a_backup_of_layout_1_restores_and_leaves_the_key(tmp_path, target, ask):
    key = await ask("owner_key")
    assert (await flashdown("restore", LAYOUTS / "layout-1.backup", *target)).exit_code == 0
    assert await ask("read", "CDFHJ") == (await stored_tables(2, tmp_path, ["CDFHJ"]))["CDFHJ"]
    assert await ask("owner_key") == key


@pytest.mark.parametrize(
    "own", [None, b"not kept", KEPT_MARK], ids=["fresh", "played on", "with a kept table"]
)
async def test_a_backup_of_layout_2_brings_its_key_unless_hosts_hold_links_of_the_targets(target, ask, own):
    if own:
        await ask("append", "OURS", 0, [own])
    said = (await flashdown("restore", LAYOUTS / "layout-2.backup", *target)).stdout
    assert await ask("read_archive", "CDFHJ") == {1: b'{"match":1}', 2: b'{"match":2}'}
    assert (await ask("owner_key") == "0123456789abcdef" * 2) == (own != KEPT_MARK)
    assert ("keeps its own owner's link" if own == KEPT_MARK else "links are those of the backup") in said


async def test_a_server_that_starts_during_a_read_without_locks_is_noticed(tmp_path):
    await SqliteStore(tmp_path).close()
    os.utime(tmp_path / FILE_NAME, (0, 0))
    with pytest.raises(OpeningError, match="changed while it was read"):
        async with snapshot(tmp_path / FILE_NAME):
            await SqliteStore(tmp_path).close()


async def test_a_damaged_table_is_named_and_the_rest_are_restored(file, target, read):
    result = await flashdown("restore", await backup_of({"GAP": [b"?"], "Z": [b"fine"]}, file, 1), *target)
    assert (result.exit_code, result.stderr) == (1, "Error: damaged in the backup, and left out: GAP.\n")
    assert (await read("GAP"), await read("Z")) == ([], [b"fine"])


async def test_a_restore_waits_for_sqlites_server_to_stop(file, tmp_path):
    store = SqliteStore(tmp_path / "data")
    result = await flashdown("restore", await backup_of({"A": [b"x"]}, file), "--data", tmp_path / "data")
    await store.close()
    assert "another Flashdown server is using it. Stop that one" in result.stderr


def newer(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "does not exist"),
        (lambda file: file.write_bytes(b""), "is not a file of Flashdown's tables"),
        (lambda file: file.write_text("my notes"), "file is not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "malformed"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8192] + bytes(8192)), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "is damaged"),
        (newer, "has layout 3"),
    ],
)
async def test_a_bad_backup_is_refused_before_anything_is_made(file, tmp_path, spoil, cause):
    spoil(await backup_of({"A": [b"x" * 20_000]}, file))
    result = await flashdown("restore", file, "--data", tmp_path / "target")
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not (tmp_path / "target").exists()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("out/taken", "good.data", "exists, and a backup overwrites nothing"),
        ("out/nowhere/new", "good.data", "cannot write"),
        ("out/new", "nowhere", "Give the server's --data or --database"),
        ("out/new", "bad", "file is not a database"),
    ],
)
async def test_a_backup_that_fails_says_why_and_leaves_nothing(tmp_path, name, data, cause):
    await backup_of({"A": [b"x"]}, tmp_path / "good")
    for path in ("out/taken", f"bad/{FILE_NAME}"):
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text("my notes")
    result = await flashdown("backup", tmp_path / name, "--data", tmp_path / data)
    assert (result.exit_code, contents(tmp_path / "out")) == (1, {"taken": b"my notes"})
    assert cause in result.stderr


async def test_a_database_that_no_server_has_used_is_not_backed_up(database, file):
    assert (
        "no Flashdown server has used it" in (await flashdown("backup", file, "--database", database)).stderr
    )
    assert not file.exists()


async def test_postgres_is_copied_as_of_one_moment(database):
    await postgres.prepare(database)
    store = postgres.PostgresStore(database)
    await store.append("A", 0, [b"x"] * 2500)
    async with postgres.snapshot(database) as snapshot:
        rows = snapshot.rows("entries")
        await anext(rows)
        await store.make("B", [b"later"], {1: b"match"})
        assert [row.code async for row in rows] == ["A"] * 2499
        assert [row async for row in snapshot.rows("archive")] == []
    await store.close()


async def test_a_quoted_home_folder_works_and_a_folder_is_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    await SqliteStore(tmp_path / "data").close()
    assert (await flashdown("backup", "~/my games", "--data", "~/data")).exit_code == 0
    assert (await flashdown("restore", "~/my games", "--data", "~/other")).exit_code == 0
    assert "is a folder" in (await flashdown("backup", "~/new/", "--data", "~/data")).output
    assert not (tmp_path / "new").exists()
