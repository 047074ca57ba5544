"""A table that is one screen standing in for the unit. It has no lobby, no host and no cards."""

from collections.abc import Sequence
from random import Random
from typing import Self

from flashdown.rules.chance import RandomChance
from flashdown.rules.options import MIN_PLAYERS, Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.base import BaseTable
from flashdown.table.clock import Now
from flashdown.table.live import LiveRound
from flashdown.table.messages import (
    WIRE_VERSION,
    Act,
    Configure,
    Hello,
    Hidden,
    Hit,
    Message,
    PadMessage,
    PlayPause,
    Reset,
    Sit,
    Stand,
    Tally,
    Timer,
    ToLobby,
)
from flashdown.table.pace import Pace
from flashdown.table.pause import Pauses
from flashdown.table.player import Link, Player
from flashdown.table.record import (
    RECORD_VERSION,
    Cleared,
    Configured,
    Entry,
    Lit,
    Opened,
    Padded,
    RecordError,
    settings_of,
)
from flashdown.table.roster import Roster, hash_token
from flashdown.table.running import run_round, tempo_of
from flashdown.table.settings import Settings
from flashdown.table.unit.games import FlashUnit, ShowdownUnit
from flashdown.table.unit.pad import add_up, blank_pad, changed, check_pad
from flashdown.table.updates import Goodbye, UnitScene, UnitState


