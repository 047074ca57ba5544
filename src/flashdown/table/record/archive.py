"""A past match with its rounds. Each is stored apart from the record, so opening a table reads none."""

import msgspec
from msgspec import Struct

from flashdown.rules.formats.saved_round import SavedRound
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.record.entries import DECODE_ERRORS, StoredMatch, StoredSeat


class FinishedRound(Struct, frozen=True):
    deal: int  # Its number among all of the table's.
    players: list[StoredSeat]  # Who held each seat as it ended.
    saved: SavedRound


class ArchivedMatch(Struct, frozen=True):
    match: StoredMatch
    rounds: msgspec.Raw  # Decoded only when someone asks to watch one.


def archived(match: StoredMatch, rounds: list[FinishedRound]) -> ArchivedMatch:
    return ArchivedMatch(match, msgspec.Raw(msgspec.json.encode(rounds)))


def decode_archive(stored: dict[int, bytes]) -> dict[int, ArchivedMatch]:
    """A match that is damaged is left out, so that it hides no other."""
    matches = {}
    for serial, data in stored.items():
        try:
            matches[serial] = msgspec.json.decode(data, type=ArchivedMatch)
        except DECODE_ERRORS:
            continue
    return matches


def rounds_of(past: ArchivedMatch) -> list[FinishedRound]:
    try:
        return msgspec.json.decode(past.rounds, type=list[FinishedRound])
    except DECODE_ERRORS as error:
        raise IllegalMoveError(Refusal("round_invalid", detail=str(error))) from None
