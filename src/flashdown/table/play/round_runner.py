"""The round that is in play at a table, if any: it runs between its pauses, and says what it waits for."""

from collections.abc import Callable, Sequence
from random import Random

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import BotMoved
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.game import Game
from flashdown.table.play.live_race import LiveRace
from flashdown.table.play.live_round import LiveRound
from flashdown.table.play.pause import Pauses
from flashdown.table.play.timeout_monitor import TimeoutMonitor
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import ClockInfo, DelayedMove, PauseReason, Timers


class RoundRunner:
    """Turns real time into play time, which stands still during a pause."""

    def __init__(self, roster: Roster, race: type[LiveRace], random: Random, outbox: Outbox) -> None:
        self.live: LiveRound | None = None
        self.pauses = Pauses(0)
        self.timeouts = TimeoutMonitor()
        # The way back to a browser is slower than to a server, so no bot takes over meanwhile.
        self.waits_for_everyone = False
        self.unattended = False  # The hosting page is hidden, and may be stopped at any moment.
        self._roster = roster
        self._race = race
        self._random = random
        self._outbox = outbox

    def start(self, game: Game, settings: Settings, now: int, count: int = timing.COUNT_IN) -> LiveRound:
        self.pauses = Pauses(now, count)
        self.live = LiveRound(
            game, self._roster, settings, self.timeouts, self._race, self._random, self._outbox, now
        )
        if self.unattended:
            self.pauses.want("held_up")
        return self.live

    def follow_hosting_page(self, shown: bool) -> None:
        self.waits_for_everyone, self.unattended = True, not shown
        if self.live and not shown:
            self.pauses.want("held_up")

    def refund_silent_time(self, people: Sequence[Player], silence: int, now: int) -> None:
        if self.live and (lost := self.pauses.played_of(silence, now)):
            self.live.refund_silent_time(people, lost, self.pauses.play_time(now))

    def freeze(self, since: int, reason: PauseReason) -> None:
        """Pauses the round as it was at an earlier moment."""
        if self.live:
            self.live.interrupt()
            self.pauses.freeze(since, reason)

    def bot_moved(self, answer: BotMoved, now: int) -> None:
        if self.live and not self.pauses.held:
            self.live.bot_moved(answer, self.pauses.play_time(now))

    def written(self, mark: int, now: int) -> None:
        if self.live:
            self.live.written(mark, self.pauses.play_time(now))

    def advance(self, now: Now, deserted: Callable[[], bool], only_host_resumes: bool = False) -> None:
        """`deserted` is asked again after the moves that were due, since one may make someone away."""
        live, pauses = self.live, self.pauses
        if live is None:
            return
        self._pause_if_wanted(live, now.ms, deserted())
        if pauses.advance(now, only_host_resumes):
            live.turn.top_up(pauses.play_time(now.ms))
        if pauses.held:
            return
        play_now = Now(pauses.play_time(now.ms), pauses.lost)
        live.advance(play_now)
        if self._pause_if_wanted(live, now.ms, deserted()):
            pauses.advance(now, only_host_resumes)
        elif play_now.wake is not None:
            now.wake_at(play_now.wake + pauses.lost)

    def _pause_if_wanted(self, live: LiveRound, now: int, deserted: bool) -> bool:
        pauses = self.pauses
        if deserted:
            pauses.want("asleep")
        if pauses.wanted is None or (live.race and not live.race.gives_way_to(pauses.wanted.reason)):
            return False
        live.interrupt()
        pauses.begin(now)
        return True

    def timers(self, now: int) -> Timers:
        live, pauses = self.live, self.pauses
        if live is None:
            return Timers()
        clock, info = live.turn.clock, None
        if clock and not pauses.opening:
            if clock.ends is None or pauses.held:
                info = ClockInfo(clock.length, left=max(clock.left(pauses.play_time(now)), 0))
            else:
                info = ClockInfo(clock.length, ends=clock.ends + pauses.lost)
        delayed = owed_at = None
        if live.waiting.seat is not None and not pauses.held:
            turn = live.turn
            if turn.lands_at is not None:
                delayed = DelayedMove(live.waiting.seat, turn.lands_at + pauses.lost)
            if turn.owed and turn.owed.ends is not None:
                owed_at = turn.owed.ends + pauses.lost
        waiting_for = () if pauses.held else live.waiting_for
        if held_up := pauses.held and pauses.held_up:
            waiting_for = tuple(seat for seat, player in enumerate(self._roster.seats) if player.dropped)
        return Timers(
            delayed=delayed,
            owed_at=owed_at,
            clock=info,
            race=live.race.info(pauses.lost) if live.race else None,
            pause=pauses.info,
            pause_wanted=pauses.wanted is not None,
            count_ends=pauses.count_ends,
            uno_wait=live.uno_wait,
            waiting_for=waiting_for,
            unattended=held_up and self.unattended,
        )
