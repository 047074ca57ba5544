"""What a command and a bot's process say to each other, and how each waits for the other.

Requests are pickled. A reply is a line, since unpickling one would run the bot's code: the place of a move
among the legal ones, or else a `Reply` as JSON.
"""

import select
import sys
from time import perf_counter
from typing import Any, Final

from msgspec import Struct

from flashdown.rules.view import View

_LONGEST_BUSY_WAIT: Final = 500e-6  # Seconds.
_MOST_SKIPPED: Final = 500  # Busy waits in a row.
# The environment variables that say where the bot's file is, to its process and to any that it starts.
FILE_VARIABLE: Final = "FLASHDOWN_BOT_FILE"
OWN_FOLDER_VARIABLE: Final = "FLASHDOWN_BOT_HAS_OWN_FOLDER"


class Load(Struct, frozen=True):
    module: str | None  # None for a file.
    class_name: str | None
    luck: int
    megabytes: int | None


class Make(Struct, frozen=True):
    """Puts a new instance of the bot's class in a slot."""

    slot: int


class Renew(Struct, frozen=True):
    luck: int


class ClearMemo(Struct, frozen=True):
    """Pickle's memo lasts from one request to the next, until this one. It gets no reply."""


# A view's fields with only the new events, then a slot and whether a round starts. A flat list is the
# quickest to pickle.
Choose = list[Any]
HISTORY: Final = View.__struct_fields__.index("history")
Request = Choose | Make | Renew | ClearMemo | None  # None asks the process to exit.


class Reply(Struct, frozen=True, omit_defaults=True):
    class_name: str = ""
    manual: bool = False
    cause: str = ""  # Of a fault.
    summary: str = ""
    out_of_memory: bool = False
    stack: str = ""  # Where the bot is, if that was asked.


class BusyWait:
    """Puts off falling asleep on a pipe, since being woken takes longer than a simple bot's move.

    It soon gives up where it does not pay: with a slow bot, or with no core to spare.
    """

    def __init__(self, pipe: int) -> None:
        self._to_skip = self._backoff = 0
        if sys.platform != "win32":  # Which cannot poll a pipe.
            self._poll = select.poll()
            self._poll.register(pipe, select.POLLIN)

    def before_reading(self) -> None:
        if self._to_skip:
            self._to_skip -= 1
        elif sys.platform != "win32":
            poll, until = self._poll.poll, perf_counter() + _LONGEST_BUSY_WAIT
            while not poll(0):
                if perf_counter() > until:
                    self._to_skip, self._backoff = self._backoff, min(2 * self._backoff + 1, _MOST_SKIPPED)
                    return
            self._backoff = self._backoff * 7 // 8
