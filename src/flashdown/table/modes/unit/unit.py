"""A table that is one screen standing in for a unit. It has no lobby, no host and no cards."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.clock import Now
from flashdown.table.modes.screens import OneScreen
from flashdown.table.modes.unit.game import UnitGame
from flashdown.table.modes.unit.pad import ScorePad
from flashdown.table.people import members
from flashdown.table.people.player import Link, Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.play.live import LiveRound
from flashdown.table.play.pause import Pauses
from flashdown.table.play.running import run_round, timers_of
from flashdown.table.play.timeout_monitor import TimeoutMonitor
from flashdown.table.protocol.messages import (
    WIRE_VERSION,
    Act,
    Configure,
    Hello,
    Hidden,
    Hit,
    Message,
    PadMessage,
    Reset,
    Restyle,
    Timer,
    ToLobby,
)
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Goodbye, UnitScene, UnitState
from flashdown.table.record.entries import RECORD_VERSION, Configured, Entry, Opened


class UnitTable(BaseTable):
    fewest_players: ClassVar[int] = MIN_PLAYERS  # On its score pad.
    most_players: ClassVar[int] = MAX_PLAYERS

    def __init__(self, rules: Rules, random: Random) -> None:
        super().__init__()
        self._random = random
        self._settings = Settings(rules, idle_seconds=0)
        self._roster = Roster(OneScreen(), random, self._outbox)  # Who races, and the screen's token.
        self._pad = ScorePad(rules, self.fewest_players, self.most_players, self._outbox)
        self._game: UnitGame | None = None
        self._live: LiveRound | None = None
        self._pauses = Pauses(0)
        self._shown: UnitScene | None = None

    def open(self) -> str:
        """Returns the screen's token."""
        self._outbox.store(Opened(RECORD_VERSION, mode="unit"))
        self._outbox.store(Configured(self._settings))
        return members.add_screen(self._roster)

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        self._roster.restore(entries, now)
        self._pad.restore(entries)

    def knows(self, token_hash: str) -> bool:
        return token_hash in self._roster.tokens.screens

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
            self._links[connection] = Link(connection, now, hash_token(hello.token or ""))
            self._outbox.admit(connection, screen=False)
            self._link_seats()

    def _drop(self, connection: int, now: int) -> None:
        if link := self._links.pop(connection, None):
            self._excuse(connection, link.end_silence(now), now)
            del self._outbox.audience[connection]
            self._shown = None
            self._look_away()

    def _excuse(self, connection: int, silence: int, now: int) -> None:
        if self._live and (lost := self._pauses.played_of(silence, now)):
            self._live.excuse(self._roster.seats, lost, self._pauses.play_time(now))

    @abstractmethod
    def _look_away(self) -> None: ...

    def _link_seats(self) -> None:
        for player in self._roster.seats:
            player.link = next(iter(self._links.values()), None)

    def _present(self, now: Now) -> None:
        if self._links and (scene := self._scene(now.ms)) != self._shown:
            self._shown = scene
            self._outbox.announce(UnitState(now.ms, scene))

    def _scene(self, now: int) -> UnitScene:
        game = self._game
        return UnitScene(
            settings=self._settings,
            pad=self._pad.info,
            playing=game is not None,
            asleep=False,
            turn=game.turn if game else 0,
            lit=None,
            why=None,
            outcome=game.outcome if game else None,
            timers=timers_of(self._live, self._pauses, now),
            shot=game.shot if game else None,
        )

    # Its buttons

    def _receive(self, connection: int, message: Message, now: int) -> None:
        if isinstance(message, Hello):
            self._hello(connection, message, now)
        elif connection not in self._links:
            raise IllegalMoveError(Refusal("watching"))
        elif isinstance(message, Hidden):
            self._look_away()
        elif isinstance(message, (Act, Timer, Hit)):
            self._press(message, now)
        elif isinstance(message, PadMessage):
            rounds = len(self._pad.info.rows)
            self._pad.write(message)
            if len(self._pad.info.rows) > rounds:
                self._end_round()
        elif isinstance(message, Restyle) and message.look:
            self._pad.restyle(message.player, message.look)
        elif isinstance(message, Configure):
            self._configure(message.settings.rules)
        elif isinstance(message, (ToLobby, Reset)):
            self._end_round()
            if isinstance(message, Reset):
                self._pad.clear()
        else:
            raise IllegalMoveError(Refusal("stale"))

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

    def _configure(self, rules: Rules) -> None:
        before = self._settings.rules
        if rules.edition != before.edition:
            raise IllegalMoveError(Refusal("malformed"))
        self._settings = Settings(rules, idle_seconds=0)
        self._outbox.store(Configured(self._settings))
        self._pad.score_by(rules)
        if self._live and self._game:
            self._game.rules = rules
            self._live.configure(self._settings)
            if rules.turn_seconds != before.turn_seconds:
                self._live.restart_clock()

    # Its rounds

    def _start(self, game: UnitGame, players: int, count: int, now: int) -> None:
        self._roster.seats = [Player(seat, "") for seat in range(players)]
        self._link_seats()
        self._game, self._pauses = game, Pauses(now, count)
        self._live = LiveRound(
            game, self._roster, self._settings, TimeoutMonitor(), self._random, self._outbox, now
        )
        self._live.remembers_races = False  # Anyone may be at a button.

    def _end_round(self) -> None:
        """The score pad has a new round, or is cleared."""

    def _run(self, now: Now) -> None:
        if self._live:
            run_round(self._live, self._pauses, now, deserted=lambda: not self._links)

    def _written(self, mark: int, now: int) -> None:
        if self._live:
            self._live.written(mark, self._pauses.play_time(now))
