"""Who has had their first turn of the present match."""

from flashdown.table.record.entries import Cleared, Dealt, Entry, Moved, Seated


class FirstTurns:
    """It follows the record, so a restart neither takes a first turn away nor gives another.

    Only a turn with a play or a draw counts: a press after taking a penalty teaches nobody to choose a card.
    """

    def __init__(self) -> None:
        self.had: set[int] = set()
        self._in_turn: set[int] = set()  # They have played or drawn, and their turn has yet to end.
        self._player_at: dict[str, int] = {}  # By seat, as a move spells it.

    def note(self, entry: Entry) -> None:
        if isinstance(entry, Moved):
            seat, verb, *_ = (*entry.move.split(), "", "")
            if verb in ("play", "draw") and seat in self._player_at:
                self._in_turn.add(self._player_at[seat])
            elif verb in ("press", "slap") or entry.move == "timeout":
                self._end_turn()
        elif isinstance(entry, Seated):
            self._player_at = {str(seat): each.id for seat, each in enumerate(entry.seats)}
        elif isinstance(entry, Dealt):
            self._end_turn()
        elif isinstance(entry, Cleared):
            self.had, self._in_turn = set(), set()

    def _end_turn(self) -> None:
        self.had |= self._in_turn
        self._in_turn.clear()
