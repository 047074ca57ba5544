"""What every table does with a command. It does no I/O and reads no clock."""

from abc import ABC, abstractmethod

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.clock import Now
from flashdown.table.commands import BotMoved, Command, Disconnected, Effects, Received, Wake, Written
from flashdown.table.messages import Message
from flashdown.table.outbox import Outbox
from flashdown.table.player import Link
from flashdown.table.updates import Refused


class BaseTable(ABC):
    """Whatever opening or loading one has to store comes with the first command's effects."""

    def __init__(self) -> None:
        self._outbox = Outbox()
        self._links: dict[int, Link] = {}  # By connection.
        self._wake: int | None = None

    def measure(self, connection: int, round_trip: int) -> bool:
        """It stores nothing, so it needs no turn in a queue. Returns whether a Wake would show a change."""
        link = self._links.get(connection)
        return link is not None and link.measure(round_trip)

    def handle(self, command: Command, now: int) -> Effects:
        """`now` is when the command was read, in milliseconds. It never goes back."""
        if isinstance(command, Written):  # It changes nothing that can be seen, so no view is built.
            self._written(command.mark, now)
            return self._outbox.take(self._wake)
        if isinstance(command, Received) and (link := self._links.get(command.connection)):
            link.heard += 1
        if self._wake is not None and now >= self._wake and not isinstance(command, Wake):
            self._advance(Now(now))  # What was due before the command was read comes first.
        match command:
            case Received(connection, message):
                try:
                    self._receive(connection, message, now)
                except IllegalMoveError as error:
                    self._outbox.send(connection, Refused(error.refusal))
            case Disconnected(connection):
                self._drop(connection, now)
            case BotMoved():
                self._bot_moved(command, now)
            case Wake():
                pass
        moment = Now(now)
        self._advance(moment)
        self._present(moment)
        self._wake = moment.wake
        return self._outbox.take(self._wake)

    @abstractmethod
    def knows(self, token_hash: str) -> bool:
        """Whether the token was given out here. It may since have been voided."""

    @abstractmethod
    def _receive(self, connection: int, message: Message, now: int) -> None: ...

    @abstractmethod
    def _drop(self, connection: int, now: int) -> None: ...

    @abstractmethod
    def _written(self, mark: int, now: int) -> None: ...

    def _bot_moved(self, answer: BotMoved, now: int) -> None:  # noqa: B027
        """Only a table that asks bots gets their answers."""

    @abstractmethod
    def _advance(self, now: Now) -> None:
        """Does all that is due."""

    @abstractmethod
    def _present(self, now: Now) -> None:
        """Sends each connection what has changed for it."""
