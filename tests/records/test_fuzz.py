"""Junk gets a typed error from each parser, and never a traceback."""

import asyncio
import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.protocol.messages import Download, Resume, Start
from flashdown.table.record.entries import RecordError
from tests.records.helpers import STORED, TOKENS, run, stored_tables
from tests.rules.helpers import position
from tests.table.harness import load, on_the_sheet

SAVED = json.loads((STORED / "round-1.json").read_bytes())
MOVES = [*SAVED["moves"], "0 play wild-showdown blue at 2 for 3", "race 0=1 1=1 loser 1", "0 name red"]
WORDS = [
    *sorted(set(" ".join(MOVES).split())),
    "",
    "-1",
    "=",
    "0=",
    "9" * 5000,
    "٣",
    "²",
    "İ",
    "\0",
    "\ud800",
]
JUNK = [
    None,
    True,
    -1,
    0,
    1,
    3,
    99,
    10**30,
    0.5,
    "",
    "r1",
    "wild",
    "0 draw",
    "é\ud800\x1b",
    [],
    [0],
    [""],
    {},
]


def spoiled(value, random):
    """A copy with one part, at any depth, swapped for junk, doubled or left out."""
    top = holder = deepcopy(value)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.8):
            break
        holder = holder[key]
    match random.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case _:
            holder[key] = random.choice(JUNK)
    return top


def damaged(value, random):
    """As JSON, with a part spoiled or else a few bytes changed."""
    if random.random() < 0.85:
        return json.dumps(spoiled(value, random)).encode()
    data = json.dumps(value).encode()
    at = random.randrange(len(data))
    return data[:at] + random.randbytes(random.randrange(4)) + data[at + random.choice([1, len(data)]) :]


def test_a_move_is_unreadable_or_else_survives_being_spelled():
    random, outcomes = Random(1), Counter()
    for _ in range(10_000):
        words = random.choice(MOVES[random.choice([0, -3]) :]).split()
        at = random.randrange(len(words) + 1)
        words[at : at + random.randrange(2)] = random.choices(WORDS, k=random.randrange(3))
        try:
            move = parse_move(random.choice([" ", " ", "\t ", ""]).join(words))
        except IllegalMoveError as error:
            outcomes[error.refusal.code] += 1
        else:
            assert parse_move(spell_move(move)) == move
            outcomes["read"] += 1
    assert outcomes.keys() == {"read", "unreadable", "no_such_card"}


@pytest.mark.parametrize("command", ["referee", "replay"])
@pytest.mark.parametrize(
    "good",
    [
        SAVED | {"moves": SAVED["moves"][:4]},
        position(hand="r5x2", draw="", discard="y1 r7", shuffles=["y1"], moves=["0 play r5x2", "race 0=200"]),
    ],
    ids=["saved round", "position"],
)
def test_a_file_is_played_or_gets_a_message(command, good):
    random, outcomes = Random(2), set()
    for _ in range(300):
        result = run(command, damaged(good, random))
        assert result.exit_code == (2 if result.stderr.startswith("Error: ") else 0)
        assert result.output.replace("\n", "").isprintable()
        outcomes.add(result.exit_code)
    assert outcomes == {0, 2}


@pytest.mark.parametrize("code", TOKENS)
def test_a_record_is_refused_or_else_gives_a_table_that_works(code, tmp_path):
    good = asyncio.run(stored_tables(1, tmp_path))[code]
    rare = [number for number, entry in enumerate(good) if b'"moved"' not in entry]
    random, outcomes = Random(3), set()
    for _ in range(400):
        record = list(good)
        number = random.choice(rare[-4:] if random.random() < 0.6 else [*rare, *range(-10, 0)])
        record[number] = damaged(json.loads(record[number]), random)
        try:
            table = load(record)
        except RecordError:
            outcomes.add("refused")
            continue
        page = table.connect(TOKENS[code])
        for message in (Download(), Resume(), Start()):
            page.send(message)
        table.wait(5000)
        outcomes.add("loaded")
    assert outcomes == {"refused", "loaded"}


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (b'"dealer":0', b'"dealer":3', "dealer: there is no seat 3"),
        (b'"discard"', b'"turn":7,"discard"', "turn: there is no seat 7"),
        (b'"out":0', b'"out":-1', "result.out: there is no seat -1"),
        (b'"totals":[33,0,0]', b'"totals":[33]', "result.totals: 3 seats need 3 values"),
        (b'["","g6 g7"', b'["","g6 p7"', "result.hands: 'p7' is not a card"),
        (b'"feats":[', b'"feats":[{},', "its result does not have a hand for each seat"),
    ],
)
def test_damage_that_is_still_json_is_named_on_loading(good, bad, cause):
    table, *_ = on_the_sheet()
    with pytest.raises(RecordError, match=rf"entry \d is damaged: {cause}"):
        load([entry.replace(good, bad) for entry in table.record])
