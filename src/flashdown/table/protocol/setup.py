"""The forms, limits and durations that a page needs, so that it keeps no copy of its own."""

from collections.abc import Mapping
from typing import get_args

from flashdown.bots.levels import LEVELS
from flashdown.rules.cards import in_order
from flashdown.rules.decks import DECKS
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Edition
from flashdown.table import timing
from flashdown.table.modes.unit.pad import SIZES, deck_points
from flashdown.table.people.fairness import LONGEST_HEAD_START, MOST_EXTRA_SECONDS
from flashdown.table.protocol.settings import describe_settings
from flashdown.table.protocol.updates import Emoji


def describe_setup(defaults: Mapping[str, object]) -> dict[str, object]:
    return {
        "forms": describe_settings(),
        "defaults": dict(defaults),
        "levels": LEVELS,
        "emoji": get_args(Emoji),
        "fewestPlayers": MIN_PLAYERS,
        "mostPlayers": MAX_PLAYERS,
        "longestHeadStart": LONGEST_HEAD_START,
        "mostExtraSeconds": MOST_EXTRA_SECONDS,
        "silence": timing.SILENCE,
        "deafAfterWaitBegins": timing.DEAF_AFTER_WAIT_BEGINS,
        "earlySlapLock": timing.EARLY_SLAP_LOCK,
        "resultShown": timing.RESULT_SHOWN,
        "holdToReset": timing.HOLD_TO_RESET,
        "lateSlap": timing.LATE_SLAP,
        "lightRaces": timing.LIGHT_RACES,
        "units": {edition: _describe_unit(edition) for edition in SIZES},
        "unitSpeeds": timing.UNIT_SPEEDS,
    }


def _describe_unit(edition: Edition) -> dict[str, object]:
    faces = {card.symbol: card.points for card in in_order(DECKS[edition])}
    return {"players": SIZES[edition][1], "points": list(faces.items()), "deck": deck_points(edition)}
