"""What a bot did for each person in their latest absence, so that they can be told."""

from msgspec.structs import replace

from flashdown.table.protocol.updates import StoodIn
from flashdown.table.record.entries import Cleared, Dealt, Entry, Moved, Seated, StoredSeat


class StandInReports:
    """They follow the record, so a restart loses nothing."""

    def __init__(self) -> None:
        self.by_player: dict[int, StoodIn] = {}
        self._seats: dict[int, StoredSeat] = {}

    def note(self, entry: Entry) -> None:
        if isinstance(entry, Moved):
            if entry.stand_ins or self.by_player:
                self._note_move(entry)
        elif isinstance(entry, Seated):
            self._seats = dict(enumerate(entry.seats))
        elif isinstance(entry, Dealt):
            self.by_player = {player: each for player, each in self.by_player.items() if not each.back}
        elif isinstance(entry, Cleared):
            self.by_player = {}

    def _note_move(self, entry: Moved) -> None:
        """Parses the move's text without the rules, since today's rules may refuse a move of an old round."""
        first, verb, card, *_ = (*entry.move.split(), "", "", "")
        for seat, holder in self._seats.items():
            report = self.by_player.get(holder.id)
            if seat in entry.stand_ins and holder.level is None:
                report = report if report and not report.back else StoodIn((), {}, back=False)
                self.by_player[holder.id] = _with_move(report, first if first == "race" else verb, card)
            elif report and (first, verb) == (str(seat), "play"):
                self.by_player[holder.id] = replace(report, back=True)


def _with_move(report: StoodIn, verb: str, card: str) -> StoodIn:
    if verb == "play":
        return replace(report, cards=(*report.cards, card))
    return replace(report, moves=report.moves | {verb: report.moves.get(verb, 0) + 1})
