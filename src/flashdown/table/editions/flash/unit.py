"""The Flash unit: its light, its Play/Pause button, and its sleep."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from flashdown.rules.chance import Chance, RandomChance
from flashdown.rules.editions.flash import pick_seat, slap_racers, with_pick
from flashdown.rules.moves import Move, Press, Race, SeatMove, Slap, Timeout
from flashdown.rules.options import MIN_PLAYERS, Rules
from flashdown.rules.play.round_state import PENALTY
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.modes.unit.unit import Unit, UnitGame
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import ConnectionState
from flashdown.table.play.game import OpenRace, Waiting
from flashdown.table.protocol.messages import Hidden, Message, PlayPause, Sit, Stand
from flashdown.table.protocol.updates import PauseReason, UnitScene
from flashdown.table.record.entries import Cleared, Entry, Lit, RecordError


class FlashGame(UnitGame):
    def __init__(
        self,
        players: int,
        turn: int,
        rules: Rules,
        chance: Chance,
        outbox: Outbox,
        lights: Sequence[Lit] = (),  # Of this round so far.
    ) -> None:
        super().__init__(rules, turn, players)
        self._chance = chance
        self._outbox = outbox
        self._picks: Sequence[int] = [each.seat for each in lights if each.why == "picked"]
        if lights:
            self.lit = lights[-1]
        else:
            self._pick()

    @property
    def waiting(self) -> Waiting:
        if self.lit.why == "racing":
            racers = slap_racers(self.rules, len(self.seats), self.lit.seat)
            return Waiting(self.turn, None, False, OpenRace("slap", racers, PENALTY), None)
        picked = self.lit.why == "picked"
        clocked = picked and self.rules.turn_seconds > 0
        return Waiting(self.turn, self.lit.seat, clocked, None, None, timing.LIGHT_RACES if picked else 0)

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        if seat != self.waiting.seat:
            return ()
        return (Press(seat), Slap(seat)) if self.lit.why == "picked" else (Press(seat),)

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if isinstance(move, Race):
            self._light(Lit(self._settle(move), "slap"))
        elif isinstance(move, Timeout):
            self._light(Lit(self.lit.seat, "timeout"))
        elif move not in self.legal_moves(move.seat):
            raise IllegalMoveError(Refusal("stale"))  # Other buttons do nothing.
        elif isinstance(move, Slap):
            self._light(Lit(self.lit.seat, "racing"))
        else:
            self._pick()

    def _pick(self) -> None:
        self.outcome = None
        seat = pick_seat(self.seats, len(self.seats), self._picks, self.rules, self._chance)
        self._picks = with_pick(self._picks, seat)
        self._light(Lit(seat, "picked"))

    def _light(self, lit: Lit) -> None:
        self.lit = lit
        self.turn += 1
        self._outbox.store(lit)


class FlashUnit(Unit):
    fewest_players, most_players = 0, 6  # They join by its six buttons.
    _asleep = False
    _last_turn = 0  # The last that was seen.
    _quiet_since = 0

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        super().restore(entries, now, held_up)
        lights = [each for each in entries if isinstance(each, (Lit, Cleared))]
        self._last_turn = len(lights)
        begins = max((place + 1 for place, each in enumerate(lights) if isinstance(each, Cleared)), default=0)
        if of_round := [each for each in lights[begins:] if isinstance(each, Lit)]:
            if len(self._pad.players) < MIN_PLAYERS or not 0 <= of_round[-1].seat < len(self._pad.players):
                raise RecordError("its lit button has no player")
            self._start_round(now, of_round)
            self._runner.pauses.restore(entries, held_up)

    def connect(self, connection: ConnectionState, now: int) -> None:
        super().connect(connection, now)
        self._asleep, self._quiet_since = False, now

    def receive(self, message: Message, now: int) -> None:
        if isinstance(message, (Sit, Stand)) and (self._runner.live or self._asleep):
            raise IllegalMoveError(Refusal("stale"))
        if isinstance(message, PlayPause):
            self._play_or_pause(now)
        else:
            super().receive(message, now)
        if not isinstance(message, Hidden):
            self._asleep, self._quiet_since = False, now

    def _play_or_pause(self, now: int) -> None:
        pauses = self._runner.pauses
        if self._asleep:
            if pauses.info and pauses.info.reason == "asleep":
                pauses.resume(now)
        elif self._runner.live is None:
            if len(self._pad.players) < MIN_PLAYERS:
                raise IllegalMoveError(Refusal("two_buttons"))
            self._start_round(now)
        elif pauses.info or pauses.wanted:
            pauses.resume(now)
        else:
            pauses.want("asked")

    def _start_round(self, now: int, lights: Sequence[Lit] = ()) -> None:
        players, chance = len(self._pad.players), RandomChance(self._random)
        game = FlashGame(players, self._last_turn, self.settings.rules, chance, self._outbox, lights)
        self._start(game, timing.COUNT_IN, now)

    def _end_round(self) -> None:
        if self._game:
            self._game = self._runner.live = None
            self._outbox.store(Cleared())

    def look_away(self) -> None:
        self._runner.pauses.want("asleep")

    def freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self._quiet_since = now
        self._runner.freeze(since, reason)

    def advance(self, now: Now) -> None:
        if self.connection and self._runner.pauses.info and self._runner.pauses.info.reason == "held_up":
            self._runner.pauses.resume(now.ms)
        self._run(now)
        if self._game and self._game.turn != self._last_turn:
            self._last_turn, self._quiet_since = self._game.turn, now.ms
        ticking = self._runner.live and self._runner.live.turn.clock and not self._runner.pauses.held
        if self.connection and not self._asleep and not ticking:
            self._asleep = now.reached_or_wake_at(self._quiet_since + timing.UNIT_SLEEPS_AFTER)
            if self._asleep:
                self._runner.pauses.want("asleep")
                self._run(now)
        if self._runner.live:
            self._runner.pauses.store_change(self._outbox)

    def scene(self, now: int) -> UnitScene:
        scene = replace(super().scene(now), asleep=self._asleep)
        # The first pick is a secret until the count ends, since its clock starts when it is seen.
        if not isinstance(self._game, FlashGame) or self._runner.pauses.opening:
            return scene
        return replace(scene, lit=self._game.waiting.seat, why=self._game.lit.why)


UNIT: Final = FlashUnit
