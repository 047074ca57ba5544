"""Whatever comes in is either understood or refused in words that the page has."""

import json
from collections import Counter
from random import Random

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.protocol.reading import decode
from flashdown.table.protocol.updates import encode
from flashdown.terminal.words import catalogue

SETTINGS = {"rules": {"edition": "flash", "target": 200}}
REQUEST = {"settings": SETTINGS, "name": "Ann", "bots": ["easy", "hard"], "start": True, "guided": False}
MESSAGES = [
    {"type": "hello", "version": WIRE_VERSION, "token": "abc", "screen": False},
    {"type": "join", "name": "Ann"},
    {"type": "act", "action": "play r7", "turn": 3},
    {"type": "hit", "turn": 3, "token": "abc", "claimed": 250},
    {"type": "configure", "settings": SETTINGS},
    {"type": "pong", "number": 1},
]
ODD_VALUES = [None, True, False, 0, -1, 7, 2**63, 10**400, 1.5, float("nan"), [], {}, [[]], ["easy"] * 11]
ODD_VALUES += ["", " ", "showdown", "\0", "\ud800", "\u202e", "🃏" * 17, "x" * 201, "x" * 5000]
ODD_BYTES = [b"", b'"', b"\\", b"\\u", b"{", b"]", b",", b"\xff", b"\0", b"\xef\xbb\xbf", b"1e999"]
NEST = "nest here"


def change_a_value(value, random):
    if not isinstance(value, dict) or random.random() < 0.05:
        return random.choice([*ODD_VALUES, NEST, NEST, NEST])
    key = random.choice([*value, "extra"])
    return value | {key: change_a_value(value.get(key), random)}


def spoil(value, random):
    if random.random() < 0.7:
        depth = random.choice([2, 100, 600, 1900, 20_000])
        opening, closing = random.choice([("[", "]"), ('{"a":', "}"), ("[", "")])
        text = json.dumps(change_a_value(value, random))
        return text.replace(f'"{NEST}"', f"{opening * depth}0{closing * depth}").encode()
    data = json.dumps(value).encode()
    at = random.randrange(len(data))
    return data[:at] + random.choice(ODD_BYTES) + data[at + random.choice([0, 1, 5, 1000]) :]


def test_the_sockets_parser():
    random, outcomes = Random(1), Counter()
    for _ in range(10_000):
        try:
            message = decode(spoil(random.choice(MESSAGES), random).decode(errors="replace"))
        except IllegalMoveError as error:
            outcomes[error.refusal.code] += 1
        else:
            assert decode(encode(message).decode()) == message
            outcomes["understood"] += 1
    assert outcomes.keys() == {"understood", "malformed", "too_big"}


async def test_the_request_for_a_table(server):
    random, statuses = Random(1), set()
    for _ in range(600):
        body = spoil(REQUEST, random)
        response = await server.http.post("/api/tables", data=body)
        statuses.add(response.status)
        assert response.status in (201, 400, 413), body
        answer = await response.json()
        if response.status == 201:
            assert await server.store.read(answer["code"])
        else:
            assert f"refused.{answer['refusal']['code']}" in catalogue()
    assert statuses == {201, 400, 413}
