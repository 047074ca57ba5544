"""Who has won how often at a table, with one row for each person. It is worked out from the record."""

from collections.abc import Collection, Iterable
from typing import Final

from msgspec.structs import replace

from flashdown.rules.editions import DEFAULT_EDITION
from flashdown.rules.options import Rules
from flashdown.rules.scoring import Score
from flashdown.table.names import outlines_of
from flashdown.table.protocol.updates import PastMatch, PastSeason, SeasonInfo, SeasonStanding
from flashdown.table.record.entries import (
    Cleared,
    Dealt,
    EndedSeason,
    Entry,
    Erased,
    Folded,
    Rejoined,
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

MATCHES_ON_A_PAGE: Final = 20
_FORMER_PLAYERS_SHOWN: Final = 20  # Limits those who left without a win, or the list would only grow.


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
        """The same object until it changes, since the room is compared at every command."""
        if self._changed:
            self._changed = False
            if (info := self._describe()) != self._info:
                self._info = info
        return self._info

    @property
    def played(self) -> int:
        """How many matches are settled, in all seasons."""
        return self.settled.before + self.settled.matches

    @property
    def first_serial(self) -> int:
        """The serial of the oldest match that has not been erased."""
        return next(iter(self.settled.earlier), self.settled).before + 1

    @property
    def people(self) -> list[StoredSeat]:
        """Everyone who has a standing, from the latest season back."""
        season = self._so_far()
        seasons = [season.standings, *(each.standings for each in reversed(season.earlier))]
        return [row.who for rows in seasons for row in rows if not row.who.level]

    def note(self, entry: Entry) -> None:
        season = self.settled
        match entry:
            case Seated():
                before, self._seating = self._seating, entry
                if _shown_of(entry) == _shown_of(before):  # As after every race, which stores its times.
                    return
                self.settled = replace(season, standings=with_faces(season.standings, entry.with_resting))
            case Dealt():
                # A round that is played on stays won, until the longer match has a winner in its place.
                self._rules, self._day = entry.position.rules, entry.day
            case Scored(score):
                self._rounds += 1
                if not score.winners:
                    return
                self._on_sheet = self._as_match(score)
            case Cleared():
                self.settled, self._on_sheet, self._rounds = self._so_far(), None, 0
            case Titled(name):
                self.name = name
            case Renewed(day):
                self.settled, self._on_sheet = _renewed(self._so_far(), day), None
            case Rejoined() if season.earlier:
                self.settled = _rejoined(season)
            case Erased():
                recent = [each for each in season.recent if each.serial > season.before]
                self.settled = replace(season, recent=recent, earlier=[])
            case Folded():
                self.settled = entry.season
                self.settled = self._so_far()
            case _:
                return
        self._changed = True

    def as_shown(self, match: StoredMatch) -> PastMatch:
        seasons: list[StoredSeason | EndedSeason] = [self.settled, *reversed(self.settled.earlier)]
        season = next((each for each in seasons if each.before < match.serial), seasons[-1])
        return PastMatch(
            match.serial,
            season.number,
            match.serial - season.before,
            match.edition,
            [*map(face_of, match.players)],
            match.totals,
            match.winners,
            match.rounds,
            match.day,
            match.in_pairs,
        )

    def _as_match(self, score: Score) -> StoredMatch:
        return StoredMatch(
            self.played + 1,
            self._rules.edition,
            [*map(stored_face, self._seating.seats)],
            score.totals,
            score.winners,
            self._rounds,
            self._day,
            self._rules.partners,
        )

    def _so_far(self) -> StoredSeason:
        """The season, counting the match that is still on the score sheet."""
        season, players = self.settled, self._seating.with_resting
        if match := self._on_sheet:
            season = replace(
                season,
                matches=season.matches + 1,
                standings=added_up(season.standings + standings_of(match)),
                recent=[match, *season.recent][:MATCHES_ON_A_PAGE],
            )
        return replace(season, standings=with_faces(merge_namesakes(season.standings, players), players))

    def _describe(self) -> SeasonInfo | None:
        season = self._so_far()
        if self.name is None and not season.matches and season.number == 1:
            return None
        last = season.earlier[-1] if season.earlier else None
        return SeasonInfo(
            self.name,
            season.number,
            season.matches,
            self._rows(season.standings),
            [*map(self.as_shown, season.recent)],
            [face_of(each) for each in self._seating.resting],
            season.before + season.matches,
            self._seating.link_number,
            PastSeason(last.number, last.matches, self._rows(last.standings), last.ended) if last else None,
        )

    def _rows(self, standings: list[StoredStanding]) -> list[SeasonStanding]:
        here = {identity(each) for each in self._seating.with_resting}
        former = [
            identity(each.who) for each in standings if not each.wins and identity(each.who) not in here
        ]
        hidden = set(former[_FORMER_PLAYERS_SHOWN:])
        shown = (each for each in standings if identity(each.who) not in hidden)
        return [SeasonStanding(face_of(each.who), each.wins, each.played) for each in shown]


def _renewed(season: StoredSeason, day: str | None) -> StoredSeason:
    ended = EndedSeason(season.number, season.matches, season.standings, season.before, day)
    before = season.before + season.matches
    return StoredSeason(season.number + 1, 0, [], season.recent, before, [*season.earlier, ended])


def _rejoined(season: StoredSeason) -> StoredSeason:
    *earlier, last = season.earlier
    standings = added_up(last.standings + season.standings)
    return StoredSeason(
        last.number, last.matches + season.matches, standings, season.recent, last.before, earlier
    )


def _shown_of(seating: Seated) -> object:
    faces = [(each.id, each.name, each.level, each.look) for each in seating.with_resting]
    return len(seating.resting), seating.link_number, faces


def identity(player: StoredSeat) -> int | str:
    """A bot that is taken off and added again has a new id, so bots are matched by name."""
    return player.name if player.level else player.id


def standings_of(match: StoredMatch) -> list[StoredStanding]:
    return [StoredStanding(each, int(seat in match.winners), 1) for seat, each in enumerate(match.players)]


def added_up(rows: Iterable[StoredStanding]) -> list[StoredStanding]:
    """Most wins first, and then fewest matches played. A player's last name and look are kept."""
    sums: dict[int | str, StoredStanding] = {}
    for row in rows:
        before = sums.get(identity(row.who), StoredStanding(row.who, 0, 0))
        sums[identity(row.who)] = StoredStanding(row.who, before.wins + row.wins, before.played + row.played)
    return sorted(sums.values(), key=lambda each: (-each.wins, each.played))


def with_faces(rows: list[StoredStanding], players: Iterable[StoredSeat]) -> list[StoredStanding]:
    faces = {identity(each): stored_face(each) for each in players}
    return [replace(each, who=faces.get(identity(each.who), each.who)) for each in rows]


def merge_namesakes(rows: list[StoredStanding], players: Collection[StoredSeat]) -> list[StoredStanding]:
    """The row of someone who has gone is added to that of whoever now has their name.

    People come back under a new id, as "Bob 2" until "Bob" is removed, or in a record from before format 3.
    """
    here = {each.id for each in players}
    gone = [each.who for each in rows if each.who.id not in here]

    def rank(who: StoredSeat) -> tuple[bool, int]:
        return who.id in here, who.id

    people = sorted((each for each in [*gone, *players] if not each.level), key=rank)
    by_outline = {outline: each for each in people for outline in outlines_of(each.name)}

    def latest(who: StoredSeat) -> StoredSeat:
        if who.level or who.id in here:
            return who
        return stored_face(max((by_outline[each] for each in outlines_of(who.name)), key=rank))

    return added_up(replace(each, who=latest(each.who)) for each in rows)
