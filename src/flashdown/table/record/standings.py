"""Each player's wins in a season. One person has one row."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from flashdown.table.names import outlines_of
from flashdown.table.record.entries import StoredMatch, StoredSeat, StoredStanding
from flashdown.table.record.lineup import stored_face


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
