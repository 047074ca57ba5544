"""Finds damage that leaves a record's entries readable, so that it is refused on loading and not in play."""

from collections.abc import Sequence

from flashdown.rules.formats.position import check_seat, check_seats
from flashdown.rules.formats.saved_round import check_result
from flashdown.table.record.archive import result_of
from flashdown.table.record.entries import Dealt, Entry, Folded, RecordError, Scored, Seated, StoredMatch


def check_match(match: StoredMatch) -> None:
    """Raises ValueError."""
    if len(match.totals) != len(match.players):
        raise ValueError("a past match does not have a total for each player")
    for winner in match.winners:
        check_seat("winners", winner, len(match.players))


def check_rounds(entries: Sequence[Entry]) -> None:
    """Raises RecordError. It checks seats and shapes and no rule, since the rules may have changed."""
    dealt = 0
    seated: set[int] = set()
    seated_since_deal: set[int] = set()
    for number, entry in enumerate(entries):
        try:
            if isinstance(entry, Seated):
                seated = {each.id for each in entry.seats}
                if len(seated) != len(entry.seats):
                    raise ValueError("someone has two seats")
                seated_since_deal |= seated
            elif isinstance(entry, Dealt):
                dealt, seated_since_deal = len(entry.position.hands), set(seated)
                check_seats(entry.position)
                check_seat("dealer", entry.dealer, dealt)
            elif isinstance(entry, Scored):
                check_result(result_of(entry), dealt)
                if not all(stint.player in seated_since_deal for stint in entry.stints):
                    raise ValueError("its result names someone who had no seat")
                if len(seated) != dealt or len(entry.feats) not in (0, dealt):
                    raise ValueError("its result does not have a hand for each seat")
            elif isinstance(entry, Folded):
                for match in entry.season.recent:
                    check_match(match)
        except ValueError as error:
            raise RecordError(f"entry {number} is damaged: {error}") from None
