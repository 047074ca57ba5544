"""Who is host: the table's owner, or while they are away another member.

A *stand-in* keeps the game going. A *deputy* has taken the role, and may do whatever can be undone.
"""

from dataclasses import dataclass

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people.player import Player


def longest_seated(people: list[Player]) -> Player | None:
    return min(people, key=lambda person: person.seniority, default=None)


@dataclass
class Hosting:
    owner: Player | None = None
    deputy: Player | None = None
    link_number: int = 0
    host: Player | None = None

    def in_charge(self, player: Player | None) -> bool:
        """Whether they are more than a stand-in."""
        return player is not None and (player is self.owner or player is self.deputy)

    def owns(self, player: Player | None) -> bool:
        """Whether they may do what cannot be undone."""
        return player is not None and player is self.owner and not player.on_borrowed_phone

    def find_owner(self, members: list[Player], present: list[Player]) -> None:
        """The table passes on for good when its owner gives up their place."""
        if self.owner not in members:
            self.owner = longest_seated([each for each in present if each in members] or members)
        if self.deputy is self.owner or self.deputy not in members:
            self.deputy = None

    def elect(self, present: list[Player], now: Now, waits_longer: bool) -> None:
        """`present` has members only."""
        owner = self.owner
        absent = owner not in present
        # A stand-in keeps the role on the way to the lobby.
        if owner and waits_longer and self.host is owner:
            absent = owner.gone_for(timing.HOST_AWAY_IN_LOBBY, now)
        second = self.deputy if self.deputy in present else longest_seated(present)
        self.host = (second or owner) if absent else owner
