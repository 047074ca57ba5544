"""Saves a table to a file, and opens one, away from the event loop."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.work_queue import WorkQueue
from flashdown.table.opening import Reopened, open_table_file
from flashdown.table.record.entries import RecordError
from flashdown.table.record.table_file import write_table_file

TO_ANSWER: Final = 30.0  # Seconds.
MOST_WAITING: Final = 4  # Each has a whole table in memory.


def table_file_queue() -> WorkQueue:
    busy, too_slow = Refusal("table_files_busy"), Refusal("table_file_too_slow")
    return WorkQueue("A table's file", MOST_WAITING, TO_ANSWER, busy, too_slow)


def save(record: Sequence[bytes], archive: Mapping[int, bytes]) -> bytes:
    try:
        return write_table_file(record, archive)
    except RecordError:
        raise IllegalMoveError(Refusal("table_not_saved")) from None


def reopen(file: bytes) -> Reopened:
    return open_table_file(file, SystemRandom())
