"""The forms, limits and durations that a page needs, so that it keeps no copy of its own."""

from collections.abc import Mapping
from typing import get_args

from flashdown.bots.levels import LEVELS
from flashdown.rules.cards import KINDS, cards_of, in_order
from flashdown.rules.editions import DEFAULT_EDITION, EDITIONS, EditionName, edition_named
from flashdown.rules.options import FEWEST_IN_PAIRS, MAX_PLAYERS, MIN_PLAYERS
from flashdown.rules.race import FASTEST_REACTION, RACES, STAKED_RACE
from flashdown.table import timing
from flashdown.table.editions import lesson_of, unit_of
from flashdown.table.modes.unit.pad import deck_points
from flashdown.table.names import BOT_NAMES, LONGEST_TABLE_NAME
from flashdown.table.protocol.looks import PICTURES, TINTS
from flashdown.table.protocol.messages import LONGEST_HEAD_START, MOST_EXTRA_SECONDS
from flashdown.table.protocol.settings import form_of
from flashdown.table.protocol.updates import Emoji
from flashdown.table.record.table_file import LARGEST_TABLE_FILE
from flashdown.table.views.review import LARGEST_ROUND


def describe_setup(defaults: Mapping[str, object]) -> dict[str, object]:
    return {
        "forms": {name: form_of(name) for name in EDITIONS},
        "defaults": dict(defaults),
        "levels": LEVELS,
        "pictures": PICTURES,
        "tints": TINTS,
        "botNames": BOT_NAMES,
        "emoji": get_args(Emoji),
        "fewestPlayers": MIN_PLAYERS,
        "fewestInPairs": FEWEST_IN_PAIRS,
        "mostPlayers": MAX_PLAYERS,
        "longestHeadStart": LONGEST_HEAD_START,
        "mostExtraSeconds": MOST_EXTRA_SECONDS,
        "longestTableName": LONGEST_TABLE_NAME,
        "largestRound": LARGEST_ROUND,
        "largestTableFile": LARGEST_TABLE_FILE,
        "silence": timing.SILENCE,
        "deafAfterWaitBegins": timing.DEAF_AFTER_WAIT_BEGINS,
        "fastestReaction": FASTEST_REACTION,
        "earlySlapLock": timing.EARLY_SLAP_LOCK,
        "resultShown": timing.RESULT_SHOWN,
        "holdToReset": timing.HOLD_TO_RESET,
        "lateSlap": timing.LATE_SLAP,
        "deletedFor": timing.DELETED_FOR,
        "lightRaces": timing.LIGHT_RACES,
        "races": RACES,
        "stakedRace": STAKED_RACE,
        "editions": {name: _describe_edition(name) for name in EDITIONS},
        "defaultEdition": DEFAULT_EDITION,
        "houseCards": {kind.option: cards_of(kind)[0] for kind in KINDS.values() if kind.option},
        "unitSpeeds": timing.UNIT_SPEEDS,
    }


def _describe_edition(name: EditionName) -> dict[str, object]:
    edition = edition_named(name)
    return {
        "headline": edition.headline,
        "clocked": edition.clocked,
        "race": edition.race,
        "passable": edition.passable,
        "lesson": lesson_of(name) is not None,
        "examples": edition.examples,
        "unit": _describe_unit(name),
    }


def _describe_unit(name: EditionName) -> dict[str, object] | None:
    if not (unit := unit_of(name)):
        return None
    points = {card.symbol: card.points for card in in_order(edition_named(name).cards)}
    sizes = {"fewest": unit.fewest_players, "players": unit.most_players}
    return sizes | {"points": list(points.items()), "deck": deck_points(name)}