class UnitTable(BaseTable):
    def __init__(self, rules: Rules, random: Random, now: int) -> None:
        super().__init__()
        self._random = random
        self._settings = Settings(rules, idle_seconds=0)
        self._flash = rules.edition == "flash"
        self._roster = Roster(random, self._outbox, on_one_screen=True)  # Who races, and the screen's token.
        self._pad = blank_pad(rules.edition)
        self._pad_info = add_up(self._pad, rules)
        self._game: FlashUnit | ShowdownUnit | None = None
        self._live: LiveRound | None = None
        self._pauses = Pauses(now)
        self._turns = 0  # Before this round.
        self._quiet = (0, now)  # The turn, and since when nothing has been done in it.
        self._asleep = False
        self._shown: UnitScene | None = None

    @classmethod
    def open(cls, rules: Rules, random: Random, now: int) -> tuple[Self, str]:
        table = cls(rules, random, now)
        table._outbox.store(Opened(RECORD_VERSION, mode="unit"))
        table._outbox.store(Configured(table._settings))
        return table, table._roster.add_screen()

    @classmethod
    def load(cls, entries: Sequence[Entry], random: Random, now: int, held_up: bool) -> Self:
        rules = settings_of(entries).rules
        table = cls(rules, random, now)
        table._roster.restore(entries, now)
        pad = next((each for each in reversed(entries) if isinstance(each, Padded)), table._pad)
        try:
            check_pad(pad, rules.edition)
        except IllegalMoveError as error:
            raise RecordError(f"its score pad is damaged: {error.refusal.code}") from None
        table._pad, table._pad_info = pad, add_up(pad, rules)
        lights = [each for each in entries if isinstance(each, (Lit, Cleared))]
        table._turns = len(lights)
        if lights and isinstance(lit := lights[-1], Lit):
            if not table._flash or len(pad.players) < MIN_PLAYERS or not 0 <= lit.seat < len(pad.players):
                raise RecordError("its lit button has no player")
            table._start(now, lit)
            table._pauses.opening = False
            table._pauses.want("held_up" if held_up else "restart")
        return table

    @property
    def paused(self) -> bool:
        return self._pauses.info is not None

    def knows(self, token_hash: str) -> bool:
        return token_hash in self._roster.screens

    # The screen

    def _hello(self, connection: int, hello: Hello, now: int) -> None:
        if hello.version != WIRE_VERSION:
            self._outbox.send(connection, Goodbye("outdated"))
        elif not self.knows(hash_token(hello.token or "")):
            self._outbox.send(connection, Goodbye("one_screen"))
        elif connection not in self._links:
            for earlier in list(self._links):
                self._outbox.send(earlier, Goodbye("replaced"))
                self._drop(earlier, now)
            self._links[connection] = Link(connection)
            self._outbox.admit(connection, screen=False)
            self._link_seats()
            self._stir(now)
            if self._pauses.info and self._pauses.info.reason == "held_up":
                self._pauses.resume(now)

    def _drop(self, connection: int, now: int) -> None:
        if self._links.pop(connection, None):
            del self._outbox.audience[connection]
            self._shown = None
            self._look_away()

    def _look_away(self) -> None:
        if self._flash:
            self._pauses.want("asleep")
        elif self._live:
            self._live.race = None

    def _link_seats(self) -> None:
        for player in self._roster.seats:
            player.link = next(iter(self._links.values()), None)

    # Its buttons

    def _receive(self, connection: int, message: Message, now: int) -> None:
        if isinstance(message, Hello):
            self._hello(connection, message, now)
            return
        if connection not in self._links:
            raise IllegalMoveError(Refusal("watching"))
        if isinstance(message, Hidden):
            self._look_away()
            return
        if isinstance(message, (Act, Timer, Hit)):
            self._press(message, now)
        elif isinstance(message, PadMessage):
            self._write_on_pad(message)
        elif isinstance(message, PlayPause) and self._flash:
            self._play_or_pause(now)
        elif isinstance(message, Configure) and message.settings.rules.edition == self._rules().edition:
            self._settings = Settings(message.settings.rules, idle_seconds=0)
            self._outbox.store(Configured(self._settings))
            self._pad_info = add_up(self._pad, self._rules())
        elif isinstance(message, (ToLobby, Reset)):
            self._end_round()
            if isinstance(message, Reset):
                self._keep(blank_pad(self._rules().edition))
        else:
            raise IllegalMoveError(Refusal("stale"))
        self._stir(now)

    def _press(self, message: Act | Timer | Hit, now: int) -> None:
        live = self._live
        if live is None or self._pauses.held:
            raise IllegalMoveError(Refusal("stale"))
        seat = None if isinstance(message, Timer) else message.seat
        if seat is None:  # SLAP and Timer are everyone's.
            seat = live.waiting.seat or 0
        live.receive(seat, message, self._pauses.play_time(now))
        for player in self._roster.seats:
            player.show_life()  # No bot can take over a real hand.

    def _play_or_pause(self, now: int) -> None:
        pauses = self._pauses
        if self._asleep:
            if pauses.info and pauses.info.reason == "asleep":
                pauses.resume(now)
        elif self._live is None:
            if len(self._pad.players) < MIN_PLAYERS:
                raise IllegalMoveError(Refusal("two_buttons"))
            self._start(now)
        elif pauses.info or pauses.wanted:
            pauses.resume(now)
        else:
            pauses.want("asked")

    def _write_on_pad(self, message: PadMessage) -> None:
        if isinstance(message, (Sit, Stand)) and self._flash and (self._live or self._asleep):
            raise IllegalMoveError(Refusal("stale"))
        pad = changed(self._pad, message, self._rules().edition)
        if isinstance(message, Tally) and len(pad.rounds) > len(self._pad.rounds):
            self._end_round()
        self._keep(pad)

    def _keep(self, pad: Padded) -> None:
        if pad != self._pad:
            self._pad, self._pad_info = pad, add_up(pad, self._rules())
            self._outbox.store(pad)

    def _stir(self, now: int) -> None:
        self._asleep, self._quiet = False, (self._turn, now)

    # Its rounds

    def _rules(self) -> Rules:
        return self._settings.rules

    @property
    def _turn(self) -> int:
        return self._game.turn if self._game else self._turns

    def _start(self, now: int, lit: Lit | None = None) -> None:
        if self._flash:
            numbers, chance = self._pad.players, RandomChance(self._random)
            self._game = FlashUnit(len(numbers), self._turns, self._rules, chance, self._outbox, lit)
        else:
            numbers, self._game = (1, 2), ShowdownUnit()
        self._roster.seats = [Player(number, str(number)) for number in numbers]
        self._link_seats()
        self._pauses = Pauses(now, timing.COUNT_IN if self._flash else 0)
        self._live = LiveRound(
            self._game, self._roster, lambda: self._settings, Pace(), self._random, self._outbox, now
        )

    def _end_round(self) -> None:
        if self._flash and self._game:
            self._turns, self._game, self._live = self._game.turn, None, None
            self._outbox.store(Cleared())

    def _written(self, mark: int, now: int) -> None:
        if self._live:
            self._live.written(mark, self._pauses.play_time(now))

    def _advance(self, now: Now) -> None:
        if not self._flash and self._live is None:
            self._start(now.ms)
        self._run(now)
        if self._turn != self._quiet[0]:
            self._stir(now.ms)
        may_sleep = self._flash and self._links and not self._asleep
        if may_sleep and not (self._live and self._live.turn.clock and not self._pauses.held):
            self._asleep = now.reached(self._quiet[1] + timing.UNIT_SLEEPS_AFTER)
            if self._asleep:
                self._pauses.want("asleep")
                self._run(now)

    def _run(self, now: Now) -> None:
        if self._live and (self._flash or self._links):
            run_round(self._live, self._pauses, now, deserted=lambda: not self._links)

    def _present(self, now: Now) -> None:
        game = self._game
        # The first pick is a secret until the count ends, since its clock starts when it is seen.
        lit = game.lit if isinstance(game, FlashUnit) and not self._pauses.opening else None
        scene = UnitScene(
            settings=self._settings,
            pad=self._pad_info,
            playing=game is not None,
            asleep=self._asleep,
            turn=self._turn,
            lit=lit.seat if lit and lit.why != "racing" else None,
            why=lit.why if lit else None,
            outcome=game.outcome if game else None,
            tempo=tempo_of(self._live, self._pauses, now.ms),
        )
        if self._links and scene != self._shown:
            self._shown = scene
            self._outbox.announce(UnitState(now.ms, scene))
