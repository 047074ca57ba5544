"""What layout 2 added, in both databases."""

import asyncio
import os

import pytest

from flashdown.store import KEPT_MARK, StoreError, TakenError
from flashdown.table.record.entries import Titled, encode_entry
from tests.store.helpers import unused_for

TITLED = encode_entry(Titled("Sundays"))


async def test_matches_are_archived_with_a_replace_and_apart_from_the_record(store):
    await store.make("A", [b"first"], {1: b"one", 2: b"two"})
    await store.make("B", [b"other"], {1: b"theirs"})
    epoch = await store.take("A")
    await store.replace("A", [b"folded"], epoch, {2: b"again", 3: bytes([0, 255])})
    assert await store.read("A") == [b"folded"]
    assert await store.read_archive("A") == {1: b"one", 2: b"again", 3: bytes([0, 255])}
    assert await store.read_archive("A", 2, 2) == {2: b"again"}
    await store.replace("A", [b"folded"], epoch, {2: b"too old", 4: b"four"}, erase_before=3)
    assert [[*await store.read_archive(code)] for code in "AB"] == [[3, 4], [1]]


async def test_a_long_archive_is_read_whole(store):
    archive = {number: b"%d" % number for number in range(1, 180)}
    await store.make("A", [b"first"], archive)
    assert await store.read_archive("A") == archive


async def test_a_replace_that_is_refused_or_fails_changes_neither_part(store):
    await store.make("A", [b"first"], {1: b"one"})
    old, new = await store.take("A"), await store.take("A")
    for epoch, match in ((old, b"two"), (new, None)):
        with pytest.raises(StoreError):
            await store.replace("A", [b"folded"], epoch, {2: match}, erase_before=2)
        assert (await store.read("A"), await store.read_archive("A")) == ([b"first"], {1: b"one"})


async def test_a_table_is_made_whole_or_not_at_all(store):
    await store.append("A", 0, [b"mine"])
    with pytest.raises(TakenError):
        await store.make("A", [b"theirs", b"more"], {1: b"one"})
    with pytest.raises(StoreError):
        await store.make("B", [b"first"], {1: b"one", 2: None})
    assert [await store.read(code) for code in "AB"] == [[b"mine"], []]
    assert [await store.read_archive(code) for code in "AB"] == [{}, {}]


async def test_an_archive_goes_with_its_table(store):
    for code in "ABC":
        await store.make(code, [b"first"], {1: b"one"})
    await store.replace("A", [], await store.take("A"))
    await unused_for(store, 0)
    assert await store.delete("B", 0)
    assert [await store.read_archive(code) for code in "ABC"] == [{}, {}, {1: b"one"}]


async def test_only_kept_tables_are_listed_and_damage_hides_none(store):
    assert TITLED.startswith(KEPT_MARK)
    await store.append("C", 0, [b"first", TITLED, TITLED])
    await store.append("B", 0, [b"a name: " + TITLED])
    await store.append("A", 5, [TITLED])
    assert [each async for each in store.kept()] == [("A", [TITLED]), ("C", [b"first", TITLED, TITLED])]


async def test_of_two_who_replace_the_owners_key_one_succeeds(store):
    old = await store.owner_key()
    replaced = await asyncio.gather(*(store.replace_owner_key(old, new) for new in ("one", "two")))
    assert (len(old), sorted(replaced)) == (32, [False, True])
    assert await store.owner_key() == ("one" if replaced[0] else "two")


async def test_the_size_counts_both_parts_and_not_what_was_deleted(store, monkeypatch):
    monkeypatch.setattr("flashdown.store.postgres._WAIT_FOR_COUNT", 60)
    await store.make("A", [os.urandom(300_000)], {1: os.urandom(300_000)})
    assert [await store.has_reached(size) for size in (600_000, 700_000)] == [True, False]
    await store.replace("A", [], await store.take("A"))
    assert not await store.has_reached(100_000)
