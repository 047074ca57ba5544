"""A round in real time: it takes moves, and asks its clocks, races, catches and bots for those that are due.

Every time here is play time (see `pause`).
"""

from collections.abc import Sequence
from random import Random

from flashdown.rules.formats.notation import parse_action, spell_action
from flashdown.rules.moves import CallUno, Catch, Draw, Move, Play, Race, SeatMove, Slap, Timeout
from flashdown.rules.options import partner_of
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import BotMoved
from flashdown.table.outbox import Outbox
from flashdown.table.people import fairness
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.bot_turns import BotTurns
from flashdown.table.play.catching import CatchWindow
from flashdown.table.play.game import Game, due_press, only_press_left
from flashdown.table.play.live_race import LiveRace
from flashdown.table.play.race_runner import RaceRunner
from flashdown.table.play.timekeeper import Timekeeper
from flashdown.table.play.timeout_monitor import TimeoutMonitor
from flashdown.table.play.turn_clocks import TurnClocks
from flashdown.table.protocol.messages import Act, Hit, Timer
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Forgiven, Refused
from flashdown.table.record.entries import Forgave


class LiveRound:
    def __init__(
        self,
        game: Game,
        roster: Roster,
        settings: Settings,
        timeouts: TimeoutMonitor,
        race: type[LiveRace],
        random: Random,
        outbox: Outbox,
        now: int,
    ) -> None:
        self._game = game
        self._roster = roster
        self._seats = roster.seats
        self._bots = BotTurns(game, roster.seats, random, outbox)
        self._timeouts = timeouts
        self._random = random
        self._outbox = outbox
        self.remembers_races = True  # For head starts.
        self.waiting = game.waiting
        self._keeper = Timekeeper(self.waiting, roster, settings, outbox)
        self._races = RaceRunner(game, roster, self._keeper, race, random, outbox)
        self._catch: CatchWindow | None = None
        self._result_ends = now + self.waiting.lead_in
        self._last_play = (-1, -1)  # Its turn and its seat.
        self._stray_draws_end = 0
        self._watch_open_seat(now)

    @property
    def turn(self) -> TurnClocks:
        return self._keeper.turn

    @property
    def race(self) -> LiveRace | None:
        return self._races.current

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self._keeper.waiting_for

    @property
    def uno_wait(self) -> bool:
        return self._catch is not None and self._catch.holding

    @property
    def _draw_pending(self) -> bool:
        return self.turn.lands_at is not None

    def presses_for(self, seat: int) -> bool:
        """Whether the table makes the press that ends this seat's turns."""
        return self._keeper.settings.auto_press or self._seats[seat].help is not None

    def allowed(self, moves: Sequence[SeatMove]) -> Sequence[SeatMove]:
        return (
            [move for move in moves if not self._objection(move)]
            if self._catch or self._draw_pending
            else moves
        )

    def _objection(self, move: SeatMove) -> Refusal | None:
        """Why the table refuses a move just now, even if the rules allow it."""
        # While a draw is landing, a call or a catch is allowed only if that draw was owed.
        if self._draw_pending and (isinstance(move, (Play, Draw)) or not self.waiting.owed):
            return Refusal("stale")
        if isinstance(move, (Play, Draw)) and self.uno_wait:
            may_move = move.seat == self.waiting.seat or move in self._game.legal_moves(move.seat)
            own_card = isinstance(move, Play) and move.seat == self.waiting.open_seat
            return Refusal("call_first" if own_card else "uno_wait") if may_move else None
        if isinstance(move, Catch) and self._catch and not self._catch.offered:
            return Refusal("catch_too_soon")
        return None

    # What people and bots send

    def receive(self, seat: int, message: Act | Timer | Hit, now: int) -> None:
        if isinstance(message, Act):
            self._act(seat, message, now)
        else:
            self._races.receive(seat, message, now)

    def take_call(self, seat: int, message: object, now: int) -> bool:
        """Takes a call during a pause, since it may have been sent before. Returns whether it did."""
        call = CallUno(seat)
        is_call = isinstance(message, Act) and message.action == spell_action(call)
        if not is_call or call not in self._game.legal_moves(seat) or self._objection(call):
            return False
        self._apply(call, now)
        return True

    def _act(self, seat: int, act: Act, now: int) -> None:
        move = due_press(self._game, seat) if act.action == "due" else parse_action(seat, act.action)
        if not isinstance(move, (CallUno, Catch)) and not self._is_in_time(move, act.turn):
            raise IllegalMoveError(self._too_late(move, act.turn))
        if refusal := self._objection(move):
            raise IllegalMoveError(refusal)
        if isinstance(move, Draw) and now < self._stray_draws_end and self._can_play(seat):
            self._stray_draws_end = now + timing.STRAY_DRAW
            raise IllegalMoveError(Refusal("pressed_enough"))
        self._apply(move, now)
        chooses_again = isinstance(move, Draw) or (isinstance(move, Play) and self.waiting.in_run)
        if chooses_again and self.turn.clock and act.turn == self.turn.number:
            self.turn.clock.add(self._seats[seat].round_trip)  # The new choice has to reach the player.

    def _can_play(self, seat: int) -> bool:
        return Play in map(type, self._game.legal_moves(seat))

    def _is_in_time(self, move: SeatMove, turn: int | None) -> bool:
        """A jump-in for an earlier turn still counts if no card has been played since."""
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
        raced = isinstance(move, Play) and self._keeper.settings.rules.jump_in and turn == last_turn
        return Refusal("beaten", seat=first) if raced and first != move.seat else Refusal("stale")

    def bot_moved(self, answer: BotMoved, now: int) -> None:
        if answer.ticket in self._bots.offers:
            self._bots.offers.remove(answer.ticket)
        elif answer.ticket == self.turn.ticket:
            self.turn.forget_plan()
        else:
            return
        move = answer.move
        choices = self._bots.choices(move.seat)
        if not self._keeper.bot_plays(move.seat) or move not in choices or self._objection(move):
            return
        if self._bots.calls_before(move):
            self._apply_unsent(CallUno(move.seat), now)
        self._apply_unsent(move, now)

    def written(self, mark: int, now: int) -> None:
        delay = self.turn.written(mark, now)
        if self._result_ends > now - delay:
            self._result_ends += delay
        if self._catch:
            self._catch.postpone(delay)
        if self.race:
            self.race.written(mark, now)

    def refund_silent_time(self, people: Sequence[Player], silence: int, now: int) -> None:
        """These people's connection has been silent until now."""
        seats = [seat for seat, player in enumerate(self._seats) if player in people]
        if self.waiting.seat in seats:
            self._keeper.refund_silent_time(silence, now)
        if self._catch and self._catch.seat in seats:
            self._catch.refund_silent_time()
        if self.race:
            self.race.refund_silent_time(seats, silence)

    def interrupt(self) -> None:
        """A race starts again after a pause, and a bot thinks again."""
        self._races.call_off()
        self.turn.forget_plan()

    def restart_clock(self) -> None:
        self.waiting = self._game.waiting
        self._keeper.start_turn(self.waiting)

    def configure(self, settings: Settings) -> None:
        before, self._keeper.settings = self._keeper.settings, settings
        if settings.idle_seconds != before.idle_seconds:
            self._keeper.restart_idle_time(self.waiting)

    # What time brings

    def advance(self, now: Now) -> None:
        while move := self._due(now):
            if isinstance(move, Race):
                self._settle(move, now.ms)
            elif not isinstance(move, Timeout):
                self._apply_unsent(move, now.ms)
            elif refusal := self._game.holds_back(move):
                self._outbox.announce(Refused(refusal))
                self.restart_clock()
            else:
                self._apply(move, now.ms)

    def _due(self, now: Now) -> Move | None:
        """Sets the clocks going or holds them, and returns the next move that nobody has to send."""
        plan = self._catch and self._catch.advance(now)
        if self._catch and self._catch.upheld:
            return self._catch.upheld
        if plan and not self._objection(plan) and (move := self._bots.out_of_turn([plan])):
            return move
        held = not now.reached_or_wake_at(self._result_ends) or self.uno_wait
        if self.waiting.race:
            by_lot = self._keeper.settings.races == "luck"
            return None if held else self._races.due(self.waiting.race, by_lot, now)
        return None if self.waiting.seat is None else self._due_in_turn(self.waiting.seat, held, now)

    def _due_in_turn(self, seat: int, held: bool, now: Now) -> Move | None:
        if self.turn.player is not self._seats[seat]:  # Whoever takes a seat over gets a whole turn.
            self.restart_clock()
        if self.turn.lands_at is not None:
            return Draw(seat) if now.reached_or_wake_at(self.turn.lands_at) else None
        if self._keeper.run_owed_time(not held, now):
            return Draw(seat)
        needed = [] if self.turn.owed else [seat]  # An owed draw does not wait for an absent player.
        running = not self._keeper.waits_for(needed, now) and not held
        return (
            self._timeout(seat, running, now)
            or self._automatic_press(seat, now)
            or self._bot_move(seat, running, now)
        )

    def _timeout(self, seat: int, running: bool, now: Now) -> Move | None:
        if not self._keeper.run_clock(seat, running, now):
            return None
        press = due_press(self._game, seat)
        if press in self._game.legal_moves(seat) and self._forgive(self._seats[seat]):
            keeps = not only_press_left(self._game, seat) and not self.waiting.in_run
            slaps = isinstance(press, Slap)
            self._outbox.announce(Forgiven(seat, "race" if slaps else "keep" if keeps else "done"))
            return press
        if self.turn.first:
            self._keeper.step_in(seat, now.ms)
            return None
        self._seats[seat].miss_turn()
        return Timeout()

    def _forgive(self, player: Player) -> bool:
        """Whether a forgotten press is made for them: always if they have help, or else once a match."""
        if player.help:
            return True
        forgiving = self._keeper.settings.forgive_press and player.level is None
        if not forgiving or player.id in self._outbox.chronicle.forgiven:
            return False
        self._outbox.store(Forgave(player.id))
        return True

    def _automatic_press(self, seat: int, now: Now) -> SeatMove | None:
        wanted = self.presses_for(seat) and now.ms >= self._result_ends
        return due_press(self._game, seat) if wanted and only_press_left(self._game, seat) else None

    def _bot_move(self, seat: int, running: bool, now: Now) -> SeatMove | None:
        """Another seat's jump-in, or the move of the bot that has this turn."""
        keeper = self._keeper
        keeper.run_idle_time(seat, running, now)  # When it runs out, a bot takes the turn.
        if running and keeper.settings.rules.jump_in and (jump := self._bots.jump_in(self.turn, seat, now)):
            return jump
        if running and keeper.bot_plays(seat):
            return self._bots.due(self.turn, seat, now)
        self.turn.forget_plan()
        return None

    def _settle(self, race: Race, now: int) -> None:
        assert self.waiting.race is not None
        racers = [self._seats[seat] for seat in self.waiting.race.racers]
        own_times, loser = self._races.own_times(self.waiting.race), self._races.loser(race)
        stand_ins = [seat for seat, _ in race.times if self._seats[seat] not in own_times]
        if refusal := self._game.holds_back(race, stand_ins):
            self._outbox.announce(Refused(refusal))
            self._races.call_off()
            self._result_ends = now + timing.RACE_AGAIN_AFTER
            for racer in racers:
                if own_times.get(racer) is None:
                    racer.miss_turn()
            return
        self._apply(race, now, stand_ins)
        self._result_ends = now + timing.RESULT_SHOWN
        if own_times and self.remembers_races and self._keeper.settings.races == "reflex":
            fairness.note_race(self._roster, own_times, loser)

    # Keeping in step with the game

    def _apply_unsent(self, move: SeatMove, now: int) -> None:
        """Applies a bot's or a clock's move. If it is made for a person, UNO is called for them too."""
        seat = move.seat
        calls_for_person = isinstance(move, CallUno) and self._seats[seat].level is None
        stand_ins = [seat] if calls_for_person or self._keeper.stands_in(seat) else []
        self._apply(move, now, stand_ins)
        # A jump-in and a card that sheds others allow no call beforehand.
        if stand_ins and self.waiting.open_seat == seat and CallUno(seat) in self._game.legal_moves(seat):
            self._apply(CallUno(seat), now, stand_ins)

    def _apply(self, move: Move, now: int, stand_ins: Sequence[int] = ()) -> None:
        turn = self.turn
        if (
            isinstance(move, Catch)
            and move in self._game.legal_moves(move.seat)
            and self._catch
            and self._catch.delays(move, now)
        ):
            return
        delay = 0 if self._draw_pending else self.waiting.draw_delay
        if delay and isinstance(move, Draw) and move in self._game.legal_moves(move.seat):
            turn.delay_draw(now + delay)  # Its chance is drawn only when it lands, so nothing can leak.
            return
        self._game.apply(move, stand_ins)
        self._bots.offers.clear()
        if isinstance(move, Play):
            self._last_play = (turn.number, move.seat)
        before, self.waiting = self.waiting, self._game.waiting
        self._watch_open_seat(now)
        if self.waiting.turn != turn.number or self.waiting.clock != before.clock:
            if turn.clock:
                self._timeouts.note_turn(isinstance(move, Timeout))
            # One tap too many at an owed draw must not cost its player the turn that follows it.
            own_turn_next = before.owed and not self.waiting.owed and before.seat == self.waiting.seat
            self._stray_draws_end = now + timing.STRAY_DRAW if own_turn_next else 0
            self._races.call_off()
            self._keeper.start_turn(self.waiting)
            self.turn.bot_finishes = turn.bot_finishes and (self.waiting.turn, self.waiting.seat) == (
                before.turn,
                before.seat,
            )
            if self.waiting.lead_in or before.lead_in:
                self._result_ends = now + self.waiting.lead_in
        elif not isinstance(move, (CallUno, Catch)):
            turn.forget_plan()
            self._keeper.restart_idle_time(self.waiting)
        self.turn.await_write(self._outbox.mark(), now)

    def _watch_open_seat(self, now: int) -> None:
        seat = self.waiting.open_seat
        if seat is None:
            self._catch = None
        elif self._catch is None or self._catch.seat != seat:
            partner = partner_of(self._keeper.settings.rules, seat, len(self._seats))
            self._catch = CatchWindow(seat, partner, self._seats, self._random, self._outbox, now)
