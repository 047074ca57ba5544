"""Those who wait outside for someone's consent: to have a seat back, to return, or to join a kept table."""

from dataclasses import dataclass

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.people.hosting import longest_seated
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.updates import KnockInfo, Wish


@dataclass(frozen=True, slots=True)
class Knock:
    id: int
    wants: Wish
    name: str = ""
    look: Look | None = None
    claimed: Player | None = None
    token_hash: str = ""  # Of someone who was removed.


class Knocks:
    """A knock lasts as long as its connection, so none is stored."""

    def __init__(self, roster: Roster) -> None:
        self.waiting: dict[int, Knock] = {}  # By connection.
        self._roster = roster

    @property
    def claimable(self) -> list[Player]:
        """The people without a connection. It takes another person to vouch for one."""
        people = self._roster.seat_holders
        if self._roster.one_screen or len(people) < 2:
            return []
        claimed = [knock.claimed for knock in self.waiting.values()]
        return [each for each in people if each.link is None and each not in claimed]

    @property
    def lapsed(self) -> list[int]:
        """A claim ends when the seat's owner is back, or gone for good."""
        return [
            connection
            for connection, knock in self.waiting.items()
            if knock.claimed and (knock.claimed.link or knock.claimed not in self._roster.seat_holders)
        ]

    def who_answers(self, knock: Knock) -> Player | None:
        """The host. For the host's own seat it is whoever would stand in."""
        if knock.claimed is None or knock.claimed is not self._roster.hosting.host:
            return self._roster.hosting.host
        return longest_seated([each for each in self._roster.members if each.link])

    def take(self, number: int, answerer: Player) -> tuple[int, Knock]:
        """Returns a knock that is being answered, and its connection."""
        for connection, knock in self.waiting.items():
            if knock.id == number:
                if answerer is not self.who_answers(knock):
                    raise IllegalMoveError(Refusal("host_only"))
                return connection, self.waiting.pop(connection)
        raise IllegalMoveError(Refusal("stale"))

    def describe(self, knock: Knock) -> KnockInfo:
        asked = self.who_answers(knock)
        return KnockInfo(knock.id, knock.name, knock.wants, asked.id if asked else None, knock.look)
