"""Runs a round's races, one at a time, and keeps the times that head starts follow."""

from random import Random

from flashdown.rules.moves import Race
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.game import Game, OpenRace
from flashdown.table.play.live_race import LiveRace
from flashdown.table.play.timekeeper import Timekeeper
from flashdown.table.protocol.messages import Hit, Timer


class RaceRunner:
    def __init__(
        self,
        game: Game,
        roster: Roster,
        keeper: Timekeeper,
        kind: type[LiveRace],
        random: Random,
        outbox: Outbox,
    ) -> None:
        self._game = game
        self._roster = roster
        self._keeper = keeper
        self._kind = kind
        self._random = random
        self._outbox = outbox
        self.current: LiveRace | None = None

    def call_off(self) -> None:
        """If the game still waits for a race, a new one starts."""
        self.current = None

    def receive(self, seat: int, message: Timer | Hit, now: int) -> None:
        race = self.current
        if race is None or message.turn != self._keeper.turn.number:
            raise IllegalMoveError(Refusal("stale"))
        if isinstance(message, Timer):
            race.start_timer(seat, now)
        elif not race.hit(seat, message, now):
            raise IllegalMoveError(Refusal("stale"))

    def due(self, open_race: OpenRace, by_lot: bool, now: Now) -> Race | None:
        """Starts the race or carries it on. Once it is over, returns the move that settles it."""
        if self.current and self.current.changed_hands:
            self.call_off()
        needs_racers = not by_lot and (self.current is None or self.current.undecided)
        if self._keeper.waits_for(open_race.racers if needs_racers else (), now):
            self.call_off()
            return None
        if self.current is None:
            turn, seats = self._keeper.turn.number, self._roster.seats
            self.current = self._kind(open_race, turn, seats, by_lot, self._random, self._outbox, now.ms)
        if not self.current.advance(now):
            return None
        times = self.current.times
        last = self._game.judge(times).last
        return Race(tuple(sorted(times.items())), self._random.choice(last) if last[1:] else None)

    def own_times(self, open_race: OpenRace) -> dict[Player, int | None]:
        """Of the people who raced for themselves. None is no press."""
        race, seats = self.current, self._roster.seats
        assert race is not None
        own = (seat for seat in open_race.racers if seats[seat].level is None and seat not in race.stand_ins)
        return {seats[seat]: race.times.get(seat) for seat in own}

    def loser(self, move: Race) -> Player:
        seat = self._game.judge(dict(move.times)).last[0] if move.loser is None else move.loser
        return self._roster.seats[seat]
