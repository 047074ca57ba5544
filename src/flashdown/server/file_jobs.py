"""The jobs that run in a WorkQueue: replaying a round's file, and saving or opening a table's file."""

import gzip
from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.work_queue import WorkQueue
from flashdown.table.opening import Reopened, open_table_file
from flashdown.table.record.entries import RecordError
from flashdown.table.record.table_file import write_table_file
from flashdown.table.views.review.answer import review

REPLAY_TIMEOUT: Final = 10.0  # Seconds.
TABLE_FILE_TIMEOUT: Final = 30.0
MOST_REPLAYS_WAITING: Final = 32
MOST_TABLE_FILES_WAITING: Final = 4  # Each has a whole table in memory.
_REFUSED: Final = b'{"type":"refused"'


def replay_queue() -> WorkQueue:
    busy, too_slow = Refusal("replays_busy"), Refusal("round_too_slow")
    return WorkQueue("A replay", MOST_REPLAYS_WAITING, REPLAY_TIMEOUT, busy, too_slow)


def replay(file: bytes, compress: bool) -> tuple[bool, bytes]:
    """Whether it is a round, and the JSON of its replay or its refusal."""
    answer = review(file)
    return not answer.startswith(_REFUSED), gzip.compress(answer, 6) if compress else answer


def table_file_queue() -> WorkQueue:
    busy, too_slow = Refusal("table_files_busy"), Refusal("table_file_too_slow")
    return WorkQueue("A table's file", MOST_TABLE_FILES_WAITING, TABLE_FILE_TIMEOUT, busy, too_slow)


def save_table(record: Sequence[bytes], archive: Mapping[int, bytes]) -> bytes:
    try:
        return write_table_file(record, archive)
    except RecordError:
        raise IllegalMoveError(Refusal("table_not_saved")) from None


def reopen_table(file: bytes) -> Reopened:
    return open_table_file(file, SystemRandom())
