"""A table's connections: how each one starts and ends. `door.py` decides who comes in."""

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.outbox import Outbox
from flashdown.table.people.join_requests import JoinRequests
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.play.round_runner import RoundRunner
from flashdown.table.protocol.messages import WIRE_VERSION, Hello
from flashdown.table.protocol.updates import Farewell, Goodbye


class Connections:
    def __init__(self, roster: Roster, runner: RoundRunner, outbox: Outbox) -> None:
        self.by_id: dict[int, ConnectionState] = {}
        self.players: dict[int, Player] = {}  # A screen, or a newcomer with no name, has none.
        self.outside: set[int] = set()  # Connections that have not been let in yet.
        self.join_requests = JoinRequests(roster)
        self._roster = roster
        self._runner = runner
        self._outbox = outbox

    def open(self, connection_id: int, hello: Hello, now: int) -> ConnectionState | None:
        """Returns None if the page has another version of the protocol."""
        if connection_id in self.by_id:
            raise IllegalMoveError(Refusal("stale"))
        if hello.version != WIRE_VERSION:
            self.dismiss(connection_id, "outdated", now)
            return None
        self.by_id[connection_id] = ConnectionState(connection_id, now, hash_token(hello.token or ""))
        return self.by_id[connection_id]

    def refund_silent_time(self, connection_id: int, silence: int, now: int) -> None:
        if connection := self.by_id.get(connection_id):
            self._runner.refund_silent_time(self._people_at(connection), silence, now)

    def dismiss(self, connection_id: int, reason: Farewell | Goodbye, now: int) -> None:
        self._outbox.send(connection_id, reason if isinstance(reason, Goodbye) else Goodbye(reason))
        self.drop(connection_id, now)

    def drop(self, connection_id: int, now: int) -> Player | None:
        """Forgets a connection. Returns its player, if it had one."""
        if connection := self.by_id.get(connection_id):
            self.refund_silent_time(connection_id, connection.end_silence(now), now)
            for person in self._people_at(connection):
                person.connection, person.dropped_at = None, now
        self.outside.discard(connection_id)
        for of_connections in (self.by_id, self._outbox.audience, self.join_requests.waiting):
            of_connections.pop(connection_id, None)
        return self.players.pop(connection_id, None)

    def _people_at(self, connection: ConnectionState) -> list[Player]:
        return [each for each in self._roster.everyone if each.connection is connection]
