"""What a table is told, and the effects that it asks for in return."""

from typing import Literal

from msgspec import Struct

from flashdown.bots.levels import Level
from flashdown.rules.moves import SeatMove
from flashdown.rules.view import View
from flashdown.table.protocol.messages import Download, Hello, Message, OlderMatches
from flashdown.table.protocol.updates import Update


class Received(Struct, frozen=True):
    connection: int
    message: Message


class HostLinkHello(Struct, frozen=True):
    """A hello that came with a host's link, and the key that such links are made from."""

    connection: int
    hello: Hello
    owner_key: str


class OwnHello(Struct, frozen=True):
    """A hello from the page of the browser that runs the table."""

    connection: int
    hello: Hello
    hosts: bool = False  # The browser has a link by which guests can come.


class HostingPage(Struct, frozen=True):
    """Guests reach the table through a page, which has now come into view or left it."""

    shown: bool


class Disconnected(Struct, frozen=True):
    connection: int


class UpdatesSent(Struct, frozen=True):
    """The updates that came with this mark have gone to the sockets."""

    mark: int


class BotMoved(Struct, frozen=True):
    ticket: int
    move: SeatMove


class Wake(Struct, frozen=True):
    pass


class Froze(Struct, frozen=True):
    """Whatever runs the table has stood still until now, so nobody could play."""

    length: int
    held_up: bool  # Whether play should go on by itself.


class ReadArchive(Struct, frozen=True):
    """Asks for the past matches from `first` to `last`, which are needed to answer a message."""

    connection: int
    message: Download | OlderMatches
    first: int
    last: int


class ArchiveRead(Struct, frozen=True):
    wanted: ReadArchive
    matches: dict[int, bytes]  # By serial.


Command = (
    Received
    | HostLinkHello
    | OwnHello
    | HostingPage
    | Disconnected
    | UpdatesSent
    | BotMoved
    | ArchiveRead
    | Wake
    | Froze
)


class AskBot(Struct, frozen=True):
    ticket: int
    level: Level
    view: View
    program: str | None = None  # Such a bot is asked about its presses, calls and catches too.


Rewrite = Literal["fold", "erase"]


class Effects(Struct):
    """To be carried out in this order, so that nobody is told what is not yet stored."""

    store: list[bytes] = []
    rewrite: Rewrite | None = None  # What to do with the whole record, those entries included.
    send: list[tuple[int, Update]] = []  # A Goodbye also closes its connection.
    mark: int | None = None  # To be reported as UpdatesSent, once the updates are out.
    ask: list[AskBot] = []
    read: tuple[ReadArchive, ...] = ()
    ping: tuple[int, ...] = ()  # Connections whose round trip is to be measured now.
    wake: int | None = None  # Replaces any earlier wake-up.
