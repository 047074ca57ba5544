"""Who is host: the *permanent host*, whose table it is, or another member while they are away.

An *acting host* is chosen automatically, and only keeps the game going.
A *deputy* is an acting host who has taken the role over, and may do whatever can be undone.
"""

from dataclasses import dataclass

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people.player import Player


def longest_seated(people: list[Player]) -> Player | None:
    return min(people, key=lambda person: person.seniority, default=None)


@dataclass
class Hosting:
    permanent_host: Player | None = None
    deputy: Player | None = None
    link_number: int = 0
    host: Player | None = None

    def in_charge(self, player: Player | None) -> bool:
        """Whether they are the permanent host or the deputy."""
        return player is not None and (player is self.permanent_host or player is self.deputy)

    def has_full_rights(self, player: Player | None) -> bool:
        """Whether they may do what cannot be undone."""
        return player is not None and player is self.permanent_host and not player.on_borrowed_phone

    def find_permanent_host(self, members: list[Player], present: list[Player]) -> None:
        """The table passes on for good when its permanent host leaves."""
        if self.permanent_host not in members:
            self.permanent_host = longest_seated([each for each in present if each in members] or members)
        if self.deputy is self.permanent_host or self.deputy not in members:
            self.deputy = None

    def elect(self, present: list[Player], now: Now, waits_longer: bool) -> None:
        """Sets `host`. `present` has members only."""
        permanent_host = self.permanent_host
        absent = permanent_host not in present
        # The longer wait is only for a permanent host who still has the role. An acting host keeps it.
        if permanent_host and waits_longer and self.host is permanent_host:
            absent = permanent_host.gone_for(timing.HOST_AWAY_IN_LOBBY, now)
        second = self.deputy if self.deputy in present else longest_seated(present)
        self.host = (second or permanent_host) if absent else permanent_host
