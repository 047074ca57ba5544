import json
from contextlib import suppress

import pytest

from flashdown.server.tables import connection
from flashdown.table.traffic.connection_monitor import MOST_IN_A_SECOND
from flashdown.terminal.words import catalogue

BAD_MESSAGES = {
    "empty": ("", "malformed"),
    "not JSON": ("{draw", "malformed"),
    "not an object": ("null", "malformed"),
    "unknown type": ('{"type": "win"}', "malformed"),
    "missing field": ('{"type": "act"}', "malformed"),
    "wrong type of field": ('{"type": "act", "action": 7}', "malformed"),
    "half a character": ('{"type": "act", "action": "\\ud800"}', "malformed"),
    "out of range": ('{"type": "hit", "turn": 1, "claimed": -5}', "malformed"),
    "not a number": ('{"type": "hit", "turn": 1, "claimed": NaN}', "malformed"),
    "deeply nested": ('{"type": "act", "extra": ' + "[" * 2000 + "]" * 2000 + "}", "malformed"),
    "binary": (b'{"type": "pause"}', "malformed"),
    "oversized": ('{"type": "pause"}' + " " * 5000, "too_big"),
    "a megabyte": ("[" * 2**20, "too_big"),
    "no such move": ('{"type": "act", "action": "dance", "turn": TURN}', "unreadable"),
    "illegal": ('{"type": "act", "action": "challenge", "turn": TURN}', "nothing_to_answer"),
    "stale": ('{"type": "act", "action": "draw", "turn": -1}', "stale"),
    "joining twice": ('{"type": "join", "name": "Eve"}', "stale"),
}


@pytest.mark.parametrize(("message", "expected"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
async def test_a_bad_message_is_refused_and_changes_nothing(server, message, expected):
    code, mover, other = await server.round_of_two()
    record, turn, held = await server.store.read(code), mover.play["turn"], len(mover.play["hand"])
    if isinstance(message, bytes):
        await mover.socket.send_bytes(message)
    else:
        await mover.socket.send_str(message.replace("TURN", str(turn)))

    assert await mover.refusal() == expected
    assert f"refused.{expected}" in catalogue()
    assert await other.catch_up() == []
    assert await server.store.read(code) == record

    await mover.send("act", action="draw", turn=turn)
    await mover.catch_up()
    assert len(mover.play["hand"]) == held + 1


async def test_a_message_too_big_to_read_is_refused_and_closes_only_its_socket(server, monkeypatch):
    monkeypatch.setattr(connection, "LONGEST_FRAME", 1000)
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await bob.socket.send_str("x" * 2000)
    assert await bob.refusal() == "too_big"
    await bob.rest()
    assert bob.close_code == 1009
    await ann.catch_up()
    assert ann.room["seats"][0]["presence"] == "here"


async def test_a_flood_drops_only_its_sender(server):
    _, mover, other = await server.round_of_two()
    with suppress(ConnectionError):
        for _ in range(MOST_IN_A_SECOND):
            await other.send("pause")  # Each of these is told to everyone.
            await other.send("resume")
    await other.rest()
    await mover.catch_up()
    assert mover.room["seats"][other.scene["seat"]]["presence"] == "dropped"
    assert {"type": "refused", "refusal": {"code": "too_many_messages"}} in other.seen
    assert mover.room["seats"][mover.scene["seat"]]["presence"] == "here"


async def test_fast_tapping_is_not_a_flood(server):
    _, ann = await server.host()
    for _ in range(5):
        for _ in range(100):
            await ann.send("tap")
        await ann.catch_up()
        await server.wait(1000, [ann])
    assert ann.room["seats"][0]["presence"] == "here"


FLASH = '"settings": {"rules": {"edition": "flash"}}'
BAD_REQUESTS = {
    "empty": (b"", 400, "malformed"),
    "not UTF-8": (b'{"name": "\xff"}', 400, "malformed"),
    "deeply nested": (b"[" * 4000, 400, "malformed"),
    "unknown game": (b'{"settings": {"rules": {"edition": "chess"}}}', 400, "malformed"),
    "oversized": (b" " * 5000, 413, "too_big"),
    "blank name": (f'{{{FLASH}, "name": " "}}', 400, "name_empty"),
    "too few": (f'{{{FLASH}, "name": "Ann", "start": true}}', 400, "too_few"),
    "too many": (f'{{{FLASH}, "name": "Ann", "bots": {json.dumps(["easy"] * 10)}}}', 400, "table_full"),
}


@pytest.mark.parametrize(("body", "status", "expected"), BAD_REQUESTS.values(), ids=BAD_REQUESTS)
async def test_a_bad_request_for_a_table_is_refused(server, body, status, expected):
    response = await server.http.post("/api/tables", data=body)
    assert (response.status, (await response.json())["refusal"]["code"]) == (status, expected)
    assert not server.store.appending.is_set()
