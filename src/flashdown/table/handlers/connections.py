"""A table's connections: how each one starts and ends. `door.py` decides who comes in."""

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.outbox import Outbox
from flashdown.table.people.knocks import Knocks
from flashdown.table.people.player import Link, Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.play.round_runner import RoundRunner
from flashdown.table.protocol.messages import WIRE_VERSION, Hello
from flashdown.table.protocol.updates import Farewell, Goodbye


class Connections:
    def __init__(self, roster: Roster, runner: RoundRunner, outbox: Outbox) -> None:
        self.links: dict[int, Link] = {}  # By connection.
        self.players: dict[int, Player] = {}  # A screen, or a newcomer with no name, has none.
        self.outside: set[int] = set()  # Those who are not yet in.
        self.knocks = Knocks(roster)
        self._roster = roster
        self._runner = runner
        self._outbox = outbox

    def open(self, connection: int, hello: Hello, now: int) -> Link | None:
        """None if the page is too old to be spoken to."""
        if connection in self.links:
            raise IllegalMoveError(Refusal("stale"))
        if hello.version != WIRE_VERSION:
            self.show_out(connection, "outdated", now)
            return None
        self.links[connection] = Link(connection, now, hash_token(hello.token or ""))
        return self.links[connection]

    def refund_silent_time(self, connection: int, silence: int, now: int) -> None:
        if link := self.links.get(connection):
            self._runner.refund_silent_time(self._people_at(link), silence, now)

    def show_out(self, connection: int, reason: Farewell | Goodbye, now: int) -> None:
        self._outbox.send(connection, reason if isinstance(reason, Goodbye) else Goodbye(reason))
        self.drop(connection, now)

    def drop(self, connection: int, now: int) -> Player | None:
        """Returns whose it was."""
        if link := self.links.get(connection):
            self.refund_silent_time(connection, link.end_silence(now), now)
            for person in self._people_at(link):
                person.link, person.dropped_at = None, now
        self.outside.discard(connection)
        for of_connections in (self.links, self._outbox.audience, self.knocks.waiting):
            of_connections.pop(connection, None)
        return self.players.pop(connection, None)

    def _people_at(self, link: Link) -> list[Player]:
        return [each for each in self._roster.everyone if each.link is link]
