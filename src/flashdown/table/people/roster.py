"""Who is at the table: seats, watchers and the host."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from random import Random
from typing import Final

from msgspec import convert
from msgspec.structs import asdict

from flashdown.bots.levels import Level
from flashdown.rules.options import MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.names import BOT_NAMES, distinct_name
from flashdown.table.people.player import Player
from flashdown.table.protocol.updates import SeatRequest
from flashdown.table.record.entries import Entry, Parting, Seated, StoredSeat, Voided

_SCREENS_REMEMBERED: Final = 8
_ABSENT_WATCHERS_REMEMBERED: Final = 30
_SEAT_REQUESTS: Final[tuple[SeatRequest, ...]] = ("promised", "ask", "watch")


def hash_token(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Roster:
    def __init__(self, random: Random, outbox: Outbox, on_one_screen: bool = False) -> None:
        self.on_one_screen = on_one_screen  # Then one connection holds every person's seat.
        self.seats: list[Player] = []
        self.watchers: list[Player] = []
        self.host: Player | None = None
        self.locked = False
        self.evened = False  # Whether head starts follow the players' times.
        self.screens: tuple[str, ...] = ()  # Token hashes, so that a lock does not shut out the TV.
        self.voided: dict[str, Parting] = {}  # By token hash.
        self.removed: dict[str, str] = {}  # The names that go with the tokens of those who were removed.
        self.on_save: Callable[[Seated], object] = lambda _: None
        self.owner: Player | None = None  # The host whenever they are present.
        self._counter = 0
        self._random = random
        self._outbox = outbox

    @property
    def people(self) -> list[Player]:
        """The seats that are not bots' own."""
        return [player for player in self.seats if player.level is None]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.seats if player.level is None and not player.away]

    @property
    def all_here(self) -> bool:
        """Whether taking attendance would change nothing, as is usual in a game."""
        for player in self.seats:
            if player.level is None and (player.link is None or player.strikes or player.away):
                return False
        return self.host is self.owner and not self.watchers

    @property
    def full(self) -> bool:
        return len(self.seats) >= MAX_PLAYERS

    def seat_of(self, player: Player | None) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def at_screen_of(self, player: Player) -> list[Player]:
        return self.people if self.on_one_screen else [player]

    def with_id(self, player_id: int) -> Player:
        for player in self.seats + self.watchers:
            if player.id == player_id:
                return player
        raise IllegalMoveError(Refusal("no_such_player"))

    def with_token(self, token_hash: str) -> Player | None:
        return next((each for each in self.seats + self.watchers if token_hash in each.hashes), None)

    def add_watcher(self, name: str, now: int) -> tuple[Player, str]:
        """Everyone comes in as a watcher. Returns the person and their secret token."""
        name = self._distinct(name)
        absent = [each for each in self.watchers if not each.attending]
        if len(absent) >= _ABSENT_WATCHERS_REMEMBERED:
            self.watchers.remove(min(absent, key=lambda each: each.dropped_at))
        token = self._new_token()
        person = Player(self._next(), name, token_hash=hash_token(token), dropped_at=now)
        self.watchers.append(person)
        self.save()
        return person, token

    def give_new_token(self, player: Player) -> str:
        """The host's old one stays good, so that no guest can lock the host out."""
        token = self._new_token()
        if player is self.owner:
            player.later_hashes += (hash_token(token),)
        else:
            self._void_all(player, "moved")
            player.token_hash = hash_token(token)
        self.save()
        return token

    def keep_tokens(self, player: Player, count: int) -> None:
        """Voids all but that many of a seat's oldest."""
        if later := player.hashes[count:]:
            player.later_hashes = player.hashes[1:count]
            for token_hash in later:
                self.void(token_hash, "moved")
            self.save()

    def void(self, token_hash: str, why: Parting) -> None:
        self.voided[token_hash] = why
        self.removed.pop(token_hash, None)
        self._outbox.store(Voided(token_hash, why))

    def _void_all(self, player: Player, why: Parting) -> None:
        for token_hash in player.hashes:
            self.void(token_hash, why)
            if why == "removed":
                self.removed[token_hash] = player.name
        player.later_hashes = ()

    def add_company(self, name: str, unnamed: bool, now: int) -> None:
        """Seats someone who shares the maker's screen, and so needs no token."""
        self.seat(Player(self._next(), self._distinct(name), unnamed=unnamed, dropped_at=now))

    def add_screen(self) -> str:
        token = self._new_token()
        self.screens = (*self.screens, hash_token(token))[-_SCREENS_REMEMBERED:]
        self.save()
        return token

    def add_bot(self, level: Level, program: str | None = None) -> None:
        bot = self._new_bot(level)
        bot.program = program
        self.seat(bot)

    def seat(self, player: Player, instead_of: Player | None = None) -> None:
        if instead_of is not None:
            self.seats[self.seats.index(instead_of)] = player
        elif self.full:
            raise IllegalMoveError(Refusal("table_full"))
        else:
            self.seats.append(player)
        if player in self.watchers:
            self.watchers.remove(player)
        player.seniority = self._next()
        self.save()

    def seat_watchers(self, in_lobby: bool) -> None:
        welcome = ("ask", "promised") if in_lobby else ("promised",)
        for watcher in list(self.watchers):
            if watcher.seat_request in welcome and watcher.attending and not self.full:
                self.seat(watcher)

    def remove(self, player: Player, why: Parting, keep_seat: bool) -> None:
        """Takes someone off the table for good. In a match, a bot gets their hand and score."""
        self._void_all(player, why)
        if player in self.watchers:
            self.watchers.remove(player)
            self.save()
        elif keep_seat:
            self.seat(self._new_bot("normal"), instead_of=player)
        else:
            self.seats.remove(player)
            self.save()

    def take_attendance(self, now: Now, in_lobby: bool) -> None:
        """Works out who is away, and so who is host."""
        for person in self.people:
            person.away = person.strikes >= timing.STRIKES_TO_AWAY or _gone(person, now, timing.AWAY_AFTER)
        kept = [each for each in self.watchers if each.attending or not _gone(each, now, timing.WATCHER_KEPT)]
        if kept != self.watchers:
            self.watchers = kept
            self.save()
        owner = self.owner
        absent = owner is not None and owner.away
        if owner and in_lobby and self.host is owner:  # A stand-in keeps the role on the way to the lobby.
            absent = _gone(owner, now, timing.HOST_AWAY_IN_LOBBY)
        self.host = (longest_seated(self.present) or owner) if absent else owner

    def save(self) -> None:
        if self.owner not in self.seats:
            self.owner = longest_seated(self.present) or longest_seated(self.people)
        groups = [
            self.seats,
            *(
                [each for each in self.watchers if each.seat_request == seat_request]
                for seat_request in _SEAT_REQUESTS
            ),
        ]
        seats, promised, asking, watching = convert(groups, list[list[StoredSeat]], from_attributes=True)
        owner = self.owner.id if self.owner else None
        seating = Seated(seats, owner, self.locked, self.evened, promised, self.screens, asking, watching)
        self._outbox.store(seating)
        self.on_save(seating)

    def restore(self, entries: Sequence[Entry], now: int) -> None:
        self.voided = {each.token_hash: each.why for each in entries if isinstance(each, Voided)}
        if not (seatings := [each for each in entries if isinstance(each, Seated)]):
            return
        entry, ever_there = seatings[-1], [each for seating in seatings for each in seating.everyone]
        self.removed = {
            token_hash: each.name
            for each in ever_there
            for token_hash in (each.token_hash, *each.later_hashes)
            if token_hash and self.voided.get(token_hash) == "removed"
        }
        self.seats = [Player(**asdict(each), dropped_at=now) for each in entry.seats]
        self.watchers = [
            Player(**asdict(each), dropped_at=now, seat_request=seat_request)
            for seat_request, group in zip(
                _SEAT_REQUESTS, (entry.promised, entry.asking, entry.watching), strict=True
            )
            for each in group
        ]
        self.watchers.sort(key=lambda each: each.id)
        self.owner = next((each for each in self.seats if each.id == entry.owner), None)
        self.locked, self.evened, self.screens = entry.locked, entry.evened, entry.screens
        self._counter = max((max(each.id, each.seniority) for each in ever_there), default=0)

    def _new_bot(self, level: Level) -> Player:
        taken = {each.name for each in self.seats + self.watchers}
        name = next((each for each in BOT_NAMES if each not in taken), BOT_NAMES[0])
        return Player(self._next(), self._distinct(name), level)

    def _new_token(self) -> str:
        return self._random.randbytes(16).hex()

    def _distinct(self, name: str) -> str:
        return distinct_name(name, (each.name for each in self.seats + self.watchers))

    def _next(self) -> int:
        self._counter += 1
        return self._counter


def _gone(person: Player, now: Now, time: int) -> bool:
    return person.link is None and now.reached_or_wake_at(person.dropped_at + time)


def longest_seated(people: list[Player]) -> Player | None:
    return min(people, key=lambda person: person.seniority, default=None)
