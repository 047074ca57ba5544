"""Who is at the table, and where: in a seat, watching, or resting.

`members`, `seating` and `fairness` change it. Each change ends with `save`.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec import convert
from msgspec.structs import asdict

from flashdown.rules.options import MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.names import distinct_name
from flashdown.table.outbox import Outbox
from flashdown.table.people.hosting import Hosting
from flashdown.table.people.player import Player
from flashdown.table.people.tokens import Tokens
from flashdown.table.protocol.looks import Look, distinct_looks
from flashdown.table.protocol.updates import SeatRequest
from flashdown.table.record.entries import Entry, Seated, StoredSeat, highest_number, settings_of

_SEAT_REQUESTS: Final[tuple[SeatRequest, ...]] = ("promised", "ask", "watch")


class Roster:
    def __init__(self, one_screen: bool, random: Random, outbox: Outbox) -> None:
        self.one_screen = one_screen  # One connection holds every seat, and nobody comes or goes.
        self.seats: list[Player] = []
        self.watchers: list[Player] = []
        self.resting: list[Player] = []  # People who were not there for the deal, and keep their place.
        self.tokens = Tokens(random, outbox)
        self.hosting = Hosting()
        self.locked = one_screen
        self.evened = False  # Whether head starts follow the players' times.
        self.in_pairs = False
        self.random = random
        self._counter = 0
        self._outbox = outbox

    @property
    def everyone(self) -> list[Player]:
        return self.seats + self.watchers + self.resting

    @property
    def people(self) -> list[Player]:
        """The seats that are not bots' own."""
        return [player for player in self.seats if player.level is None]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.seats if player.level is None and not player.away]

    @property
    def seat_holders(self) -> list[Player]:
        """The people who have a seat, or have had one and are owed it."""
        return self.people + [each for each in self.watchers if each.seniority] + self.resting

    @property
    def members(self) -> list[Player]:
        """The seat holders who may let someone in, and be acting host."""
        return [each for each in self.seat_holders if not each.guest]

    @property
    def look_holders(self) -> list[Player]:
        """Those who must have distinct looks: the seats, then those owed a seat, while colours last."""
        return [*self.seats, *(each for each in self.seat_holders if each not in self.seats)][:MAX_PLAYERS]

    def seat_of(self, player: Player | None) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def at_screen_of(self, player: Player) -> list[Player]:
        return self.people if self.one_screen else [player]

    def with_id(self, player_id: int, among: list[Player] | None = None) -> Player:
        for player in self.everyone if among is None else among:
            if player.id == player_id:
                return player
        raise IllegalMoveError(Refusal("no_such_player"))

    def with_token(self, token_hash: str) -> Player | None:
        return next((each for each in self.everyone if token_hash in each.hashes), None)

    def knows(self, token_hash: str) -> bool:
        return bool(self.with_token(token_hash)) or token_hash in (*self.tokens.screens, *self.tokens.voided)

    def distinct_name(self, name: str) -> str:
        return distinct_name(name, (each.name for each in self.everyone))

    def next_number(self) -> int:
        """For an id or a seniority. None is given out twice."""
        self._counter += 1
        return self._counter

    def save(self) -> None:
        self._assign_looks()
        self.hosting.find_permanent_host(self.members, self.present + self.resting)
        watchers = (
            [each for each in self.watchers if each.seat_request == asked] for asked in _SEAT_REQUESTS
        )
        groups = convert([self.seats, self.resting, *watchers], list[list[StoredSeat]], from_attributes=True)
        seats, resting, promised, asking, watching = groups
        permanent_host, deputy = (
            each.id if each else None for each in (self.hosting.permanent_host, self.hosting.deputy)
        )
        seating = Seated(
            seats,
            permanent_host,
            self.locked,
            self.evened,
            promised,
            self.tokens.screens,
            asking,
            watching,
            resting,
            deputy,
            self.hosting.link_number,
        )
        self._outbox.store(seating)

    def restore(self, entries: Sequence[Entry], now: int) -> None:
        seatings = [each for each in entries if isinstance(each, Seated)]
        self.tokens.restore(entries, seatings)
        if not seatings:
            return
        entry = seatings[-1]
        self.in_pairs = settings_of(entries).rules.partners
        self.seats = [Player(**asdict(each), dropped_at=now) for each in entry.seats]
        self.watchers = [
            Player(**asdict(each), dropped_at=now, seat_request=asked)
            for asked, group in zip(
                _SEAT_REQUESTS, (entry.promised, entry.asking, entry.watching), strict=True
            )
            for each in group
        ]
        self.resting = [Player(**asdict(each), dropped_at=now) for each in entry.resting]
        self._assign_looks()
        self.watchers.sort(key=lambda each: each.id)
        by_id: dict[int | None, Player] = {each.id: each for each in self.everyone}
        self.hosting = Hosting(by_id.get(entry.permanent_host), by_id.get(entry.deputy), entry.link_number)
        self.locked, self.evened = entry.locked, entry.evened
        self._counter = highest_number(entries)

    def _assign_looks(self) -> None:
        """People choose before bots, and those who were seated first before the others."""
        in_order = sorted(self.look_holders, key=lambda each: (each.level is not None, each.seniority))
        for player, look in zip(in_order, distinct_looks([each.look for each in in_order]), strict=True):
            player.look = Look(None, look.tint) if player.level else look
