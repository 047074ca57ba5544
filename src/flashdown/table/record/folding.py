"""Shortens a record, so that a table opens as quickly after years as after an evening."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from flashdown.table.people.tokens import names_of_removed
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.entries import (
    RECORD_VERSION,
    Cleared,
    Configured,
    Entry,
    Folded,
    Seated,
    Titled,
    Voided,
    decode_record,
    encode_entry,
    highest_number,
    opening_of,
    settings_of,
)

_VOIDED_REMEMBERED: Final = 100  # Whoever comes with an older token is met as a stranger.


def fold(stored: Sequence[bytes]) -> list[bytes]:
    """A record of the same table, with all that comes before the present match summed up."""
    entries = decode_record(stored)
    opening = replace(opening_of(entries), version=RECORD_VERSION)
    past = max((place + 1 for place, each in enumerate(entries) if isinstance(each, Cleared)), default=1)
    summary = _sum_up(entries[:past]) if past > 1 else []
    return [*map(encode_entry, (opening, *summary)), *stored[past:]]


def _sum_up(entries: Sequence[Entry]) -> list[Entry]:
    past = Chronicle()
    past.note_all(entries)
    season = past.season
    removed = names_of_removed(entries)
    voided = {each.token_hash: each for each in entries if isinstance(each, Voided)}.values()
    return [
        *([] if season.name is None else [Titled(season.name)]),
        Configured(settings_of(entries)),
        *[replace(each, name=removed.get(each.token_hash)) for each in voided][-_VOIDED_REMEMBERED:],
        *[each for each in entries if isinstance(each, Seated)][-1:],
        Folded(season.settled, past.deals, past.steps, highest_number(entries)),
        *past.shelf,
    ]
