"""Runs the positions in cases/. To pin a rule, add a case there.

A case is a position in TOML, with a `name` that starts with its rule's id and an `expect` table of the
referee's answers. There, `sizes` counts each hand, "none" stands for null, and no move may be refused
unless `refused` lists it.
"""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tests.rules.helpers import ruling

CASES = [
    case
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]
]


def comparable(key, value):
    if key == "hands":
        return [sorted(hand.split()) for hand in value]
    if key in ("scores", "winners", "refused"):
        return list(value)
    return None if value == "none" else value


def position_of(case):
    return {key: value for key, value in case.items() if key not in ("name", "expect")}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    check(case, asdict(ruling(position_of(case))))


def check(case, result):
    result["sizes"] = [len(hand.split()) for hand in result["hands"]]
    expected = {key: comparable(key, value) for key, value in ({"refused": []} | case["expect"]).items()}
    assert {key: comparable(key, result[key]) for key in expected} == expected, case["name"]


def test_every_rule_but_the_decks_and_the_deal_has_a_case():
    rules = {
        f"{game}{number}"
        for game, last in (("C", 8), ("F", 11), ("S", 7), ("A", 7))
        for number in range(2, last + 1)
    }
    assert {case["name"].split()[0] for case in CASES} == rules | {
        "A1",
        "H3",
        "H4",
        "H5",
        "H6",
        "H8",
        "H9",
        *(f"H{number}" for number in range(10, 16)),
    }
