"""A round in real time: clocks, races, catches and bots. Every time here is play time (see `pause`)."""

from collections.abc import Iterable, Sequence
from random import Random

from flashdown.rules.moves import CallUno, Catch, Draw, Move, Play, Race, SeatMove, Timeout
from flashdown.rules.notation import parse_action
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Countdown, Now
from flashdown.table.commands import BotMoved
from flashdown.table.modes.one_screen_race import OneScreenRace
from flashdown.table.outbox import Outbox
from flashdown.table.people.fairness import note_race
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.bot_turns import BotTurns
from flashdown.table.play.catching import CatchWindow
from flashdown.table.play.game import Game, OpenRace, due_press, only_press_left
from flashdown.table.play.race import LiveRace
from flashdown.table.play.silence import expiry_of
from flashdown.table.play.timeout_monitor import TimeoutMonitor
from flashdown.table.play.turn_clocks import TurnClocks
from flashdown.table.protocol.messages import Act, Hit, Timer
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Helped, Refused


class LiveRound:
    def __init__(
        self,
        game: Game,
        roster: Roster,
        settings: Settings,
        timeouts: TimeoutMonitor,
        random: Random,
        outbox: Outbox,
        now: int,
    ) -> None:
        self._game = game
        self._roster = roster
        self._seats = roster.seats
        self._bots = BotTurns(game, roster.seats, random, outbox)
        self._settings = settings
        self._timeouts = timeouts
        self._random = random
        self._outbox = outbox
        self.remembers_races = True  # For head starts.
        self.waiting = game.waiting
        self._result_ends = now + self.waiting.lead_in
        self.turn = self._new_turn()
        self.race: LiveRace | None = None
        self.catch: CatchWindow | None = None
        self.waiting_for: tuple[int, ...] = ()  # The disconnected seats that hold up play.
        self._last_play = (-1, -1)  # Its turn and its seat.
        self._watch_open_seat(now)

    @property
    def uno_wait(self) -> bool:
        return self.catch is not None and self.catch.holding

    def allowed(self, moves: Sequence[SeatMove]) -> Sequence[SeatMove]:
        return [move for move in moves if not self._objection(move)] if self.catch else moves

    def _objection(self, move: SeatMove) -> Refusal | None:
        """What the table has against a move that the rules may allow."""
        if isinstance(move, (Play, Draw)) and self.uno_wait:
            may_move = move.seat == self.waiting.seat or move in self._game.legal_moves(move.seat)
            return Refusal("uno_wait") if may_move else None
        if isinstance(move, Catch) and self.catch and not self.catch.offered:
            return Refusal("catch_too_soon")
        return None

    # What people and bots send

    def receive(self, seat: int, message: Act | Timer | Hit, now: int) -> None:
        if isinstance(message, Act):
            self._act(seat, message, now)
        elif message.turn != self.turn.number or self.race is None:
            raise IllegalMoveError(Refusal("stale"))
        elif isinstance(message, Timer):
            self.race.start_timer(seat, now)
        elif not self.race.hit(seat, message, now):
            raise IllegalMoveError(Refusal("stale"))

    def _act(self, seat: int, act: Act, now: int) -> None:
        move = due_press(self._game, seat) if act.action == "due" else parse_action(seat, act.action)
        if not isinstance(move, (CallUno, Catch)) and not self._is_in_time(move, act.turn):
            raise IllegalMoveError(self._too_late(move, act.turn))
        if refusal := self._objection(move):
            raise IllegalMoveError(refusal)
        self._apply(move, now)
        if isinstance(move, Draw) and self.turn.clock and act.turn == self.turn.number:
            self.turn.clock.add(self._seats[seat].round_trip)  # The card has to reach the player.

    def _is_in_time(self, move: SeatMove, turn: int | None) -> bool:
        """A jump-in is aimed at a card, so it may cross a turn in which none was played."""
        if turn == self.turn.number:
            return True
        jumps = (
            isinstance(move, Play)
            and move.seat != self.waiting.seat
            and move in self._game.legal_moves(move.seat)
        )
        return jumps and turn is not None and self._last_play[0] < turn < self.turn.number

    def _too_late(self, move: SeatMove, turn: int | None) -> Refusal:
        """Where anyone may play, the one who was second is told who was first."""
        last_turn, first = self._last_play
        raced = isinstance(move, Play) and self._settings.rules.jump_in and turn == last_turn
        return Refusal("beaten", seat=first) if raced and first != move.seat else Refusal("stale")

    def bot_moved(self, answer: BotMoved, now: int) -> None:
        if answer.ticket in self._bots.offers:
            self._bots.offers.remove(answer.ticket)
        elif answer.ticket == self.turn.ticket:
            self.turn.forget_plan()
        else:
            return
        move = answer.move
        legal = self._game.legal_moves(move.seat)
        if not self._bot_plays(move.seat) or move not in legal or self._objection(move):
            return
        if self._bots.calls_before(self.turn, move):
            self._apply(CallUno(move.seat), now)
        self._apply(move, now)

    def written(self, mark: int, now: int) -> None:
        delay = self.turn.written(mark, now)
        if self._result_ends > now - delay:
            self._result_ends += delay
        if self.catch:
            self.catch.postpone(delay)
        if self.race:
            self.race.written(mark, now)

    def excuse(self, people: Sequence[Player], silence: int, now: int) -> None:
        """These people's connection has been silent until now."""
        seats = [seat for seat, player in enumerate(self._seats) if player in people]
        if self.waiting.seat in seats:
            self.turn.excuse(silence, now, bounded=not self._roster.on_one_screen)
        if self.catch and self.catch.seat in seats:
            self.catch.excuse()
        if self.race:
            self.race.excuse(seats, silence)

    def interrupt(self) -> None:
        """A race starts again after a pause, and a bot thinks again."""
        self.race = None
        self.turn.forget_plan()

    def restart_clock(self) -> None:
        self.waiting = self._game.waiting
        self.turn = self._new_turn()

    def configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if settings.idle_seconds != before.idle_seconds:
            self.turn.idle = self._new_idle()

    # What time brings

    def advance(self, now: Now) -> None:
        while move := self._due(now):
            if isinstance(move, Race):
                self._settle(move, now.ms)
            elif isinstance(move, Timeout):
                self._time_out(now.ms)
            else:
                self._apply(move, now.ms)

    def _time_out(self, now: int) -> None:
        try:
            self._apply(Timeout(), now)
        except IllegalMoveError as error:  # A guided round only says so, and starts the clock again.
            self._outbox.announce(Refused(error.refusal))
            self.turn = self._new_turn()

    def _settle(self, race: Race, now: int) -> None:
        assert self.waiting.race is not None
        assert self.race is not None
        times, stand_ins = dict(race.times), self.race.stand_ins
        people = [seat for seat in self.waiting.race.racers if self._seats[seat].level is None]
        own_times = {self._seats[seat]: times.get(seat) for seat in people if seat not in stand_ins}
        loser = self._seats[self._game.judge(times).last[0] if race.loser is None else race.loser]
        try:
            self._apply(race, now, [seat for seat in times if seat in stand_ins or seat not in people])
        except IllegalMoveError as error:  # A guided round has the race run again until the learner wins.
            self._outbox.announce(Refused(error.refusal))
            self.race, self._result_ends = None, now + timing.RACE_AGAIN_AFTER
            for seat in people:
                if own_times.get(self._seats[seat]) is None:
                    self._strike(self._seats[seat])
        else:
            self._result_ends = now + timing.RESULT_SHOWN
            if own_times and self.remembers_races and self._settings.races == "reflex":
                note_race(own_times, loser)
                self._roster.save()

    def _due(self, now: Now) -> Move | None:
        """Sets the clocks going or holds them, and returns the next move that nobody has to send."""
        if self.catch and (plan := self.catch.advance(now)) and (move := self._bots.out_of_turn([plan])):
            return move
        held = not now.reached_or_wake_at(self._result_ends) or self.uno_wait
        if self.waiting.race:
            return None if held else self._due_in_race(self.waiting.race, now)
        return None if self.waiting.seat is None else self._due_in_turn(self.waiting.seat, held, now)

    def _due_in_race(self, open_race: OpenRace, now: Now) -> Race | None:
        by_lot = self._settings.races == "luck"
        needs_racers = not by_lot and (self.race is None or self.race.undecided)
        if self._waits_for(open_race.racers if needs_racers else (), now):
            self.race = None
            return None
        if self.race is None:
            kind = OneScreenRace if self._roster.on_one_screen else LiveRace
            self.race = kind(
                open_race, self.turn.number, self._seats, by_lot, self._random, self._outbox, now.ms
            )
        if not self.race.advance(now):
            return None
        last = self._game.judge(self.race.times).last
        return Race(tuple(sorted(self.race.times.items())), self._random.choice(last) if last[1:] else None)

    def _due_in_turn(self, seat: int, held: bool, now: Now) -> Move | None:
        if self.turn.player is not self._seats[seat]:  # Whoever takes a seat over gets a whole turn.
            self.restart_clock()
        turn, player = self.turn, self._seats[seat]
        running = not self._waits_for([seat], now) and not held
        if turn.clock:
            turn.clock.run(running, now.ms)
            if self._runs_out(turn.clock, player.allowance, seat, now):
                if not turn.unwritten:
                    self._strike(player)
                    return Timeout()
                now.reached_or_wake_at(now.ms + 1)  # Look again once the time lost to storage is given back.
        if self._settings.auto_press and now.ms >= self._result_ends and only_press_left(self._game, seat):
            return due_press(self._game, seat)
        if turn.idle:
            keeps_waiting = any(not other.automatic for other in self._seats if other is not player)
            turn.idle.run(running and keeps_waiting and not self._bot_plays(seat), now.ms)
            if self._runs_out(turn.idle, 0, seat, now):
                self._help(seat, now.ms)
        if running and self._settings.rules.jump_in and (jump := self._bots.jump_in(turn, seat, now)):
            return jump
        if running and self._bot_plays(seat):
            return self._bots.due(turn, seat, now)
        turn.forget_plan()
        return None

    def _runs_out(self, countdown: Countdown, grace: int, seat: int, now: Now) -> bool:
        player = self._seats[seat]
        if self._bot_plays(seat):  # A person is not made to pay for the bot that stands in.
            return player.level is not None and countdown.ran_out(now)
        # One screen keeps nobody else waiting, and no bot can play a real hand.
        patience = None if self._roster.on_one_screen else self.turn.patience.left(now.ms)
        expiry = expiry_of(countdown, grace, player, patience, now, self._outbox)
        if expiry == "overdue":
            self.waiting_for = (seat,)
        elif expiry == "unheard":
            self._help(seat, now.ms)
        return expiry == "ran_out"

    def _help(self, seat: int, now: int) -> None:
        """A bot finishes this turn."""
        self._strike(self._seats[seat])
        self.turn.idle, self.turn.helped, self.turn.bot_acts_at = None, True, now
        self._outbox.announce(Helped(seat))

    def _waits_for(self, seats: Iterable[int], now: Now) -> bool:
        dropped = tuple([seat for seat in seats if self._seats[seat].dropped])
        self.turn.patience.run(bool(dropped), now.ms)
        self.waiting_for = () if self.turn.patience.ran_out(now) else dropped
        return bool(self.waiting_for)

    def _bot_plays(self, seat: int) -> bool:
        return self._seats[seat].automatic or (self.turn.helped and seat == self.waiting.seat)

    @staticmethod
    def _strike(player: Player) -> None:
        if not player.automatic:
            player.strikes += 1
            player.away = player.strikes >= timing.STRIKES_TO_AWAY

    # Keeping in step with the game

    def _apply(self, move: Move, now: int, stand_ins: Sequence[int] = ()) -> None:
        self._game.apply(move, stand_ins)
        self._bots.offers.clear()
        if isinstance(move, Play):
            self._last_play = (self.turn.number, move.seat)
        before, self.waiting = self.waiting, self._game.waiting
        self._watch_open_seat(now)
        if self.waiting.turn != self.turn.number or self.waiting.clock != before.clock:
            if self.turn.clock:
                self._timeouts.note_turn(isinstance(move, Timeout))
            helped = self.turn.helped and (self.waiting.turn, self.waiting.seat) == (before.turn, before.seat)
            self.turn, self.race, self.waiting_for = self._new_turn(), None, ()
            self.turn.helped = helped
            if self.waiting.lead_in or before.lead_in:
                self._result_ends = now + self.waiting.lead_in
        elif not isinstance(move, (CallUno, Catch)):
            self.turn.forget_plan()
            self.turn.idle = self._new_idle()
        self.turn.await_write(self._outbox.mark(), now)

    def _watch_open_seat(self, now: int) -> None:
        seat = self.waiting.open_seat
        if seat is None:
            self.catch = None
        elif self.catch is None or self.catch.seat != seat:
            self.catch = CatchWindow(seat, self._seats, self._random, self._outbox, now)

    def _new_turn(self) -> TurnClocks:
        seat, clock = self.waiting.seat, None
        if self.waiting.clocked and seat is not None and not self._seats[seat].coaching:
            clock = Countdown((self._settings.rules.turn_seconds + self._seats[seat].extra_seconds) * 1000)
        return TurnClocks(
            self.waiting.turn, None if seat is None else self._seats[seat], clock, self._new_idle()
        )

    def _new_idle(self) -> Countdown | None:
        seconds = self._settings.idle_seconds
        return Countdown(seconds * 1000) if seconds and not self.waiting.clocked else None
