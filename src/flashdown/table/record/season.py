"""Who has won how often at a table. It follows the record, so a table that is loaded knows it too."""

from typing import Final

from msgspec.structs import replace

from flashdown.rules.editions import DEFAULT_EDITION
from flashdown.rules.options import Rules
from flashdown.table.protocol.updates import PastMatch, SeasonInfo, Standing
from flashdown.table.record.entries import (
    Cleared,
    Dealt,
    Entry,
    Folded,
    Renewed,
    Scored,
    Seated,
    StoredMatch,
    StoredSeason,
    StoredSeat,
    StoredStanding,
    Titled,
)
from flashdown.table.record.lineup import face_of, stored_face

_RECENT_MATCHES: Final = 20
_FORMER_PLAYERS_RANKED: Final = 20


class Season:
    def __init__(self) -> None:
        self.name: str | None = None
        self.settled = StoredSeason()  # Without the match on the sheet, which may yet be played on.
        self._info: SeasonInfo | None = None
        self._changed = False
        self._on_sheet: StoredMatch | None = None
        self._seating = Seated([], None, False)
        self._rules = Rules(DEFAULT_EDITION)
        self._day: str | None = None
        self._rounds = 0  # Of the present match.

    @property
    def info(self) -> SeasonInfo | None:
        """The same object for as long as it is true, since the room is compared at every command."""
        if self._changed:
            self._changed = False
            if (info := self._describe()) != self._info:
                self._info = info
        return self._info

    def note(self, entry: Entry) -> None:
        match entry:
            case Seated():
                before, self._seating = self._seating, entry
                if _faces(entry) == _faces(before):  # As after every race, which stores its times.
                    return
                self.settled = self._with_present_faces(self.settled)
            case Dealt():
                # A round that is played on stays won, until the longer match has a winner in its place.
                self._rules, self._day = entry.position.rules, entry.day
            case Scored(score):
                self._rounds += 1
                if not score.winners:
                    return
                players = [stored_face(each) for each in self._seating.seats]
                number = self.settled.matches + 1
                self._on_sheet = StoredMatch(
                    number,
                    self._rules.edition,
                    players,
                    score.totals,
                    score.winners,
                    self._rounds,
                    self._day,
                    self._rules.partners,
                )
            case Cleared():
                self.settled, self._on_sheet, self._rounds = self._so_far(), None, 0
            case Titled(name):
                self.name = name
            case Renewed():
                self.settled, self._on_sheet = StoredSeason(self.settled.number + 1), None
            case Folded():
                self.settled = entry.season
            case _:
                return
        self._changed = True

    def _so_far(self) -> StoredSeason:
        season, match = self.settled, self._on_sheet
        if match is None:
            return season
        standings = {_identity(each.who): each for each in season.standings}
        for seat, player in enumerate(match.players):
            before = standings.get(_identity(player), StoredStanding(player, 0, 0))
            wins = before.wins + (seat in match.winners)
            standings[_identity(player)] = StoredStanding(player, wins, before.played + 1)
        ranked = sorted(standings.values(), key=lambda each: (-each.wins, each.played))
        # Guests come and go for years, and the record must not grow with them.
        known = {_identity(each) for each in (*self._seating.with_resting, *match.players)}
        dropped = [each for each in ranked if _identity(each.who) not in known][_FORMER_PLAYERS_RANKED:]
        ranked = [each for each in ranked if each not in dropped]
        recent = [match, *season.recent][:_RECENT_MATCHES]
        return self._with_present_faces(StoredSeason(season.number, match.number, ranked, recent))

    def _with_present_faces(self, season: StoredSeason) -> StoredSeason:
        if not season.standings:
            return season
        present = {_identity(each): stored_face(each) for each in self._seating.with_resting}
        standings = [
            replace(each, who=present.get(_identity(each.who), each.who)) for each in season.standings
        ]
        return replace(season, standings=standings)

    def _describe(self) -> SeasonInfo | None:
        season = self._so_far()
        if self.name is None and not season.matches and season.number == 1:
            return None
        return SeasonInfo(
            self.name,
            season.number,
            season.matches,
            [Standing(face_of(each.who), each.wins, each.played) for each in season.standings],
            [*map(_as_shown, season.recent)],
            [face_of(each) for each in self._seating.resting],
        )


def _as_shown(match: StoredMatch) -> PastMatch:
    faces = [*map(face_of, match.players)]
    return PastMatch(
        match.number,
        match.edition,
        faces,
        match.totals,
        match.winners,
        match.rounds,
        match.day,
        match.in_pairs,
    )


def _identity(player: StoredSeat) -> int | str:
    """A bot that is taken off and added again has a new number, but people take it for the same."""
    return player.name if player.level else player.id


def _faces(seating: Seated) -> tuple[int, list[object]]:
    return len(seating.resting), [
        (each.id, each.name, each.level, each.look) for each in seating.with_resting
    ]
