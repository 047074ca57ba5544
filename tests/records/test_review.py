"""A saved round, as the page gets it to watch again."""

import json
from random import Random

import pytest

from flashdown.rules.cards import FACES
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import PARTY
from flashdown.table.views.review import review as review_file
from tests.records.helpers import STORED, after_a_round, download

STORED_ROUND = (STORED / "round-1.json").read_text()
SMALL = {
    "rules": {"edition": "classic"},
    "hands": ["r1 r2 wild", "g5 b7"],
    "draw": "y1 y2 y3",
    "discard": "r5",
}


def review(file):
    text = json.dumps(file) if isinstance(file, dict) else file
    return json.loads(review_file(text if isinstance(text, bytes) else text.encode()))


@pytest.mark.parametrize("rules", [{}, PARTY], ids=["standard", "party"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_downloaded_round_plays_back_to_its_sheet(edition, rules):
    _, ann = after_a_round(edition, 3, **rules)
    text = download(ann).text
    replay, moves = review(text), json.loads(text)["moves"]
    frames = replay["frames"]
    assert (len(frames), replay["names"], "cutShort" in replay) == (len(moves) + 1, ann.names, False)
    assert frames[-1]["hands"] == [[card.name for card, _ in hand] for hand in ann.room.sheet.hands]
    assert frames[-1]["scores"] == replay["result"]["totals"] == list(ann.room.sheet.score.totals)
    events = [event for frame in frames for event in frame["events"]]
    assert [each["type"] for each in events] == [type(each).__name__.lower() for each in ann.events]
    assert all(len(each["cards"]) == each["count"] for each in events if each["type"] == "took")
    places = [moment["frame"] for moment in replay["moments"]]
    assert places == sorted(set(places))[:3]
    assert review(text) == replay


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_again_by_any_editor(encoding):
    assert review(STORED_ROUND.replace("\n", "\r\n").encode(encoding)) == review(STORED_ROUND)
    assert review(STORED_ROUND)["result"]["totals"] == [0, 109, 0, 0]


def test_a_picture_that_is_unknown_is_left_to_the_page():
    fox = {"picture": "fox", "tint": "lime"}
    assert review(SMALL | {"looks": [fox, fox | {"picture": "<b>"}]})["looks"] == [fox, None]
    assert review(STORED_ROUND)["looks"] == [None] * 4


def test_a_round_that_todays_rules_refuse_plays_as_far_as_it_can():
    saved = json.loads(STORED_ROUND)
    saved["moves"][10] = "0 decline"
    replay = review(saved)
    assert (len(replay["frames"]), replay["cutShort"], replay["result"]["out"]) == (11, True, 1)


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        (" \n", {"code": "round_empty"}),
        (b"\x89PNG\r\n\x1a\n\0", {"code": "file_is_picture"}),
        ('{\n"rules": {},\n}', {"code": "round_not_json", "count": 2}),
        ("[" * 50_000, {"code": "round_not_json", "count": 1}),
        (SMALL | {"format": 3}, {"code": "round_newer"}),
        (SMALL | {"turn": 5}, {"code": "round_invalid", "detail": "turn: there is no seat 5, only 0 to 1"}),
        (
            SMALL | {"moves": ["0 play r1", "0 draw"]},
            {"code": "round_bad_move", "count": 2, "detail": "0 draw"},
        ),
        (SMALL | {"moves": ["x" * 999]}, {"code": "round_bad_move", "count": 1, "detail": "x" * 200}),
        (SMALL | {"moves": ["0 draw"] * 6001}, {"code": "round_too_long", "count": 6000}),
        (SMALL | {"draw": "r1 " * 195}, {"code": "round_too_many_cards", "count": 200}),
        (json.dumps(SMALL).ljust(250_001), {"code": "round_too_large", "count": 250}),
    ],
    ids=lambda each: each.get("code", "") if isinstance(each, dict) else "",
)
def test_a_file_that_is_no_round_is_refused_with_its_cause(file, refusal):
    assert review(file)["refusal"] == refusal


@pytest.mark.parametrize("key", ["names", "moves", "hands"])
def test_half_a_character_is_refused_in_words_that_can_be_sent(key):
    assert review(SMALL | {key: ["\ud800", "\ud800"]})["refusal"]["code"].startswith("round_")


@pytest.mark.parametrize("edition", EDITIONS)
def test_any_cards_at_all_get_an_answer(edition):
    random, answered = Random(1), 0
    for _ in range(300):
        piles = [
            " ".join(random.choices(list(FACES), k=random.randint(1, 12)))
            for _ in range(random.randint(4, 8))
        ]
        rules = {"edition": edition, **random.choice([{}, PARTY])}
        file = {"rules": rules, "hands": piles[2:], "draw": piles[0], "discard": piles[1], "color": "red"}
        answered += "frames" in review(file | {"moves": ["0 draw"]})
    assert answered > 100
