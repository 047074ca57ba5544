"""Shortens a record, so that a table opens as quickly after years as after an evening."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.entries import (
    RECORD_VERSION,
    Cleared,
    Configured,
    Dealt,
    Deleted,
    Entry,
    Folded,
    Seated,
    Titled,
    Voided,
    decode_record,
    encode_entry,
    highest_number,
    names_of_removed,
    opening_of,
    settings_of,
)

_VOIDED_REMEMBERED: Final = 100  # An older voided token is treated as unknown.


class Folding(NamedTuple):
    """Must be stored in one transaction."""

    record: list[bytes]  # In place of the table's entries.
    archive: dict[int, bytes]  # Matches to add to its archive, by serial.
    erase_before: int  # Those with a lower serial are to be deleted from it.


def fold(stored: Sequence[bytes]) -> Folding:
    """The same table in today's format, with all that comes before the present match summed up."""
    entries = decode_record(stored)
    opening = replace(opening_of(entries), version=RECORD_VERSION)
    if opening.mode == "unit":  # It has no matches to put away.
        return Folding([encode_entry(opening), *stored[1:]], {}, 0)
    present = _start_of_present_match(entries)
    chronicle = Chronicle()
    chronicle.note_all(entries[:present])
    summary = _sum_up(entries[:present], chronicle)
    chronicle.note_all(entries[present:])
    first = chronicle.season.first_serial
    archive = {key: msgspec.json.encode(each) for key, each in chronicle.unarchived.items() if key >= first}
    return Folding(
        [*map(encode_entry, (opening, *summary)), *stored[present:]], archive, first if first > 1 else 0
    )


def _start_of_present_match(entries: Sequence[Entry]) -> int:
    start = len(entries)
    for place in reversed(range(len(entries))):
        if isinstance(entries[place], Cleared):
            break
        if isinstance(entries[place], Dealt):
            start = place
    return start


def _sum_up(entries: Sequence[Entry], past: Chronicle) -> list[Entry]:
    season = past.season
    removed = names_of_removed(entries)
    voided = {each.token_hash: each for each in entries if isinstance(each, Voided)}.values()
    return [
        *([] if season.name is None else [Titled(season.name)]),
        *([Deleted(True)] if past.deleted else []),
        Configured(settings_of(entries)),
        *[replace(each, name=removed.get(each.token_hash)) for each in voided][-_VOIDED_REMEMBERED:],
        *[each for each in entries if isinstance(each, Seated)][-1:],
        Folded(season.settled, past.deals, past.steps, highest_number(entries)),
    ]
