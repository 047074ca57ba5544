import asyncio

import pytest

from flashdown.server.runner import FIRST_VISIT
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
        assert [update["refusal"]["code"] for update in await page.rest()] == ["cannot_store"]
    server.store.failure = None
    again = await server.come_back(code, mover.token)
    assert again.play["counts"][seat] == counts[seat] + drawn


async def test_a_table_that_cannot_be_stored_is_not_made(server):
    server.store.failure = "before"
    response = await server.http.post("/api/tables", json={"settings": {"rules": {"edition": "flash"}}})
    assert (response.status, (await response.json())["refusal"]["code"]) == (503, "cannot_store")


async def test_two_servers_on_one_folder_cannot_spoil_a_record(start_server):
    first, second = await start_server(), await start_server()
    code, here = await first.host()
    there = await second.come_back(code, here.token)
    await here.send("addbot", level="easy")
    await here.catch_up()
    await there.send("addbot", level="hard")
    assert await there.refusal() == "cannot_store"
    again = await second.come_back(code, here.token)
    assert [seat["level"] for seat in again.room["seats"]] == [None, "easy"]


async def test_two_servers_on_one_folder_never_give_out_the_same_code(start_server):
    first, second = await start_server(), await start_server()  # With the same seed.
    assert (await first.create())[0] != (await second.create())[0]


async def test_a_damaged_record_gets_a_goodbye(server):
    await server.store.append("CCCCC", 0, [b"{damaged"])
    assert await (await server.connect("CCCCC")).rest() == [{"type": "goodbye", "reason": "unreadable"}]


async def test_so_does_a_record_that_breaks_the_loader(server, monkeypatch):
    await server.store.append("CCCCC", 0, [b"{}"])
    monkeypatch.setattr(Table, "load", lambda *_: [][0])
    assert await (await server.connect("CCCCC")).rest() == [{"type": "goodbye", "reason": "unreadable"}]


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
    return any(task.get_name() == f"table {code}" for task in asyncio.all_tasks())


async def test_a_table_leaves_memory_when_nobody_is_there_and_nothing_is_due(server):
    code, ann = await server.host()
    await ann.socket.close()
    await server.clock.advance(1000)
    assert in_memory(code)  # It has yet to find that Ann is away.
    for _ in range(3):
        await server.clock.advance(600_000)
    assert not in_memory(code)
    assert (await server.come_back(code, ann.token)).names == ["Ann"]


async def test_a_table_that_nobody_ever_visits_leaves_memory(server):
    code, _ = await server.create()
    await server.clock.advance(FIRST_VISIT - 1)
    assert in_memory(code)
    await server.clock.advance(1)
    assert not in_memory(code)


async def test_a_quick_game_still_deals_for_a_page_that_is_slow_to_connect(server):
    code, token = await server.create(name="Ann", bots=["easy"], start=True)
    await server.clock.advance(FIRST_VISIT - 1)
    assert (await server.come_back(code, token)).room["stage"] == "round"
