"""A person or a bot, and a person's connection."""

from collections import deque
from dataclasses import dataclass, field
from typing import Final

from flashdown.bots.levels import COACH, PROFILES, BotProfile, Level
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.updates import HelpKind, Presence, SeatRequest

_FEWEST_PING_SAMPLES: Final = 3


@dataclass(eq=False, slots=True)
class ConnectionState:
    id: int
    answered_at: int  # The last moment at which it is known to have worked.
    token_hash: str = ""  # Of the token that it connected with.
    asked_at: int = -1  # The table is waiting for proof that it still worked at this time.
    round_trips: deque[int] = field(default_factory=lambda: deque(maxlen=timing.ROUND_TRIPS_KEPT))
    heard: int = 0  # How many messages and answers to pings have come.
    slow: bool = False
    own: bool = False  # Whether its page is in the browser that runs the table.
    hosts: bool = False  # It is that page, and has a link by which guests can come.

    @property
    def round_trip(self) -> int:
        """The median."""
        return sorted(self.round_trips)[(len(self.round_trips) - 1) // 2] if self.round_trips else 0

    def end_silence(self, now: int) -> int:
        """Returns how long it may have been silent."""
        silence, self.answered_at = now - self.answered_at, now
        return silence

    def measure(self, round_trip: int, now: int) -> bool:
        """Records a ping. Returns whether the table was waiting for it, or `slow` has changed."""
        was_slow, awaited = self.slow, self.answered_at < self.asked_at
        self.answered_at = max(self.answered_at, now - round_trip)
        self.heard += 1
        self.round_trips.append(round_trip)
        # This runs for every ping, and a quick answer on a quick connection needs no new median.
        if was_slow or round_trip > timing.SLOW_CONNECTION or len(self.round_trips) == _FEWEST_PING_SAMPLES:
            self.slow = (
                len(self.round_trips) >= _FEWEST_PING_SAMPLES and self.round_trip > timing.SLOW_CONNECTION
            )
        return awaited or self.slow != was_slow

    @property
    def allowance(self) -> int:
        if not self.round_trips:
            return timing.MAX_ALLOWANCE
        return min(self.round_trip + timing.ALLOWANCE_MARGIN, timing.MAX_ALLOWANCE)


@dataclass(eq=False, slots=True)
class Player:
    id: int
    name: str
    level: Level | None = None  # Only a bot has one.
    token_hash: str | None = None
    linked_hashes: tuple[str, ...] = ()  # Of the browsers that opened the host's link.
    borrowed_hashes: tuple[str, ...] = ()  # Of those that another player let into the host's seat.
    guest: bool = False  # At a kept table, they cannot let anyone in or be acting host.
    unnamed: bool = False  # Their name is only a placeholder.
    look: Look | None = None  # A watcher's is only a preference. A seat's is unique.
    program: str | None = None  # The id of a user's bot, which has the profile of its `level`.
    filler: bool = False  # A bot that only makes up a pair.
    seniority: int = 0  # Lower for those seated longer, and 0 for a watcher who never was.
    connection: ConnectionState | None = None
    dropped_at: int = 0
    strikes: int = 0  # Timeouts since their last tap.
    away: bool = False
    ready: bool = False
    seat_request: SeatRequest = "ask"  # What a watcher wants.
    help: HelpKind | None = None  # With either kind, the press that ends a turn is made for them.
    head_start: int = 0  # Milliseconds, from the next deal.
    extra_seconds: int = 0
    reactions: tuple[int, ...] = ()  # The times of the last few races.
    losses: int = 0  # Races lost in a row.
    emoji_times: tuple[int, ...] = ()
    coaching: bool = False  # The bot of a guided round, which waits for the learner.

    @property
    def hashes(self) -> tuple[str, ...]:
        """The hashes of every token that opens this seat."""
        return (self.token_hash, *self.linked_hashes, *self.borrowed_hashes) if self.token_hash else ()

    @property
    def on_borrowed_phone(self) -> bool:
        return self.connection is not None and self.connection.token_hash in self.borrowed_hashes

    @property
    def automatic(self) -> bool:
        """Whether a bot plays this seat."""
        return self.level is not None or self.away

    @property
    def dropped(self) -> bool:
        """Whether this is a person without a connection, who is still waited for."""
        return not self.automatic and self.connection is None

    @property
    def presence(self) -> Presence:
        return "away" if self.away else "dropped" if self.dropped else "here"

    @property
    def bot_level(self) -> Level:
        return self.level or "normal"

    @property
    def profile(self) -> BotProfile:
        return COACH if self.coaching else PROFILES[self.bot_level]

    @property
    def allowance(self) -> int:
        if self.automatic:
            return 0
        return self.connection.allowance if self.connection else timing.MAX_ALLOWANCE

    @property
    def round_trip(self) -> int:
        return self.connection.round_trip if self.connection else 0

    @property
    def attending(self) -> bool:
        """Whether a watcher is there, or is expected back for a seat."""
        return self.connection is not None or self.seat_request == "promised"

    def may_send_emoji(self, now: int) -> bool:
        recent = tuple(time for time in self.emoji_times if time > now - timing.EMOJI_WINDOW)
        allowed = len(recent) < timing.EMOJI_BURST
        self.emoji_times = (*recent, now) if allowed else recent
        return allowed

    def gone_for(self, time: int, now: Now) -> bool:
        return self.connection is None and now.reached_or_wake_at(self.dropped_at + time)

    def miss_turn(self) -> None:
        if not self.automatic:
            self.strikes += 1
            self.away = self.strikes >= timing.STRIKES_TO_AWAY

    def mark_active(self) -> None:
        self.strikes, self.away = 0, False
