"""Who is at the table: seats and watchers. Every change is made here, and is stored as it is made."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from msgspec import convert
from msgspec.structs import asdict

from flashdown.bots.levels import Level
from flashdown.rules.options import MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.modes.screens import OwnScreens
from flashdown.table.outbox import Outbox
from flashdown.table.people import pairs
from flashdown.table.people.fairness import even_up, note_race, withdraw_offer
from flashdown.table.people.hosting import Hosting
from flashdown.table.people.looks import Look, check_is_free, distinct_looks
from flashdown.table.people.names import BOT_NAMES, distinct_name
from flashdown.table.people.player import Player
from flashdown.table.people.tokens import Tokens, hash_token
from flashdown.table.protocol.updates import SeatRequest
from flashdown.table.record.entries import Entry, Parting, Seated, StoredSeat, highest_number, settings_of

_ABSENT_WATCHERS_REMEMBERED: Final = 30
_RESTING_REMEMBERED: Final = 30
_SEAT_REQUESTS: Final[tuple[SeatRequest, ...]] = ("promised", "ask", "watch")


class Roster:
    def __init__(self, screens: OwnScreens, random: Random, outbox: Outbox) -> None:
        self.screens = screens
        self.seats: list[Player] = []
        self.watchers: list[Player] = []
        self.resting: list[Player] = []  # People of a kept table who were not there for the deal.
        self.tokens = Tokens(random, outbox)
        self.hosting = Hosting()
        self.on_save: Callable[[Seated], object] = lambda _: None
        self._locked = not screens.people_come_and_go
        self._evened = False
        self._counter = 0
        self._in_pairs = False
        self._random = random
        self._outbox = outbox

    @property
    def locked(self) -> bool:
        return self._locked

    @property
    def evened(self) -> bool:
        """Whether head starts follow the players' times."""
        return self._evened

    @property
    def people(self) -> list[Player]:
        """The seats that are not bots' own."""
        return [player for player in self.seats if player.level is None]

    @property
    def members(self) -> list[Player]:
        """The people who have a seat, or at a kept table have had one and are owed it."""
        return self.people + [each for each in self.watchers if each.seniority] + self.resting

    @property
    def look_holders(self) -> list[Player]:
        """Whose looks differ: the seats, and other members for as long as there are colours to go round."""
        return [*self.seats, *(each for each in self.members if each not in self.seats)][:MAX_PLAYERS]

    @property
    def _everyone(self) -> list[Player]:
        return self.seats + self.watchers + self.resting

    @property
    def present(self) -> list[Player]:
        return [player for player in self.seats if player.level is None and not player.away]

    @property
    def all_here(self) -> bool:
        """Whether taking attendance would change nothing, as is usual in a game."""
        for player in self.seats:
            if player.level is None and (player.link is None or player.strikes or player.away):
                return False
        owner = self.hosting.owner
        return self.hosting.host is owner and not self.watchers and owner not in self.resting

    @property
    def seats_taken(self) -> int:
        return sum(not each.filler for each in self.seats)

    @property
    def full(self) -> bool:
        return self.seats_taken >= MAX_PLAYERS

    def seat_of(self, player: Player | None) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def at_screen_of(self, player: Player) -> list[Player]:
        return self.screens.at_screen_of(player, self.people)

    def with_id(self, player_id: int) -> Player:
        for player in self._everyone:
            if player.id == player_id:
                return player
        raise IllegalMoveError(Refusal("no_such_player"))

    def with_token(self, token_hash: str) -> Player | None:
        return next((each for each in self._everyone if token_hash in each.hashes), None)

    def add_watcher(self, name: str, now: int, look: Look | None = None) -> tuple[Player, str]:
        """Everyone comes in as a watcher. Returns the person and their secret token."""
        name = self._distinct(name)
        absent = [each for each in self.watchers if not each.attending]
        if len(absent) >= _ABSENT_WATCHERS_REMEMBERED:
            self.watchers.remove(min(absent, key=lambda each: each.dropped_at))
        token = self.tokens.new()
        person = Player(self._next(), name, token_hash=hash_token(token), look=look, dropped_at=now)
        self.watchers.append(person)
        self._save()
        return person, token

    def give_new_token(self, player: Player) -> str:
        """The host's old one stays good, so that no guest can lock the host out."""
        token = self.tokens.new()
        if player is self.hosting.owner:
            player.later_hashes += (hash_token(token),)
        else:
            self.tokens.void_all_of(player, "moved")
            player.token_hash = hash_token(token)
        self._save()
        return token

    def keep_tokens(self, player: Player, count: int) -> None:
        """Voids all but that many of a seat's oldest."""
        if later := player.hashes[count:]:
            player.later_hashes = player.hashes[1:count]
            for token_hash in later:
                self.tokens.void(token_hash, "moved")
            self._save()

    def add_company(self, name: str, unnamed: bool, now: int, look: Look | None = None) -> None:
        """Seats someone who shares the maker's screen, and so needs no token."""
        self.seat(Player(self._next(), self._distinct(name), unnamed=unnamed, look=look, dropped_at=now))

    def add_screen(self) -> str:
        token = self.tokens.new_for_screen()
        self._save()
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
        elif self._in_pairs:
            pairs.add(self.seats, player, self._new_filler)
        else:
            self.seats.append(player)
        if player in self.watchers:
            self.watchers.remove(player)
        player.seniority = player.seniority or self._next()
        self._save()

    def _unseat(self, player: Player) -> None:
        if self._in_pairs:
            pairs.take_out(self.seats, player, self._new_filler)
        else:
            self.seats.remove(player)

    def next_to_sit(self, in_lobby: bool) -> list[Player]:
        welcome = ("ask", "promised") if in_lobby else ("promised",)
        return [each for each in self.watchers if each.seat_request in welcome and each.attending]

    def seat_watchers(self, in_lobby: bool) -> None:
        for watcher in self.next_to_sit(in_lobby):
            if not self.full:
                self.seat(watcher)

    def make_room_for_members(self) -> None:
        """Bots give way to someone who is back. Only between matches, since seats have scores."""
        for member in [each for each in self.next_to_sit(in_lobby=False) if each.seniority]:
            bots = [each for each in self.seats if each.level]
            if not self.full or bots:
                self.seat(member, instead_of=bots[-1] if self.full else None)

    def rest_absent(self) -> None:
        """Whoever has no connection sits out until they are back."""
        due = self.people + [each for each in self.watchers if each.seat_request == "promised"]
        self._rest([each for each in due if each.link is None])

    def _rest(self, absent: list[Player]) -> None:
        for person in absent:
            (self._unseat if person in self.seats else self.watchers.remove)(person)
            person.seniority, person.ready = person.seniority or self._next(), False
            self.resting.append(person)
        for person in [each for each in self.resting if each is not self.hosting.owner][
            :-_RESTING_REMEMBERED
        ]:
            self.remove(person, "left", keep_seat=False)
        if absent:
            self._save()

    def welcome_back(self, person: Player) -> None:
        """Someone who was resting needs nobody's consent for a seat."""
        if person in self.resting:
            self.resting.remove(person)
            self.watchers.append(person)
            self.set_seat_request(person, "promised")

    def remove(self, player: Player, why: Parting, keep_seat: bool) -> None:
        """Takes someone off the table for good. In a match, a bot gets their hand and score."""
        self.tokens.void_all_of(player, why)
        if self.members == [player]:  # Or nobody could ever come in again.
            self._locked = not self.screens.people_come_and_go
        if player not in self.seats:
            (self.watchers if player in self.watchers else self.resting).remove(player)
            self._save()
        elif keep_seat:
            waiting = self.next_to_sit(in_lobby=False) if self._in_pairs else []  # They can get no new seat.
            self.seat(waiting[0] if waiting else self._new_bot("normal"), instead_of=player)
        else:
            self._unseat(player)
            self._save()

    def lock(self, locked: bool) -> None:
        self._locked = locked
        self._save()

    def restyle(self, person: Player, name: str | None, look: Look | None) -> None:
        if look and person in (holders := self.look_holders):
            check_is_free(look, (each.look for each in holders if each is not person and not each.level))
        if name is not None:
            others = (each.name for each in self._everyone if each is not person)
            person.name, person.unnamed = distinct_name(name, others), False
        person.look = look or person.look
        self._save()

    def set_level(self, bot: Player, level: Level, program: str | None) -> None:
        bot.level, bot.program, bot.filler = level, program, False  # A bot that was chosen stays.
        self._save()

    def set_seat_request(self, watcher: Player, request: SeatRequest) -> None:
        watcher.seat_request = request
        self._save()

    # Pairs

    def play_in_pairs(self, in_pairs: bool) -> None:
        if in_pairs != self._in_pairs:
            self._in_pairs = in_pairs
            self.seats[:] = [each for each in self.seats if not each.filler]
            if in_pairs:
                pairs.fill(self.seats, self._new_filler)
            self._save()

    def pair(self, one: Player, other: Player) -> None:
        if one is other:
            raise IllegalMoveError(Refusal("no_such_player"))
        pairs.pair(self.seats, one, other)
        self._save()

    def shuffle_pairs(self) -> None:
        pairs.shuffle(self.seats, self._random)
        self._save()

    # Head starts

    def boost(self, player: Player, head_start: int, extra_seconds: int) -> None:
        if head_start != player.head_start:
            self._evened = False  # The host's own number must not be overwritten.
            withdraw_offer(self.seats)
        player.head_start, player.extra_seconds = head_start, extra_seconds
        self._save()

    def set_evened(self, evened: bool) -> None:
        if evened:
            even_up(self.seats)
        elif self._evened:
            for player in self.seats:
                player.head_start = 0
        self._evened = evened
        withdraw_offer(self.seats)
        self._save()

    def review_head_starts(self) -> None:
        if self._evened:
            even_up(self.seats)
            self._save()

    def note_race(self, times: dict[Player, int | None], loser: Player) -> None:
        note_race(times, loser)
        self._save()

    # Time, and the record

    def take_attendance(self, now: Now, waits_longer_for_host: bool) -> None:
        """Works out who is away, and so who is host."""
        for person in self.people:
            person.away = person.strikes >= timing.STRIKES_TO_AWAY or person.gone_for(timing.AWAY_AFTER, now)
        self._rest([each for each in self.watchers if each.seniority and self._has_gone(each, now)])
        kept = [
            each for each in self.watchers if each.attending or not each.gone_for(timing.WATCHER_KEPT, now)
        ]
        if kept != self.watchers:
            self.watchers = kept
            self._save()
        # With nobody in a seat, someone who is waiting for theirs must be able to end an old match.
        present = self.present or [each for each in self.watchers if each.seniority and each.link]
        self.hosting.elect(present, now, waits_longer_for_host)

    @staticmethod
    def _has_gone(watcher: Player, now: Now) -> bool:
        return not watcher.attending or watcher.gone_for(timing.AWAY_AFTER, now)

    def _share_out_looks(self) -> None:
        """People choose before bots, and those who were seated first before the others."""
        in_order = sorted(self.look_holders, key=lambda each: (each.level is not None, each.seniority))
        for player, look in zip(in_order, distinct_looks([each.look for each in in_order]), strict=True):
            player.look = Look(None, look.tint) if player.level else look

    def _save(self) -> None:
        self._share_out_looks()
        self.hosting.find_owner(self.members, self.present + self.resting)
        watchers = (
            [each for each in self.watchers if each.seat_request == asked] for asked in _SEAT_REQUESTS
        )
        groups = convert([self.seats, self.resting, *watchers], list[list[StoredSeat]], from_attributes=True)
        seats, resting, promised, asking, watching = groups
        owner, screens = self.hosting.owner.id if self.hosting.owner else None, self.tokens.screens
        seating = Seated(
            seats, owner, self._locked, self._evened, promised, screens, asking, watching, resting
        )
        self._outbox.store(seating)
        self.on_save(seating)

    def restore(self, entries: Sequence[Entry], now: int) -> None:
        seatings = [each for each in entries if isinstance(each, Seated)]
        self.tokens.restore(entries, seatings)
        if not seatings:
            return
        entry = seatings[-1]
        self._in_pairs = settings_of(entries).rules.partners
        self.seats = [Player(**asdict(each), dropped_at=now) for each in entry.seats]
        self.watchers = [
            Player(**asdict(each), dropped_at=now, seat_request=asked)
            for asked, group in zip(
                _SEAT_REQUESTS, (entry.promised, entry.asking, entry.watching), strict=True
            )
            for each in group
        ]
        self.resting = [Player(**asdict(each), dropped_at=now) for each in entry.resting]
        self._share_out_looks()
        self.watchers.sort(key=lambda each: each.id)
        self.hosting.owner = next((each for each in self._everyone if each.id == entry.owner), None)
        self._locked, self._evened = entry.locked, entry.evened
        self._counter = highest_number(entries)

    def _new_bot(self, level: Level) -> Player:
        taken = {each.name for each in self._everyone}
        name = next((each for each in BOT_NAMES if each not in taken), BOT_NAMES[0])
        return Player(self._next(), self._distinct(name), level)

    def _new_filler(self) -> Player:
        bot = self._new_bot("normal")
        bot.filler, bot.seniority = True, self._next()
        return bot

    def _distinct(self, name: str) -> str:
        return distinct_name(name, (each.name for each in self._everyone))

    def _next(self) -> int:
        self._counter += 1
        return self._counter
