from random import Random
from unittest.mock import AsyncMock

import pytest

from flashdown.server.tables.registry import Tables
from flashdown.store import StoreError
from flashdown.store.backup import restore, write_backup
from flashdown.store.file_snapshot import snapshot
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from flashdown.table.record.entries import RECORD_VERSION, Dealt, Moved, Opened, decode_record, encode_entry
from tests.server.limits.test_limits import ask_for_table
from tests.server.tables.test_expiry import DAY
from tests.table.harness import CODE, record_of
from tests.table.seasons import after_matches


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


async def test_an_erased_table_is_gone_for_everyone(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await ann.send("deletetable")
    for page in (ann, bob):
        assert (await page.rest())[-1]["reason"] == "deleted"
    assert await server.store.read(code)
    eraser = await server.connect(code, token=ann.token, deleted="erase")
    assert (await eraser.rest())[-1]["reason"] == "erased"
    assert await server.store.read(code) == []
    assert (await (await server.connect(code, token=bob.token)).expect("goodbye"))["reason"] == "no_table"


@pytest.mark.parametrize("kept", [False, True])
@pytest.mark.parametrize("days", [None, 7, 90])
async def test_a_deleted_table_is_erased_after_30_days_whatever_the_flags(server, days, kept):
    code, ann = await server.host()
    if kept:
        await ann.send("keep", name="Sundays")
    await ann.send("deletetable")
    await ann.rest()
    tables, lasts = Tables(server.store, Random()), days and days * DAY
    assert [await tables.expire(lasts, passed, lasts) for passed in (0, 30 * DAY - 1, 1)] == [0, 0, 1]
    assert await server.store.read(code) == []


async def test_a_past_match_comes_from_the_archive(server, monkeypatch):
    table, host = after_matches(23)
    await server.store.make(CODE, table.record, table.archive)
    ann = await server.come_back(CODE, host.token)
    await ann.send("oldermatches", before=3)
    assert [each["serial"] for each in (await ann.expect("pastmatches"))["matches"]] == [2, 1]
    monkeypatch.setattr(server.store.real, "read_archive", AsyncMock(side_effect=StoreError("down")))
    await ann.send("download", match=1)
    assert await ann.refusal() == "cannot_read"


async def test_at_its_bound_a_server_makes_no_table_and_loses_none(start_server):
    server = await start_server(max_megabytes=1)
    code, _ = await server.host()
    await server.store.make("LARGE", [b"first"], {1: bytes(1_000_000)})
    assert await ask_for_table(server) == (503, "storage_full")
    refused = await server.http.post("/api/table-files", data=b"{}")
    assert (await refused.json())["refusal"]["code"] == "storage_full"
    assert (await server.join(code, "Bob")).names == ["Ann", "Bob"]
    await server.store.replace("LARGE", [], await server.store.take("LARGE"))
    assert await ask_for_table(server) == (201, None)


@pytest.mark.parametrize("message", [{"kind": "deletetable"}, {"kind": "keep", "name": "Sundays"}])
async def test_nobody_is_told_of_a_rewrite_that_fails(server, message):
    async def fail(*_):
        raise StoreError("disk full")

    code, ann = await server.host()
    record, server.store.replace = await server.store.read(code), fail
    await ann.send(**message)
    await ann.expect("stalled")
    assert "goodbye" not in [each["type"] for each in ann.seen]
    assert "season" not in ann.room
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


async def test_an_old_record_that_loading_adds_to_gets_todays_format(server):
    record = record_of({"Ann": "r1 r2", "Bob": "g1 g2"})
    # Today's rules refuse its move, so the round is dealt again.
    await server.store.append(
        CODE, 0, [encode_entry(Opened(1)), *record[1:], encode_entry(Moved("0 play b9"))]
    )
    await server.come_back(CODE, "Ann")
    entries = decode_record(await server.store.read(CODE))
    assert (entries[0].version, sum(isinstance(each, Dealt) for each in entries)) == (RECORD_VERSION, 2)
