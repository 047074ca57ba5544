"""What the referee and a bot's process say to each other.

The referee's messages are pickled. Replies are lines of JSON, since unpickling would run the bot's code.
"""

from typing import Final

from msgspec import Struct

from flashdown.lab.tournament.entrants import Entrant
from flashdown.rules.view import View

LONGEST_REPLY: Final = 200_000  # Bytes.


class Load(Struct, frozen=True):
    entrant: Entrant
    luck: int  # For the bot's own generators. It owes nothing to the seed of the deals.
    megabytes: int


class Question(Struct, frozen=True):
    view: View  # Its history has only the events that are new.
    starts_round: bool


class Reply(Struct, frozen=True, omit_defaults=True):
    move: str = ""
    manual: bool = False
    failure: str = ""
    out_of_memory: bool = False
