"""What every table does with a command. It does no I/O and reads no clock."""

from abc import ABC, abstractmethod
from random import Random

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import (
    ArchiveRead,
    BotMoved,
    Command,
    Disconnected,
    Effects,
    Froze,
    HostingPage,
    HostLinkHello,
    OwnHello,
    ReadArchive,
    Received,
    UpdatesSent,
    Wake,
)
from flashdown.table.handlers.connections import Connections
from flashdown.table.modes.one_screen_race import OneScreenRace
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.live_race import LiveRace
from flashdown.table.play.round_runner import RoundRunner
from flashdown.table.protocol.messages import Hello, Message
from flashdown.table.protocol.updates import PauseReason, Refused


class BaseTable(ABC):
    """Whatever opening or loading one has to store comes with the first command's effects."""

    def __init__(self, one_screen: bool, random: Random) -> None:
        self._outbox = Outbox()
        self._roster = Roster(one_screen, random, self._outbox)
        self._runner = RoundRunner(
            self._roster, OneScreenRace if one_screen else LiveRace, random, self._outbox
        )
        self._connections = Connections(self._roster, self._runner, self._outbox)
        self._wake: int | None = None
        self._handled_at = 0
        self._silences: list[tuple[int, int]] = []  # Connections that have come back, and after how long.

    @property
    def bot_seats(self) -> list[Player]:
        """Before the first command, whoever runs the table may set which user's bot each has."""
        return [each for each in self._roster.seats if each.level]

    def measure(self, connection: int, round_trip: int, now: int) -> bool:
        """It stores nothing, so it needs no turn in a queue. Returns whether a Wake would show a change."""
        if (state := self._connections.by_id.get(connection)) is None:
            return False
        if stalled := round_trip > timing.STALL and round_trip > state.round_trip + timing.STALL:
            self._silences.append((connection, state.end_silence(now)))
        return state.measure(round_trip, now) or stalled

    def upgrade_at_next_write(self) -> None:
        """For a table that was loaded from a record in an older format."""
        self._outbox.old_format = True

    def knows(self, token_hash: str) -> bool:
        """Whether the token was given out here. It may since have been voided."""
        return self._roster.knows(token_hash)

    def has_let_in(self, connection: int) -> bool:
        return connection in self._outbox.audience

    def token_of(self, connection: int) -> str | None:
        """The hash of the token that a connection holds, if it was given out here."""
        state = self._connections.by_id.get(connection)
        return state.token_hash if state and self.knows(state.token_hash) else None

    def handle(self, command: Command, now: int) -> Effects:
        """`now` is when the command was read, in milliseconds. It never goes back."""
        before, self._handled_at = self._handled_at, now
        if isinstance(command, UpdatesSent):  # It changes nothing that can be seen, so no view is built.
            self._runner.written(command.mark, now)
            return self._outbox.take(self._wake)
        if isinstance(command, Received) and (state := self._connections.by_id.get(command.connection)):
            state.heard += 1
        while self._silences:
            self._connections.refund_silent_time(*self._silences.pop(), now)
        if self._wake is not None and now >= self._wake and not isinstance(command, (Wake, Froze)):
            self._advance(Now(now))  # What was due before the command was read comes first.
        match command:
            case (
                Received(connection)
                | HostLinkHello(connection)
                | OwnHello(connection)
                | ArchiveRead(ReadArchive(connection))
            ):
                try:
                    self._answer(command, now)
                except IllegalMoveError as error:
                    self._outbox.send(connection, Refused(error.refusal))
            case Disconnected(connection):
                self._drop(connection, now)
            case BotMoved():
                self._runner.bot_moved(command, now)
            case Froze(length, held_up):
                self._freeze(max(now - length, before), now, "held_up" if held_up else "frozen")
            case HostingPage(shown):
                self._runner.follow_hosting_page(shown)
            case Wake():
                pass
        moment = Now(now)
        self._advance(moment)
        self._present(now)
        self._wake = moment.wake
        return self._outbox.take(self._wake)

    def _answer(self, command: Received | HostLinkHello | OwnHello | ArchiveRead, now: int) -> None:
        match command:
            case Received(connection, Hello() as hello):
                self._hello(connection, hello, None, now)
            case Received(connection, message):
                self._receive(connection, message, now)
            case HostLinkHello(connection, hello, owner_key):
                self._hello(connection, hello, owner_key, now)
            case OwnHello(connection, hello, hosts):
                self._hello(connection, hello, None, now, own=True, hosts=hosts)
            case ArchiveRead():
                self._archive_read(command)

    def _hello(
        self,
        connection: int,
        hello: Hello,
        owner_key: str | None,
        now: int,
        own: bool = False,
        hosts: bool = False,
    ) -> None:
        if state := self._connections.open(connection, hello, now):
            state.own, state.hosts = own, hosts
            self._meet(state, hello, owner_key, now)

    @abstractmethod
    def _meet(self, connection: ConnectionState, hello: Hello, owner_key: str | None, now: int) -> None:
        """Lets a new connection in, or does not."""

    @abstractmethod
    def _receive(self, connection: int, message: Message, now: int) -> None: ...

    def _archive_read(self, answer: ArchiveRead) -> None:  # noqa: B027
        """Only a table that reads its archive gets answers."""

    @abstractmethod
    def _drop(self, connection: int, now: int) -> None: ...

    @abstractmethod
    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        """Pauses the table as it was at an earlier moment."""

    @abstractmethod
    def _advance(self, now: Now) -> None:
        """Does all that is due."""

    @abstractmethod
    def _present(self, now: int) -> None:
        """Sends each connection what has changed for it."""
