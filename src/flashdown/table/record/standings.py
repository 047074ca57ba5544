"""Each player's wins in a season. One person has one row."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from flashdown.table.people.names import is_same_name
from flashdown.table.record.entries import StoredMatch, StoredSeat, StoredStanding
from flashdown.table.record.lineup import stored_face


def identity(player: StoredSeat) -> int | str:
    """A bot that is taken off and added again has a new number, but people take it for the same."""
    return player.name if player.level else player.id


def standings_of(match: StoredMatch) -> list[StoredStanding]:
    return [StoredStanding(each, int(seat in match.winners), 1) for seat, each in enumerate(match.players)]


def added_up(rows: Iterable[StoredStanding]) -> list[StoredStanding]:
    """Most wins first, and then fewest matches played. A row has the last face that it is given."""
    sums: dict[int | str, StoredStanding] = {}
    for row in rows:
        before = sums.get(identity(row.who), StoredStanding(row.who, 0, 0))
        sums[identity(row.who)] = StoredStanding(row.who, before.wins + row.wins, before.played + row.played)
    return sorted(sums.values(), key=lambda each: (-each.wins, each.played))


def with_faces(rows: list[StoredStanding], players: Iterable[StoredSeat]) -> list[StoredStanding]:
    faces = {identity(each): stored_face(each) for each in players}
    return [replace(each, who=faces.get(identity(each.who), each.who)) for each in rows]


def without_doubles(rows: list[StoredStanding], players: Collection[StoredSeat]) -> list[StoredStanding]:
    """Before format 3, someone who left and came back got a new id, and so a second row."""
    people = [each for each in players if not each.level]
    here = {each.id for each in people}
    people += sorted((each.who for each in rows if not each.who.level), key=lambda each: -each.id)

    def latest(who: StoredSeat) -> StoredSeat:
        if who.level or who.id in here:
            return who
        return stored_face(next(each for each in people if is_same_name(each.name, who.name)))

    return added_up(replace(each, who=latest(each.who)) for each in rows)
