"""Works out the replay of a round that a page has sent."""

import gzip
from typing import Final

from flashdown.rules.refusal import Refusal
from flashdown.server.work_queue import WorkQueue
from flashdown.table.views.review.answer import review

TO_ANSWER: Final = 10.0  # Seconds.
MOST_WAITING: Final = 32
_REFUSED: Final = b'{"type":"refused"'


def replay_queue() -> WorkQueue:
    return WorkQueue("A replay", MOST_WAITING, TO_ANSWER, Refusal("replays_busy"), Refusal("round_too_slow"))


def replay(file: bytes, compress: bool) -> tuple[bool, bytes]:
    """Whether it is a round, and the JSON of its replay or its refusal."""
    answer = review(file)
    return not answer.startswith(_REFUSED), gzip.compress(answer, 6) if compress else answer
