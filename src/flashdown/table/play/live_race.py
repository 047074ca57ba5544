"""One race in real time: the wait, the cue and each racer's time. It needs no cards."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from flashdown.rules.race import RACES, is_false_start
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.play.game import OpenRace
from flashdown.table.protocol.messages import Hit
from flashdown.table.protocol.updates import Cue, PauseReason, RaceInfo, RaceStage

_LONGEST_QUIET: Final = timing.PING_EVERY + timing.STALL  # A working connection is never silent for longer.


def racing_time(claimed: int, elapsed: int) -> int:
    """The time that the page claims, kept between what the server saw and `LAG_FORGIVEN` less than that.

    So lag up to that limit costs a player nothing, and a false claim can gain no more than the limit.
    """
    return max(min(claimed, elapsed), elapsed - timing.LAG_FORGIVEN)


class LiveRace:
    def __init__(
        self,
        race: OpenRace,
        turn: int,
        seats: list[Player],
        by_lot: bool,
        random: Random,
        outbox: Outbox,
        now: int,
    ) -> None:
        self.times: dict[int, int] = {}
        self.stand_ins: list[int] = []  # The people whose time is a bot's.
        self.stage: RaceStage = "staked"
        self._race = race
        self._rules = RACES[race.kind]
        self._turn = turn
        self._seats = seats
        self._random = random
        self._outbox = outbox
        self._since = now
        self._cue_at = 0  # Planned, until the cue is written.
        self._token: str | None = None
        self._mark: int | None = None
        self._ends: int | None = None
        self._timed: dict[int, Player] = {}  # Who held each seat when its time was taken.
        self._planned: dict[int, int] = {}  # The times that bots will take.
        # Each racer's connection at the cue, and how much had been heard from it by then.
        self._cued_connections: dict[int, tuple[ConnectionState, int]] = {}
        self._stalled: set[int] = set()  # The seats whose connection has been silent since the cue.
        self._behind = 0  # How far its time is behind the real time.
        if by_lot:
            self.stage = "lot"
        elif not self._rules.staked or self._among_bots:
            self._begin_wait(now)

    @property
    def undecided(self) -> bool:
        """Whether nothing has happened that would be lost by running the race again."""
        return self.stage in ("staked", "waiting")

    @property
    def changed_hands(self) -> bool:
        """Whether a seat has changed hands since its time was taken."""
        return any(self._seats[seat] is not player for seat, player in self._timed.items())

    def gives_way_to(self, pause: PauseReason) -> bool:
        """Whether it is called off for that pause, which otherwise waits until it is settled."""
        return self.undecided and pause in ("asleep", "held_up")

    @property
    def _waits_for_timer(self) -> bool:
        return any(racer.coaching for racer in self._racers.values())

    def _may_press(self, seat: int) -> bool:
        return seat in self._race.racers and seat not in self.times and self.stage not in ("staked", "lot")

    @property
    def _racers(self) -> Mapping[int, Player]:
        return {seat: self._seats[seat] for seat in self._race.racers}

    @property
    def _among_bots(self) -> bool:
        return all(racer.automatic for racer in self._racers.values())

    def start_timer(self, seat: int, now: int) -> None:
        if self.stage == "staked" and seat in self._race.racers:
            self._begin_wait(now)

    def hit(self, seat: int, hit: Hit, now: int) -> bool:
        """Takes a person's press. Returns whether it counted."""
        if not self._may_press(seat):
            return False
        if hit.token is not None:
            if hit.token != self._token:
                return False
            time = racing_time(hit.claimed, now - self._cue_at)
            if time > hit.claimed and self._was_silent(seat, now):  # No worse than if it had stayed silent.
                bots_time = self._seats[seat].profile.reaction_time(self._random)
                self._record_for_bot(seat, max(hit.claimed, min(time, bots_time)), now)
            else:
                self._record(seat, time, now)
            return True
        if not self._rules.false_starts or now < self._since + timing.DEAF_AFTER_WAIT_BEGINS:
            return False
        self._record(seat, min(now - self._seats[seat].round_trip - self._cue_at, -1), now)
        return True

    def refund_silent_time(self, seats: Sequence[int], silence: int) -> None:
        if self.stage == "cued" and silence > _LONGEST_QUIET:
            self._stalled.update(seats)

    def written(self, mark: int, now: int) -> None:
        if mark == self._mark:
            self._cue_at = now

    def advance(self, now: Now) -> bool:
        """Does what is due. Returns whether the race is over."""
        self._behind = now.behind
        if self.stage == "lot":
            return now.reached_or_wake_at(self._since + timing.LOT_DRAWN_IN)
        if self.stage == "staked":
            if self._waits_for_timer or not now.reached_or_wake_at(self._since + timing.STAKE_SHOWN):
                return False
            self._begin_wait(now.ms)
        self._press_for_bots(now)
        if self.stage == "waiting":
            if not now.reached_or_wake_at(self._cue_at):
                return False
            self._cue(now.ms)
            self._press_for_bots(now)
        if len(self.times) == len(self._race.racers):
            return True
        return self._cut_off(now) if self._ends is None else now.reached_or_wake_at(self._ends)

    def _cut_off(self, now: Now) -> bool:
        if not now.reached_or_wake_at(self._cue_at + timing.RACE_LENGTH):
            return False
        self._press_for_the_disconnected(now)
        return True

    def info(self, offset: int) -> RaceInfo:
        race = self._race
        early = [seat for seat, time in self.times.items() if is_false_start(race.kind, time)]
        since = self._since + offset
        return RaceInfo(race.kind, race.racers, race.count, self.stage, since, sorted(self.times), early)

    def _begin_wait(self, now: int) -> None:
        bounds = timing.SECRET_WAIT_AMONG_BOTS if self._among_bots else self._rules.wait
        wait = self._random.randint(*bounds)
        self.stage, self._since, self._cue_at = "waiting", now, now + wait
        if self._rules.false_starts:
            for seat, racer in self._racers.items():
                if racer.level and self._random.random() < racer.profile.false_starts:  # Never a stand-in.
                    self._planned[seat] = -self._random.randint(1, wait - timing.DEAF_AFTER_WAIT_BEGINS)

    def _cue(self, now: int) -> None:
        self.stage, self._cue_at = "cued", now
        self._token = self._random.randbytes(8).hex()  # A press must send it back, so none is sent ahead.
        self._outbox.announce(Cue(self._turn, self._token), to_screens=False)  # A TV shows it late.
        self._mark = self._outbox.mark()
        self._planned = {
            seat: racer.profile.reaction_time(self._random)
            for seat, racer in self._racers.items()
            if racer.automatic or racer.dropped
        }
        self._cued_connections = {
            seat: (racer.connection, racer.connection.heard)
            for seat, racer in self._racers.items()
            if racer.connection
        }

    def _press_for_the_disconnected(self, now: Now) -> None:
        """Gives a bot's time to each racer whose connection may have lost the cue or the press."""
        for seat, (connection, heard) in self._cued_connections.items():
            racer = self._seats[seat]
            came_back_without_it = racer.connection not in (None, connection)
            silent = connection.heard == heard or self._was_silent(seat, now.ms)
            if seat not in self.times and (silent or racer.automatic or came_back_without_it):
                self._record_for_bot(seat, racer.profile.reaction_time(self._random), now.ms)

    def _was_silent(self, seat: int, now: int) -> bool:
        """Whether the seat's connection has stalled since the cue, even if no late ping shows it yet."""
        connection = self._seats[seat].connection
        return seat in self._stalled or bool(
            connection and now + self._behind - connection.answered_at > _LONGEST_QUIET
        )

    def _press_for_bots(self, now: Now) -> None:
        for seat, time in self._planned.items():
            # Someone who takes a bot's seat before the cue races for themselves.
            stands = self._token is not None or self._seats[seat].automatic
            if stands and seat not in self.times and now.reached_or_wake_at(self._cue_at + time):
                self._record_for_bot(seat, time, now.ms)

    def _record_for_bot(self, seat: int, time: int, now: int) -> None:
        self._record(seat, time, now)
        if self._seats[seat].level is None:
            self.stand_ins.append(seat)

    def _record(self, seat: int, time: int, now: int) -> None:
        self.times[seat], self._timed[seat] = time, self._seats[seat]
        if is_false_start(self._race.kind, time) and self._ends is None:
            self.stage, self._ends = "stopped", now + timing.AFTER_FALSE_START
