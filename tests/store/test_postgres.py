import asyncio

import asyncpg
import pytest

from flashdown.store import OpeningError, StoreError, TakenError
from flashdown.store.postgres import PostgresStore, prepare


@pytest.fixture
async def stores(database):
    await asyncio.gather(*(prepare(database) for _ in range(3)))  # As servers that start together do.
    made = [PostgresStore(database) for _ in range(2)]
    yield made
    for store in made:
        await store.close()


@pytest.fixture
async def outsider(database):
    connection = await asyncpg.connect(database)
    yield connection
    connection.terminate()


async def test_an_append_that_waits_for_a_take_is_refused(stores, outsider, database):
    await stores[0].append("A", 0, [b"first"])
    epoch = await stores[0].take("A")
    async with outsider.transaction():
        await outsider.execute("UPDATE flashdown_tables SET epoch = epoch + 1")
        append = stores[0].append("A", 1, [b"stale"], epoch)
        while not await outsider.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"):
            assert not append.done()
    with pytest.raises(TakenError):
        await append
    assert await stores[1].read("A") == [b"first"]


async def test_servers_that_fight_over_tables_never_fork_them(stores):
    codes, told = "ABCD", {code: [b"first"] for code in "ABCD"}
    for code in codes:
        await stores[0].append(code, 0, [b"first"])

    async def fight(store, code, name):
        for attempt in range(25):
            epoch = await store.take(code)
            entry, first = f"{name} {attempt}".encode(), len(await store.read(code))
            try:
                await store.append(code, first, [entry], epoch)  # Any other error fails the test.
            except TakenError:
                continue
            told[code].append(entry)

    await asyncio.gather(*(fight(store, code, name) for name, store in enumerate(stores) for code in codes))
    for code in codes:
        assert sorted(await stores[1].read(code)) == sorted(told[code])
        assert 1 < len(told[code]) < 51


async def test_it_fails_while_the_database_is_down_and_works_when_it_is_back(stores, postgres):
    await stores[0].append("A", 0, [b"kept"])
    postgres.stop()
    try:
        for failing in (stores[0].probe(), stores[0].append("A", 1, [b"lost"]), stores[1].take("A")):
            with pytest.raises(StoreError, match="the database: "):
                await failing
    finally:
        postgres.start()
    await stores[0].probe()
    assert await stores[1].read("A") == [b"kept"]


async def test_a_newer_layout_is_refused(stores, outsider, database):
    await outsider.execute("UPDATE flashdown_layout SET version = 2")
    with pytest.raises(OpeningError, match="it has layout 2, and this Flashdown reads up to 1"):
        await prepare(database)


async def test_an_old_table_that_another_server_has_just_taken_is_not_deleted(stores, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1000)
    await stores[0].append("A", 0, [b"old"])
    monkeypatch.setattr("time.time", lambda: 2000)
    epoch = await stores[0].take("A")
    assert [code async for code in stores[1].untouched_since(1500)] == []
    assert not await stores[1].delete("A", 1500)
    await stores[0].append("A", 1, [b"new"], epoch)


async def test_the_probe_fails_for_as_long_as_appends_do(stores, outsider):
    await outsider.execute("ALTER TABLE flashdown_entries ADD CHECK (false)")
    with pytest.raises(StoreError):
        await stores[0].probe()
