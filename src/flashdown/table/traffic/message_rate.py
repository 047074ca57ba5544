"""Rate-limits the messages that are expensive to store or answer, and can be sent at any time."""

from typing import Final, Protocol

from flashdown.rules.options import MAX_PLAYERS
from flashdown.table.base import BaseTable
from flashdown.table.commands import Effects, Received
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import (
    Claim,
    Download,
    Hello,
    HostMessage,
    Join,
    Message,
    OlderMatches,
    Pause,
    Restyle,
)
from flashdown.table.protocol.updates import Goodbye, Refused
from flashdown.table.traffic.rate_limiter import MINUTE, RateLimiter

# These messages are stored or read from the store, so a script could use them to fill or tie up the disk.
MESSAGES_IN_TEN_MINUTES: Final = 300  # Of each kind, from one sender at one table.


class Sender(Protocol):
    id: int  # Of its connection.
    address: str


class MessageRateLimiter:
    """Rate-limits players by token, since many share an address, and anyone else by address."""

    def __init__(self, table: BaseTable) -> None:
        self._table = table
        self._limiter = RateLimiter(MESSAGES_IN_TEN_MINUTES, 10 * MINUTE)
        self._restyles = RateLimiter(MAX_PLAYERS * MESSAGES_IN_TEN_MINUTES, 10 * MINUTE)

    def allow(self, connection: Sender, message: Message, now: int) -> bool:
        if not (kind := _kind_of(message)):
            return True
        token = self._token_of(connection, message)
        if not self._limiter.take(f"{kind} {token or connection.address}", now):
            return False
        # Each stores the whole seating, and joining again gives a new token.
        return kind != "restyling" or not token or self._restyles.take(connection.address, now)

    def refund_if_refused(self, connection: Sender, received: Received, effects: Effects) -> None:
        """A tunnel's visitors are all one address, and one of them must not shut the others out."""
        if (
            _kind_of(received.message) != "arriving"
            or effects.store
            or self._token_of(connection, received.message)
        ):
            return
        if any(to == connection.id and isinstance(told, (Refused, Goodbye)) for to, told in effects.send):
            self._limiter.refund(f"arriving {connection.address}")

    def _token_of(self, connection: Sender, message: Message) -> str | None:
        if isinstance(message, Hello) and message.token and self._table.knows(hash_token(message.token)):
            return hash_token(message.token)
        if isinstance(message, Hello) and message.link:  # A wrong one ends its socket.
            return hash_token(message.link)
        return self._table.token_of(connection.id)


def _kind_of(message: Message) -> str | None:
    if isinstance(message, HostMessage):
        return "hosting"
    if isinstance(message, Restyle):
        return "restyling"
    if isinstance(message, Pause):
        return "pausing"
    if isinstance(message, (Join, Claim)) or (
        isinstance(message, Hello) and (message.screen or message.returning or message.link)
    ):
        return "arriving"
    return "downloading" if isinstance(message, (Download, OlderMatches)) else None
