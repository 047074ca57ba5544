"""All that a table's record tells without asking the rules: who played, who won, and the finished rounds."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.saved_round import SavedRound
from flashdown.table.record.entries import (
    Cleared,
    Dealt,
    Entry,
    Folded,
    Moved,
    Renewed,
    Scored,
    Seated,
    Shelved,
    StoredSeat,
)
from flashdown.table.record.lineup import Lineup, stored_face
from flashdown.table.record.season import Season
from flashdown.table.record.transcript import Transcript


class FinishedRound(Struct, frozen=True):
    deal: int  # Its number among all of the table's.
    players: list[StoredSeat]  # Who held each seat as it ended.
    saved: SavedRound


class Chronicle:
    def __init__(self) -> None:
        self.results: list[Scored] = []
        self.lineup = Lineup()
        self.season = Season()
        self.shelf: list[Shelved] = []  # The rounds of the earlier matches that the season lists.
        self.deals = 0
        # A deal or a move starts at most one turn. So a round numbers its turns from the count of
        # those before it, which the record gives without replaying old rounds.
        self.steps = 0
        self._transcript: Transcript | None = None  # Of the latest deal.
        self._transcripts: list[Transcript] = []  # One for each result.

    def note_all(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self.note(entry)

    def note(self, entry: Entry) -> None:
        if isinstance(entry, Moved):
            self.steps += 1
            if self._transcript:
                self._transcript.add(entry)
            return
        matches = self.season.settled.matches
        self.season.note(entry)
        match entry:
            case Seated():
                self._note_seating(entry)
            case Dealt():
                self._note_deal(entry)
            case Scored():
                assert self._transcript is not None  # `check_rounds` refuses a result with no deal.
                self.results.append(entry)
                self._transcripts.append(self._transcript)
                self.lineup.note_result()
            case Cleared():
                if self.season.settled.matches > matches:
                    self._shelve_match()
                self._forget_match()
            case Renewed():
                self.shelf = []
            case Folded():
                self.deals, self.steps = entry.deals, entry.steps
            case Shelved():
                self.shelf.append(entry)
            case _:
                pass

    def _note_seating(self, seating: Seated) -> None:
        self.lineup.note_seating(seating, 0)

    def _note_deal(self, entry: Dealt) -> None:
        self.deals, self.steps = self.deals + 1, self.steps + 1
        self._transcript = Transcript(entry.position, self.deals)
        self.lineup.note_deal()

    def _shelve_match(self) -> None:
        season = self.season.settled
        rounds = msgspec.json.encode([*map(self._of_this_match, range(len(self.results)))])
        self.shelf = [*self.shelf, Shelved(season.matches, msgspec.Raw(rounds))][-len(season.recent) :]

    def _forget_match(self) -> None:
        self.results, self._transcripts = [], []
        self.lineup.clear()

    def finished_round(self, match: int | None, number: int | None) -> FinishedRound:
        """From 1 or else the last, of the season's match with this number or else the present one."""
        if match is None or match > self.season.settled.matches:
            return self._of_this_match(_place(number, len(self.results)))
        rounds = self._from_shelf(match)
        return rounds[_place(number, len(rounds))]

    def _of_this_match(self, place: int) -> FinishedRound:
        scored, transcript, faces = self.results[place], self._transcripts[place], self.lineup.faces
        players = [stored_face(faces[each]) for each in self.lineup.finishers[place]]
        names = [
            [faces[each.player].name for each in scored.stints if each.seat == seat] + [last.name]
            for seat, last in enumerate(players)
        ]
        return FinishedRound(transcript.deal, players, transcript.saved(names, scored))

    def _from_shelf(self, match: int) -> Sequence[FinishedRound]:
        if not (shelved := next((each for each in self.shelf if each.match == match), None)):
            raise IllegalMoveError(Refusal("stale"))
        try:
            return msgspec.json.decode(shelved.rounds, type=list[FinishedRound])
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise IllegalMoveError(Refusal("round_invalid", detail=str(error))) from None


def _place(number: int | None, rounds: int) -> int:
    if not rounds:
        raise IllegalMoveError(Refusal("not_finished"))
    if number is not None and not 1 <= number <= rounds:
        raise IllegalMoveError(Refusal("round_not_played", count=rounds))
    return (number or rounds) - 1
