"""What follows from a table's record without the rules: who played, who won, and the finished rounds."""

from collections.abc import Sequence

from flashdown.table.record.archive import ArchivedMatch, FinishedRound, Transcript, archived
from flashdown.table.record.entries import (
    Cleared,
    Dealt,
    Deleted,
    Entry,
    Folded,
    Forgave,
    Moved,
    Opened,
    Scored,
    Seated,
    Shelved,
)
from flashdown.table.record.first_turns import FirstTurns
from flashdown.table.record.lineup import Lineup, stored_face
from flashdown.table.record.season import Season
from flashdown.table.record.stand_in_reports import StandInReports


class Chronicle:
    def __init__(self) -> None:
        self.results: list[Scored] = []
        self.lineup = Lineup()
        self.season = Season()
        self.stand_in_reports = StandInReports()
        self.first_turns = FirstTurns()
        self.deleted = False
        self.forgiven: set[int] = set()  # The players who have had their press made in the present match.
        self.dealer: int | None = None  # Of the present match's latest round.
        self.events = 0  # How many that round has had. `play/` keeps this up to date.
        self.last_past_serial = 0  # The serial of the last match before the present one.
        self.unarchived: dict[int, ArchivedMatch] = {}  # Past matches not yet in the archive, by serial.
        self.deals = 0
        # A deal or a move starts at most one turn. So a round numbers its turns from the count of
        # those before it, which the record gives without replaying old rounds.
        self.steps = 0
        self.steps_before_deal = 0
        self._has_archive = True
        self._transcript: Transcript | None = None  # Of the latest deal.
        self._transcripts: list[Transcript] = []  # One for each result.

    def note_all(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self.note(entry)

    def note(self, entry: Entry) -> None:
        self.stand_in_reports.note(entry)
        self.first_turns.note(entry)
        if isinstance(entry, Moved):
            self.steps += 1
            if self._transcript:
                self._transcript.add(entry)
            return
        self.season.note(entry)
        match entry:
            case Opened(version):
                self._has_archive = version >= 3
            case Seated():
                self.lineup.note_seating(entry, self.events)
            case Dealt():
                self._note_deal(entry)
            case Scored():
                assert self._transcript is not None  # `check_rounds` refuses a result with no deal.
                self.results.append(entry)
                self._transcripts.append(self._transcript)
                self.lineup.note_result()
            case Cleared():
                self._archive_match()
                self.results, self._transcripts, self.dealer = [], [], None
                self.lineup.clear()
                self.forgiven.clear()
            case Forgave(player):
                self.forgiven.add(player)
            case Deleted(deleted):
                self.deleted = deleted
            case Folded():
                self.deals, self.steps, self.last_past_serial = entry.deals, entry.steps, self.season.played
                if not self._has_archive:
                    self.unarchived = {each.serial: archived(each, []) for each in entry.season.recent}
            case Shelved(serial, rounds) if serial in self.unarchived:
                self.unarchived[serial] = ArchivedMatch(self.unarchived[serial].match, rounds)
            case _:
                pass

    def _note_deal(self, entry: Dealt) -> None:
        self.dealer, self.steps_before_deal = entry.dealer, self.steps
        self.deals, self.steps = self.deals + 1, self.steps + 1
        self._transcript = Transcript(entry.position, self.deals)
        self.lineup.note_deal()

    def _archive_match(self) -> None:
        """Usually one match. Two if a season ended with a single round, which was then played on."""
        for match in self.season.settled.recent:
            if match.serial > self.last_past_serial:
                rounds = [*map(self.finished_round, range(match.rounds))]
                self.unarchived[match.serial] = archived(match, rounds)
        self.last_past_serial = self.season.played

    def finished_round(self, place: int) -> FinishedRound:
        """`place` is the round's index in the present match."""
        scored, transcript, faces = self.results[place], self._transcripts[place], self.lineup.faces
        players = [stored_face(faces[each]) for each in self.lineup.finishers[place]]
        names = [
            [faces[each.player].name for each in scored.stints if each.seat == seat] + [last.name]
            for seat, last in enumerate(players)
        ]
        return FinishedRound(transcript.deal, players, transcript.saved(names, scored))
