import asyncio
from unittest.mock import Mock

import asyncpg
import pytest

from flashdown.store import OpeningError, StoreError, TakenError
from flashdown.store.postgres import PostgresStore, prepare, snapshot
from tests.store.helpers import unused_for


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
    await outsider.execute("UPDATE flashdown_layout SET version = 3")
    with pytest.raises(OpeningError, match="it has layout 3, and this Flashdown reads up to 2"):
        await prepare(database)


async def test_an_old_table_that_another_server_has_just_taken_is_not_deleted(stores, outsider):
    await stores[0].append("A", 0, [b"old"])
    await unused_for(stores[1], 1)
    await outsider.execute("UPDATE flashdown_clock SET ran = ran + 1000")
    assert await unused_for(stores[1], 1000) == ["A"]
    epoch = await stores[0].take("A")
    assert not await stores[1].delete("A", 1000)
    assert await unused_for(stores[1], 1000) == []
    await stores[0].append("A", 1, [b"new"], epoch)


@pytest.mark.parametrize(("jump", "hours"), [(1, 1), (365 * 24, 1), (-365 * 24, 0)])
async def test_an_hour_counts_once_whatever_the_databases_date_does(stores, outsider, jump, hours):
    await outsider.execute("UPDATE flashdown_clock SET counted = now() - make_interval(hours => $1)", jump)
    for store in stores:
        await store.pass_time(3600)
    assert await outsider.fetchval("SELECT ran / 3600 FROM flashdown_clock") == hours


async def test_a_database_of_the_first_release_opens_whole_and_its_tables_start_young(database, outsider):
    await outsider.execute("""
        CREATE TABLE flashdown_layout AS SELECT 1 AS version;
        CREATE TABLE flashdown_tables (
            code text COLLATE "C" PRIMARY KEY, epoch bigint NOT NULL DEFAULT 0, touched bigint NOT NULL
        );
        CREATE TABLE flashdown_entries (
            code text COLLATE "C", number integer, written bigint NOT NULL, data bytea NOT NULL,
            PRIMARY KEY (code, number)
        );
        INSERT INTO flashdown_tables VALUES ('A', 3, 1000);
        INSERT INTO flashdown_entries VALUES ('A', 0, 1000, 'kept');
    """)
    async with snapshot(database) as old:
        assert (old.owner_key, [row async for row in old.rows("archive")]) == (None, [])
    keys = await asyncio.gather(*(prepare(database) for _ in range(3)))
    store = PostgresStore(database)
    assert (set(keys), await store.read_archive("A")) == ({await store.owner_key()}, {})
    assert (await unused_for(store, 1), await store.read("A"), await store.take("A")) == ([], [b"kept"], 4)
    assert await outsider.fetchval("SELECT array_agg(version) FROM flashdown_layout") == [2]
    await store.close()


async def test_the_probe_fails_for_as_long_as_appends_do(stores, outsider):
    await outsider.execute("ALTER TABLE flashdown_entries ADD CHECK (false)")
    with pytest.raises(StoreError):
        await stores[0].probe()


async def test_a_crowd_of_new_tables_needs_few_statements(stores, monkeypatch):
    store, codes = stores[0], [f"T{number}" for number in range(100)]
    monkeypatch.setattr(store, "_run", statements := Mock(wraps=store._run))

    async def arrive(code):
        assert (await store.has_reached(10**12), await store.read(code)) == (False, [])
        await store.append(code, 0, [code.encode()])
        return await store.take(code), await store.read(code), await store.epochs([code])

    assert await asyncio.gather(*map(arrive, codes)) == [(1, [code.encode()], {code: 1}) for code in codes]
    assert statements.call_count < 30


async def test_two_takes_of_one_table_at_once_get_different_epochs(stores):
    await stores[0].append("A", 0, [b"first"])
    assert await asyncio.gather(*(stores[0].take(code) for code in "ABA")) == [1, 0, 2]


async def test_a_move_is_stored_while_every_other_connection_is_busy(stores, outsider):
    await stores[0].append("A", 0, [b"first"])
    async with outsider.transaction():
        await outsider.execute("LOCK flashdown_owner")
        stuck = asyncio.gather(*(stores[0].owner_key() for _ in range(10)))
        await stores[0].append("A", 1, [b"second"])
        assert not stuck.done()
    await stuck
