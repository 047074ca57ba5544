"""What SQLite and PostgreSQL must do alike."""

import asyncio

import pytest

from flashdown.store import DamagedError, StoreError, TakenError
from tests.store.helpers import unused_for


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
    await store.append("A", 0, [b"first"])
    assert await store.read("A") == [b"first", b"taken"]


async def test_a_missing_entry_is_named(store):
    await store.append("A", 0, [b"first"])
    await store.append("A", 2, [b"third"])
    with pytest.raises(DamagedError, match="entry 1 is missing"):
        await store.read("A")


async def test_a_bad_append_fails_alone_among_many(store):
    await store.append("T250", 0, [b"taken"])
    appends = [store.append(f"T{number}", 0, [b"one", b"two"]) for number in range(500)]
    results = await asyncio.gather(*appends, return_exceptions=True)
    assert [number for number, result in enumerate(results) if result] == [250]
    assert [await store.read(code) for code in ("T249", "T250")] == [[b"one", b"two"], [b"taken"]]


async def test_tables_age_from_their_last_entry_while_the_server_runs(store, run_for):
    codes = [f"T{number:03}" for number in range(450)]
    await asyncio.gather(*(store.append(code, 0, [b"old"]) for code in codes))
    assert await unused_for(store, 1) == []
    await run_for(999)
    assert await unused_for(store, 1000) == []
    await store.append("T200", 1, [b"new"])
    await run_for(1)
    assert [await store.delete(code, 1000) for code in ("T000", "T200")] == [True, False]
    assert await unused_for(store, 1000) == [code for code in codes[1:] if code != "T200"]
    assert [await store.read(code) for code in codes[:2]] == [[], [b"old"]]


async def test_the_date_ages_no_table(store, monkeypatch):
    for code, date in (("A", 0), ("B", 2**35)):
        monkeypatch.setattr("time.time", lambda date=date: date)
        await store.append(code, 0, [b"kept"])
        assert await unused_for(store, 1) == []
    assert not await store.delete("A", 1)


async def test_a_new_table_does_not_inherit_the_age_of_its_code(store, run_for):
    await store.append("A", 0, [b"old"])
    await unused_for(store, 1)
    await run_for(1000)
    assert await store.delete("A", 1000)
    await store.append("A", 0, [b"new"])
    assert await unused_for(store, 1) == []


async def test_only_the_latest_taker_can_append_and_a_stale_one_fails_alone(store):
    for code in "AB":
        await store.append(code, 0, [b"first"])
    old, other = await store.take("A"), await store.take("B")
    new = await store.take("A")
    appends = [
        ("A", 1, [b"stale"], old),
        ("B", 1, [b"fine"], other),
        ("A", 1, [b"new"], new),
        ("A", 2, [b"?"], 0),
    ]
    results = await asyncio.gather(*(store.append(*each) for each in appends), return_exceptions=True)
    assert [type(each) for each in results] == [TakenError, type(None), type(None), TakenError]
    assert [await store.read(code) for code in "AB"] == [[b"first", b"new"], [b"first", b"fine"]]
    assert await store.epochs(["A", "B", "C"]) == {"A": new, "B": other}


async def test_a_table_that_is_not_there_cannot_be_taken_or_added_to(store):
    assert await store.take("A") == 0
    await store.append("A", 0, [b"first"])
    epoch = await store.take("A")
    await unused_for(store, 0)
    await store.delete("A", 0)
    with pytest.raises(TakenError):
        await store.append("A", 1, [b"late"], epoch)
    await store.probe()
    assert (await store.read("A"), await store.epochs(["A"])) == ([], {})


@pytest.mark.parametrize("entries", [[b"short"], [b"a", b"b", b"c", b"d"], []])
async def test_only_the_latest_taker_can_replace_a_tables_entries(store, entries):
    for code in "AB":
        await store.append(code, 0, [b"one", b"two", b"three"])
    old, new = await store.take("A"), await store.take("A")
    with pytest.raises(TakenError):
        await store.replace("A", entries, old)
    assert await store.read("A") == [b"one", b"two", b"three"]
    await store.replace("A", entries, new)
    assert [await store.read(code) for code in "AB"] == [entries, [b"one", b"two", b"three"]]
    assert await store.take("A") == (new + 1 if entries else 0)
