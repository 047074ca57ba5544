"""Who has sat where in a match, so that results and the log keep the names of those who played."""

from typing import Final

from flashdown.table.protocol.updates import Change, Face
from flashdown.table.record.entries import Seated, StoredSeat

_MOST_CHANGES_LOGGED: Final = 60  # In one round.


class Lineup:
    """It follows the record's seatings, so a restart loses nothing."""

    def __init__(self) -> None:
        self.changes: tuple[Change, ...] = ()  # Since the latest deal.
        self.finishers: list[tuple[int, ...]] = []  # Who held each seat as each round ended.
        self.faces: dict[int, Face] = {}  # Of everyone who has played in this match, as they last did.
        self._seating = Seated([], None, False)
        self.dealt = 0  # How many seats the latest deal had.

    def clear(self) -> None:
        self.changes, self.finishers, self.faces, self.dealt = (), [], {}, 0

    def note_deal(self) -> None:
        self.changes, self.dealt = (), len(self._seating.seats)

    def note_result(self) -> None:
        self.faces |= {each.id: face_of(each) for each in self._seating.seats}
        self.finishers.append(tuple(each.id for each in self._seating.seats))

    def note_seating(self, seating: Seated, events: int) -> None:
        """`events` is how many the round has had so far."""
        before, self._seating = self._seating, seating
        if not self.dealt:
            return
        earlier, now = ({each.id: each for each in _people(one)} for one in (before, seating))
        found = [Change(events, "left", face_of(each)) for key, each in earlier.items() if key not in now]
        found += [Change(events, "came", face_of(each)) for key, each in now.items() if key not in earlier]
        if len(self.changes) >= _MOST_CHANGES_LOGGED:
            found = []
        for seat, holder in enumerate(seating.seats):
            if seat >= min(self.dealt, len(before.seats)):
                if all(each.id != holder.id for each in before.seats):
                    found.append(Change(events, "seated", face_of(holder), seat))
            elif holder.id != (last := before.seats[seat]).id:
                self.faces.setdefault(last.id, face_of(last))
                found.append(Change(events, "took_over", face_of(holder), seat, face_of(last)))
        self.changes += tuple(found)


def _people(seating: Seated) -> list[StoredSeat]:
    return [each for each in seating.everyone if each.level is None]


def face_of(seat: StoredSeat) -> Face:
    return Face(seat.id, seat.name, seat.level, seat.unnamed, seat.look)


def stored_face(who: Face | StoredSeat) -> StoredSeat:
    """Only what is needed to show them: no tokens, head start or reaction times."""
    return StoredSeat(who.id, who.name, 0, who.level, unnamed=who.unnamed, look=who.look)
