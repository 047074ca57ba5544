"""A round's deal and moves, kept so that it can be downloaded once it is over."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from flashdown.rules.formats.position import Position
from flashdown.rules.formats.saved_round import LONGEST_NAME, Result, SavedRound
from flashdown.table.record.entries import Moved, Scored


def result_of(scored: Scored) -> Result:
    return Result(**asdict(scored.score), hands=tuple(scored.hands))


class Transcript:
    """Built from the record's entries alone, so it also holds a round that today's rules refuse."""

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
