"""What a command and a bot's process say to each other.

Requests are pickled. A reply is a line, since unpickling one would run the bot's code: the place of a move
among the legal ones, or else a `Reply` as JSON.
"""

from typing import Any, Final

from msgspec import Struct

from flashdown.rules.view import View

LONGEST_REPLY: Final = 200_000  # Bytes.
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
