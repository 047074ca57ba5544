from random import Random

import pytest

from flashdown.server.tables import Tables
from flashdown.store import StoreError
from flashdown.store.backup import restore, write_backup
from flashdown.store.file_snapshot import snapshot
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from tests.table.harness import CODE
from tests.table.season.helpers import after_matches


async def test_a_kept_table_is_folded_as_it_plays_and_goes_on_after_a_restart(start_server):
    server = await start_server()
    code, ann = await server.host(bots=["easy"], start=True)
    await ann.send("keep", name="Sundays")
    for _ in range(5):
        await ann.send("reset")
    await ann.send("lock", locked=True)
    await ann.catch_up()
    assert sum(b'"dealt"' in entry for entry in await server.store.read(code)) == 1
    await server.stop()
    again = await (await start_server()).come_back(code, ann.token)
    assert (again.room["season"]["name"], again.room["locked"], again.play["deal"]) == ("Sundays", True, 6)


async def test_a_deleted_table_is_gone_for_everyone(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await ann.send("deletetable")
    for page in (ann, bob):
        assert (await page.rest())[-1] == {"type": "goodbye", "reason": "deleted"}
    assert await server.store.read(code) == []
    assert (await (await server.connect(code, token=bob.token)).expect("goodbye"))["reason"] == "no_table"


@pytest.mark.parametrize("message", [{"kind": "deletetable"}, {"kind": "keep", "name": "Sundays"}])
async def test_nobody_is_told_of_a_rewrite_that_fails(server, message):
    async def fail(*_):
        raise StoreError("disk full")

    code, ann = await server.host()
    record, server.store.replace = await server.store.read(code), fail
    await ann.send(**message)
    await ann.expect("stalled")
    assert not [each for each in ann.seen if each["type"] == "goodbye" or "season" in each.get("room", {})]
    assert await server.store.read(code) == record


@pytest.mark.parametrize(("usual", "kept_for", "lasts"), [(30, 365, 365), (400, 365, 400), (30, None, None)])
async def test_a_kept_table_lasts_longer_also_once_restored(server, tmp_path, usual, kept_for, lasts):
    table, _ = after_matches(2)
    await server.store.append(CODE, 0, table.record)
    await server.create()
    await write_backup(tmp_path / "backup", snapshot(tmp_path / FILE_NAME))
    store = SqliteStore(tmp_path / "restored")
    async with snapshot(tmp_path / "backup") as backup:
        await restore(backup, store)
    tables = Tables(store, Random())
    ages = [age for age in range(500) if await tables.expire(usual, min(age, 1), kept_for)]
    assert (ages, bool(await store.read(CODE))) == (sorted({usual, lasts or usual}), lasts is None)
    await store.close()
