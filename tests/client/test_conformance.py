"""Names whatever an edition, a card or an event still lacks in the client."""

import json
from typing import get_args

import pytest

from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.events import Cause, Event
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.race import Defeat
from flashdown.table.protocol.updates import encode
from flashdown.table.views.setup import describe_setup
from tests.client.node import call

_CAUSES = {"took": get_args(Cause), "raced": get_args(Defeat)}
EVENTS = [
    {"type": kind, "seat": 0, "count": 1} | ({"cause": cause} if cause else {})
    for kind in (event.__struct_config__.tag for event in get_args(Event))
    for cause in _CAUSES.get(kind, [None])
]
TOLD_BY_THE_RACE = ["took.slap", "took.duel"]


def lacking(name, cards):
    traits = json.loads(encode(describe_setup({})))["editions"][name]
    return call("lacking.js", "ofEdition", name, traits, cards)


@pytest.mark.parametrize("name", EDITIONS)
def test_an_edition_and_its_cards(name):
    rules = Rules(name, **{kind.option: True for kind in edition_named(name).house_cards})
    assert lacking(name, sorted({card.name for card in deck_of(rules)})) == []


def test_every_event_has_words_and_a_sound_or_is_listed_as_silent():
    assert call("lacking.js", "ofEvents", EVENTS, TOLD_BY_THE_RACE) == []


def test_what_a_new_card_or_event_lacks_is_named():
    assert lacking("classic", ["wild-new"]) == [
        "a face for wild-new",
        "the words symbol.wild-new",
        "the words rules.wild-new",
    ]
    new_cause = [{"type": "took", "cause": "new"}]
    assert call("lacking.js", "ofEvents", new_cause, []) == ["a sound for took.new", "words for took.new"]
