"""Who is host: the table's owner, or while they are away whoever has been seated longest."""

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people.player import Player


def longest_seated(people: list[Player]) -> Player | None:
    return min(people, key=lambda person: person.seniority, default=None)


class Hosting:
    def __init__(self) -> None:
        self.owner: Player | None = None
        self.host: Player | None = None

    def find_owner(self, people: list[Player], present: list[Player]) -> None:
        """The table passes on for good when its owner gives up their place."""
        if self.owner not in people:
            self.owner = longest_seated(present) or longest_seated(people)

    def elect(self, present: list[Player], now: Now, waits_longer: bool) -> None:
        owner = self.owner
        absent = owner not in present
        if (
            owner and waits_longer and self.host is owner
        ):  # A stand-in keeps the role on the way to the lobby.
            absent = owner.gone_for(timing.HOST_AWAY_IN_LOBBY, now)
        self.host = (longest_seated(present) or owner) if absent else owner
