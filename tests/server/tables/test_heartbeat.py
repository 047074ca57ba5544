from unittest.mock import Mock

import pytest

from flashdown.server.tables.connection import LONGEST_BACKLOG, Connection
from flashdown.table.protocol.reading import Ping
from flashdown.table.table import Table
from flashdown.table.timing import PING_EVERY, SILENCE


async def test_a_page_that_answers_pings_stays_and_its_round_trips_reach_the_table(server, monkeypatch):
    trips, measure = [], Table.measure
    monkeypatch.setattr(Table, "measure", lambda *given: trips.append(given[2]) or measure(*given))
    _, ann = await server.host()
    await server.clock.advance(PING_EVERY)
    lags = [10, 20, 30, 40, 50]
    for lag in lags:
        ping = await ann.expect("ping")
        await server.clock.advance(lag)
        for number in (ping["number"], ping["number"], 999):  # Only the first of these is an answer.
            await ann.send("pong", number=number)
        await ann.catch_up()
        await server.clock.advance(PING_EVERY - lag)
    assert trips == lags


async def test_a_silent_page_is_dropped_after_three_seconds(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await server.wait(SILENCE - 1, [ann])
    assert ann.room["seats"][1]["presence"] == "here"
    await server.clock.advance(1)
    assert "goodbye" not in [update["type"] for update in await bob.rest()]
    await ann.catch_up()
    assert ann.room["seats"][1]["presence"] == "dropped"


@pytest.mark.parametrize(("backlog", "cut_off"), [(LONGEST_BACKLOG, False), (LONGEST_BACKLOG + 1, True)])
def test_a_page_that_stops_reading_is_cut_off(backlog, cut_off):
    transport = Mock(is_closing=lambda: False, get_write_buffer_size=lambda: backlog)
    Connection(Mock(closed=False), transport).send(Ping(0))
    assert transport.abort.called == cut_off


@pytest.mark.parametrize("size", [100, 125, 126, 65_535, 65_536])
async def test_updates_of_every_size_are_framed(server, monkeypatch, size):
    _, ann = await server.host()
    padded = b'{"type":"ping"}'.ljust(size)
    monkeypatch.setattr("flashdown.server.tables.connection.encode", lambda _: padded)
    await server.clock.advance(PING_EVERY)
    assert await ann.socket.receive_str() == padded.decode()


async def test_a_slow_link_is_marked_for_everyone_until_it_is_quick_again(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    marks = []
    await server.clock.advance(PING_EVERY)
    for lag in [401] * 3 + [20] * 3:
        ping = await bob.expect("ping")
        await server.clock.advance(lag)
        await bob.send("pong", number=ping["number"])
        await bob.catch_up()
        await ann.catch_up()
        marks.append(ann.room["seats"][1].get("slowConnection", False))
        await server.clock.advance(PING_EVERY - lag)
    assert marks == [False, False, True, True, True, False]


async def flash_round(server):
    """Returns the page whose clock has just started, and the other one."""
    code, ann = await server.host(edition="flash")
    pages = [ann, await server.join(code, "Bob")]
    await ann.send("start")
    for step in (0, 1000, 1000, 1000):
        await server.wait(step, pages)
    return sorted(pages, key=lambda page: page.scene["seat"] != page.play["actor"])


@pytest.mark.parametrize("answers", [True, False])
async def test_a_clock_runs_out_only_once_its_page_has_answered_a_ping(server, answers):
    picked, other = await flash_round(server)
    before = other.play["counts"]
    for _ in range(6):
        await server.wait(1000, [picked, other])
    if answers:
        ping = [update for update in picked.seen if update["type"] == "ping"][-1]
        await picked.send("pong", number=ping["number"])
        await picked.catch_up()
    await server.wait(150 if answers else 2000, [other])
    assert sum(other.play["counts"]) - sum(before) == 2 * answers


@pytest.mark.parametrize(("length", "pause"), [(1500, None), (12_000, "frozen")])
async def test_a_server_that_stood_still_pauses_its_tables(server, length, pause):
    picked, other = await flash_round(server)
    code, before = other.room["code"], other.play["counts"]
    await server.clock.freeze(length)
    back = [await server.come_back(code, page.token) for page in (picked, other)][-1]
    timers = back.play["timers"]
    assert (timers.get("pause", {}).get("reason"), timers["clock"]["left"]) == (pause, 6000)
    assert (back.play["counts"], "countEnds" in timers) == (before, pause is None)
