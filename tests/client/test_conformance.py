"""Names whatever an edition, a card or an event still lacks in the client."""

import json
from pathlib import Path
from typing import get_args

import pytest

import flashdown
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.events import Cause, Event
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.race import STAKED_RACE, Defeat
from flashdown.table.protocol.updates import encode
from flashdown.table.views.setup import describe_setup
from tests.client.node import call

FOLDERS = Path(flashdown.__file__).parent / "web/editions"
_CAUSES = {"took": get_args(Cause), "raced": get_args(Defeat)}
EVENTS = [
    {"type": kind, "seat": 0, "count": 1} | ({"cause": cause} if cause else {})
    for kind in (event.__struct_config__.tag for event in get_args(Event))
    for cause in _CAUSES.get(kind, [None])
]
TOLD_BY_THE_RACE = ["took.slap", "took.duel"]


def traits_of(name):
    return json.loads(encode(describe_setup({})))["editions"][name]


def lacking(name, cards):
    return call("lacking.js", "ofEdition", name, traits_of(name), cards)


def lacking_in_folder(name, folder):
    edition, traits, index = edition_named(name), traits_of(name), folder / "index.js"
    duels = edition.race is STAKED_RACE or "last_card_duel" in edition.options
    called_for = {
        "centrepiece": "every table",
        "scenes": "the three pictures that teach it",
        "passedLayer": duels and traits["passable"] and "duels on a screen that is passed round",
        "sounds": edition.draw_delay and "its delayed draws",
        "unit": traits["unit"] and "its unit",
        "substitutes": traits["unit"] and "its unit with an ordinary deck",
    }
    exported = call("lacking.js", "exportsOf", index.as_uri()) if index.exists() else []
    lacks = [
        f"`{part}` in index.js, for {why}" for part, why in called_for.items() if why and part not in exported
    ]
    if traits["unit"] and not (folder / "one-screen.css").exists():
        lacks.append("one-screen.css, for its unit")
    imported = (FOLDERS / "index.css").read_text("utf-8")
    sheets = [f"{name}/{sheet.name}" for sheet in sorted(folder.glob("*.css"))]
    return lacks + [
        f"an import of {sheet} in editions/index.css" for sheet in sheets if sheet not in imported
    ]


@pytest.mark.parametrize("name", EDITIONS)
def test_an_edition_and_its_cards(name):
    assert lacking_in_folder(name, FOLDERS / name) == []
    rules = Rules(name, **{kind.option: True for kind in edition_named(name).house_cards})
    assert lacking(name, sorted({card.name for card in deck_of(rules)})) == []


def test_an_empty_folder_is_told_what_its_traits_call_for(tmp_path):
    assert lacking_in_folder("attack", tmp_path) == [
        "`centrepiece` in index.js, for every table",
        "`scenes` in index.js, for the three pictures that teach it",
        "`sounds` in index.js, for its delayed draws",
        "`unit` in index.js, for its unit",
        "`substitutes` in index.js, for its unit with an ordinary deck",
        "one-screen.css, for its unit",
    ]


def test_a_folder_that_is_half_done_is_told_the_rest(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "index.js").write_text("export function centrepiece() {}")
    (tmp_path / "index.css").touch()
    assert lacking_in_folder("classic", tmp_path) == [
        "`scenes` in index.js, for the three pictures that teach it",
        "`passedLayer` in index.js, for duels on a screen that is passed round",
        "an import of classic/index.css in editions/index.css",
    ]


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
