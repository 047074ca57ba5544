import asyncio
import gc
from random import Random
from unittest.mock import AsyncMock

import pytest

from flashdown.rules.options import Rules
from flashdown.server.tables.registry import PROBE_EVERY, Tables
from flashdown.server.tables.runner import TableRunner
from flashdown.store import DamagedError, StoreError
from flashdown.table.protocol.messages import NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.table import Table


async def test_nobody_is_told_of_a_move_until_it_is_stored(server):
    _, mover, other = await server.round_of_two()
    server.store.appending.clear()
    server.store.go.clear()
    await mover.send("act", action="draw", turn=mover.play["turn"])
    await server.store.appending.wait()
    for page in (mover, other):
        await page.socket.send_str("?")  # Answered at once, behind whatever has been sent.
        assert (await page.read())["type"] == "refused"
    server.store.go.set()
    assert (await other.read())["events"][0]["type"] == "took"


@pytest.mark.parametrize(("failure", "drawn"), [("before", 0), ("after", 1)])
async def test_after_a_failed_append_the_table_is_what_the_store_holds(server, failure, drawn):
    code, mover, other = await server.round_of_two()
    seat, counts = mover.scene["seat"], mover.play["counts"]
    server.store.failure = failure
    await mover.send("act", action="draw", turn=mover.play["turn"])
    for page in (mover, other):
        assert await page.read() == {"type": "stalled"}
    await server.clock.advance(PROBE_EVERY)
    assert await (await server.connect(code, token=other.token)).read() == {"type": "stalled"}

    server.store.failure = None
    await server.clock.advance(PROBE_EVERY)
    assert "state" not in [update["type"] for update in await mover.rest()]
    again = await server.come_back(code, mover.token)
    assert again.play["counts"][seat] == counts[seat] + drawn
    assert again.play["timers"]["pause"]["reason"] == "held_up"
    assert "countEnds" in (await server.come_back(code, other.token)).play["timers"]  # It goes on by itself.


async def test_a_full_disk_does_not_end_a_pause_that_was_asked_for(server):
    code, *pages = await server.round_of_two()
    host = next(page for page in pages if page.scene["you"] == page.room["host"])
    await host.send("pause")
    await host.catch_up()
    server.store.failure = "before"
    await host.send("lock", locked=True)
    await host.expect("stalled")
    server.store.failure = None
    await server.clock.advance(PROBE_EVERY)
    await host.rest()
    back = [await server.come_back(code, page.token) for page in pages]
    assert "pause" in back[-1].play["timers"]


async def test_one_probe_serves_every_stalled_table(server):
    hosts = [(await server.host())[1] for _ in range(3)]
    server.store.failure = "before"
    for host in hosts:
        await host.send("lock", locked=True)
        await host.expect("stalled")
    await server.clock.advance(PROBE_EVERY)
    assert server.store.probes == 1


async def test_a_page_tries_again_when_its_table_cannot_be_read_for_now(server, monkeypatch):
    monkeypatch.setattr(server.store, "take", AsyncMock(side_effect=StoreError("disk I/O error")))
    assert await (await server.connect("CCCCC")).rest() == [{"type": "stalled"}]


async def test_a_record_with_a_gap_gets_a_goodbye_and_expires_like_a_kept_one(server):
    await server.store.append("CCCCC", 1, [b"{}"])
    assert await (await server.connect("CCCCC")).rest() == [{"type": "goodbye", "reason": "unreadable"}]
    assert await Tables(server.store, Random()).expire(unused_for=0) == 0
    assert await Tables(server.store, Random()).expire(unused_for=0, kept_for=0) == 1


async def test_a_table_that_cannot_be_stored_is_not_made(server):
    server.store.failure = "before"
    response = await server.http.post("/api/tables", json={"settings": {"rules": {"edition": "flash"}}})
    assert (response.status, (await response.json())["refusal"]["code"]) == (503, "cannot_store")


async def test_a_code_that_is_stored_is_never_given_out_again(start_server):
    first = await start_server()
    code, _ = await first.create()
    await first.stop()
    assert (await (await start_server()).create())[0] != code  # Though it has the same seed.


