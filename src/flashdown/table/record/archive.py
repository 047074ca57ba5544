"""Finished rounds and past matches. They are stored apart from the record, so opening a table reads none."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from flashdown.rules.formats.position import Position
from flashdown.rules.formats.saved_round import LONGEST_NAME, Result, SavedRound
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.record.entries import DECODE_ERRORS, Moved, Scored, StoredMatch, StoredSeat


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


def result_of(scored: Scored) -> Result:
    return Result(**asdict(scored.score), hands=tuple(scored.hands))


class Transcript:
    """A round's deal and moves, kept so that it can be downloaded once it is over.

    It is built from the record's entries alone, so it also holds a round that today's rules refuse."""

    def __init__(self, position: Position, deal: int) -> None:
        self.deal = deal  # Its number among all of the table's.
        self._position = position
        self._moves = bytearray()  # One to a line. The entries themselves would take far more memory.
        self._picks: list[int] = []
        self._shuffles: list[str] = []
        self._shots: list[int] = []

    def add(self, entry: Moved) -> None:
        self._moves += f"{entry.move}\n".encode()
        self._picks += entry.picks
        self._shuffles += entry.shuffles
        self._shots += entry.shots

    def saved(self, names: Sequence[Sequence[str]], scored: Scored) -> SavedRound:
        """`names` has all who played each seat, in their order."""
        position = replace(
            self._position,
            picks=tuple(self._picks),
            shuffles=tuple(self._shuffles),
            shots=tuple(self._shots),
            moves=tuple(self._moves.decode().splitlines()),
        )
        return SavedRound(
            position, tuple(" / ".join(each)[-LONGEST_NAME:] for each in names), result_of(scored)
        )
