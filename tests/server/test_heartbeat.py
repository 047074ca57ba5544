from unittest.mock import Mock

from flashdown.server import wire
from flashdown.server.connection import LONGEST_BACKLOG, Connection
from flashdown.table.commands import RoundTrip
from flashdown.table.table import Table
from flashdown.table.timing import PING_EVERY, SILENCE


async def test_a_page_that_answers_pings_stays_and_its_round_trips_reach_the_table(server, monkeypatch):
    commands, handle = [], Table.handle
    monkeypatch.setattr(Table, "handle", lambda *given: commands.append(given[1]) or handle(*given))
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
    assert [command.time for command in commands if isinstance(command, RoundTrip)] == lags


async def test_a_silent_page_is_dropped_after_three_seconds(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await server.wait(SILENCE - 1, [ann])
    assert ann.room["seats"][1]["presence"] == "here"
    await server.clock.advance(1)
    assert "goodbye" not in [update["type"] for update in await bob.rest()]
    await ann.catch_up()
    assert ann.room["seats"][1]["presence"] == "dropped"


def test_a_page_that_stops_reading_is_cut_off():
    transport = Mock()
    connection = Connection(Mock(), transport)
    for number in range(LONGEST_BACKLOG):
        connection.send(wire.Ping(number))
    transport.abort.assert_not_called()
    connection.send(wire.Ping(0))
    transport.abort.assert_called_once()