async def test_a_newer_format_is_refused_by_name_and_left_alone(server, caplog):
    record = [b'{"type":"begun","version":99}', b"whatever comes next"]
    await server.store.append("CCCCC", 0, record)
    assert await (await server.connect("CCCCC")).rest() == [{"type": "goodbye", "reason": "newer"}]
    assert "it has format 99, and this Flashdown reads up to 3" in caplog.text
    assert await Tables(server.store, Random()).expire(unused_for=0) == 0
    assert await server.store.read("CCCCC") == record


async def test_old_tables_are_deleted_unless_they_are_in_use(server):
    tables = Tables(server.store, Random(5))
    in_use, _ = await tables.create(NewTable(Settings(Rules("flash"))))
    await tables.find(in_use)
    await server.store.append("CCCCC", 0, await server.store.read(in_use))
    assert await tables.expire(unused_for=60) == 0
    assert await tables.expire(unused_for=60, passed=60) == 1
    assert [bool(await server.store.read(code)) for code in (in_use, "CCCCC")] == [True, False]
    await tables.stop()


async def test_a_damaged_record_gets_a_goodbye(server):
    await server.store.append("CCCCC", 0, [b"{damaged"])
    assert await (await server.connect("CCCCC")).rest() == [{"type": "goodbye", "reason": "unreadable"}]
    assert (await server.host())[1].names == ["Ann"]


async def test_so_does_a_record_that_breaks_the_loader(server, monkeypatch):
    code, _ = await server.create()
    with monkeypatch.context() as broken:
        broken.setattr(Table, "restore", lambda *_: [][0])
        assert await (await server.connect(code)).rest() == [{"type": "goodbye", "reason": "unreadable"}]
    assert (await server.host())[1].names == ["Ann"]


async def test_sockets_that_arrive_together_share_one_table(start_server):
    first = await start_server()
    code, _ = await first.host()
    await first.stop()
    second = await start_server()
    bob, _ = await asyncio.gather(second.join(code, "Bob"), second.join(code, "Cy"))
    await bob.catch_up()
    assert sorted(bob.names) == ["Ann", "Bob", "Cy"]
    assert second.store.reads == 1


def in_memory(code):
    gc.collect()
    return any(
        isinstance(each, TableRunner) and each._code == code and not each.stopped for each in gc.get_objects()
    )


async def test_a_table_leaves_memory_when_nobody_is_there_and_nothing_is_due(server):
    code, ann = await server.host()
    await ann.socket.close()
    await server.clock.advance(1000)
    assert in_memory(code)  # It has yet to find that Ann is away.
    for _ in range(3):
        await server.clock.advance(600_000)
    assert not in_memory(code)
    assert (await server.come_back(code, ann.token)).names == ["Ann"]


async def test_a_table_that_nobody_has_visited_is_not_in_memory(server):
    code, _ = await server.create()
    assert not in_memory(code)


async def test_a_quick_game_still_deals_for_a_page_that_is_slow_to_connect(server):
    code, token = await server.create(name="Ann", bots=["easy"], start=True)
    await server.clock.advance(600_000)
    assert (await server.come_back(code, token)).room["stage"] == "round"


async def test_a_store_that_is_damaged_throughout_refuses_a_new_table(server, monkeypatch, caplog):
    monkeypatch.setattr(server.store, "read", AsyncMock(side_effect=[DamagedError("malformed")] * 100))
    response = await server.http.post("/api/tables", json={"settings": {"rules": {"edition": "flash"}}})
    assert response.status == 503
    assert "the store may be damaged" in caplog.text


@pytest.mark.parametrize("fields", [{}, {"bots": ["easy"], "start": True}], ids=["lobby", "deals"])
async def test_tables_that_wake_together_keep_to_the_limit(start_server, monkeypatch, fields):
    server = await start_server(max_tables=5)
    made = [await server.create(name="Ann", **fields) for _ in range(40)]
    together, take = asyncio.Barrier(len(made)), server.store.take

    async def take_together(code):
        await together.wait()
        return await take(code)

    monkeypatch.setattr(server.store, "take", take_together)
    pages = [await server.connect(code, token=token) for code, token in made]
    reasons = [(await page.read()).get("reason") for page in pages]
    assert (reasons.count(None), reasons.count("server_full")) == (5, 35)
