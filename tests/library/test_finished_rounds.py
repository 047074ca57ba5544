"""`Match.save_finished`: a round can be saved although the next one has been dealt."""

import json

import pytest

from flashdown import Match, make_bot
from flashdown.rules.editions import EDITIONS
from flashdown.table.views.review import review


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_round_of_a_match_is_saved_as_it_was_played(edition):
    match, bot = Match(edition, 3, 1), make_bot("random", 1)
    for done in (1, 2):
        while len(match.results) < done:
            match.apply(bot.choose(match.view(match.asking)))
        text = match.save_finished(["Ann", "Bo", "Cy"])
        again = Match.load(text)
        assert (again.results, list(again.finished_history)) == (match.results[-1:], match.finished_history)
        assert json.loads(review(text.encode()))["names"] == ["Ann", "Bo", "Cy"]
    with pytest.raises(ValueError, match="3 seats need 3, not 1"):
        match.save_finished(["Ann"])


def test_a_round_that_is_under_way_can_be_saved_with_names_too():
    match = Match("classic", 2, 1)
    text = match.save(["Ann", "Bo"])
    assert json.loads(text) == json.loads(match.save()) | {"names": ["Ann", "Bo"]}
    assert Match.load(text).legal_moves == match.legal_moves


def test_a_round_must_have_ended():
    with pytest.raises(ValueError, match="no round has been played"):
        Match("classic").save_finished()
