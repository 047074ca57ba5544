"""Requests that need approval: to have a seat back, to return, or to join a kept table."""

from dataclasses import dataclass

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.people.hosting import longest_seated
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.updates import JoinRequestInfo, RequestKind


@dataclass(frozen=True, slots=True)
class JoinRequest:
    id: int
    wants: RequestKind
    name: str = ""
    look: Look | None = None
    unnamed: bool = False
    claimed: Player | None = None
    token_hash: str = ""  # Of someone who was removed.


class JoinRequests:
    """A join request lasts as long as its connection, so none is stored."""

    def __init__(self, roster: Roster) -> None:
        self.waiting: dict[int, JoinRequest] = {}  # By connection.
        self._roster = roster

    @property
    def claimable(self) -> list[Player]:
        """The disconnected people whose seats can be claimed. Another person must approve a claim."""
        people = self._roster.seat_holders
        if self._roster.one_screen or len(people) < 2:
            return []
        claimed = [request.claimed for request in self.waiting.values()]
        return [each for each in people if each.connection is None and each not in claimed]

    @property
    def lapsed(self) -> list[int]:
        """The connections whose claim is void, because the seat's holder is back or gone for good."""
        return [
            connection
            for connection, request in self.waiting.items()
            if request.claimed
            and (request.claimed.connection or request.claimed not in self._roster.seat_holders)
        ]

    def who_answers(self, request: JoinRequest) -> Player | None:
        """The host. A claim to the host's own seat goes to the longest-seated connected member."""
        if request.claimed is None or request.claimed is not self._roster.hosting.host:
            return self._roster.hosting.host
        return longest_seated([each for each in self._roster.members if each.connection])

    def take(self, number: int, answerer: Player) -> tuple[int, JoinRequest]:
        """Removes the request that is being answered, and returns its connection's id with it."""
        for connection, request in self.waiting.items():
            if request.id == number:
                if answerer is not self.who_answers(request):
                    raise IllegalMoveError(Refusal("host_only"))
                return connection, self.waiting.pop(connection)
        raise IllegalMoveError(Refusal("stale"))

    def describe(self, request: JoinRequest) -> JoinRequestInfo:
        asked, asker = self.who_answers(request), request.claimed or request
        return JoinRequestInfo(
            request.id, request.name, request.wants, asked.id if asked else None, asker.look, asker.unnamed
        )
