"""The table that runs in this process, what it has told the player, and the way to answer it."""

from collections.abc import Sequence
from concurrent.futures import Future
from random import Random
from typing import Final, Self

from flashdown.rules.edition import Edition
from flashdown.rules.editions import edition_named
from flashdown.rules.events import Event, Out
from flashdown.rules.formats.notation import parse_action
from flashdown.rules.moves import Play, SeatMove
from flashdown.rules.options import partner_of
from flashdown.table import timing
from flashdown.table.base import BaseTable
from flashdown.table.commands import AskBot, Froze, Received, Wake
from flashdown.table.protocol.messages import WIRE_VERSION, Act, Hello, Message, NewTable
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Cue, PlayInfo, Refused, Room, Sheet, State, Update
from flashdown.terminal.bot_table import BotTable, SeatedBot, open_with_bots
from flashdown.terminal.play.phrases import Phrases
from flashdown.terminal.words import say
from flashdown.user_bots.live import Answer, LiveBot

_CONNECTION: Final = 1
_NOTICE_SHOWN: Final = 2500
_LAST_CARD_SHOWN: Final = 1500


class LocalTable(BotTable):
    """A real table for one person. Nothing is stored."""

    def __init__(
        self, table: BaseTable, token: str | None, random: Random, bots: Sequence[SeatedBot] = ()
    ) -> None:
        super().__init__(table, random, bots)
        self._token = token
        self._advanced_at: int | None = None
        self.thinking: dict[Future[Answer], tuple[LiveBot, AskBot]] = {}

    @classmethod
    def open(cls, settings: Settings, bots: Sequence[SeatedBot], random: Random, now: int) -> Self:
        request = NewTable(settings, say("seats.you"), start=True)
        return cls(*open_with_bots(request, bots, random, now), random, bots)

    def sit_down(self, now: int) -> list[Update]:
        return self.send(Hello(WIRE_VERSION, self._token), now)

    def send(self, message: Message, now: int) -> list[Update]:
        self.now = now
        self.handle(Received(_CONNECTION, message))
        return self.inbox.pop(_CONNECTION, [])

    def advance(self, now: int) -> list[Update]:
        gap, self._advanced_at, self.now = now - (self._advanced_at or now), now, now
        if gap > timing.FROZEN_AFTER:  # As after Ctrl-Z.
            self.handle(Froze(gap, held_up=False))
        else:
            self.measure(_CONNECTION, 0)  # The table takes a silent connection for a dead one.
            if self.wake is not None and self.wake <= now:
                self.handle(Wake())
        for answer in [each for each in self.thinking if each.done()]:
            self._hear(*self.thinking.pop(answer), answer.result())
        return self.inbox.pop(_CONNECTION, [])

    def _ask_users_bot(self, bot: LiveBot, ask: AskBot) -> None:
        """The game goes on while it thinks, and `advance` picks up the answer."""
        self.thinking[bot.ask(ask.view, ask.view.seat)] = bot, ask


class Session:
    # The table deals as the player sits down, so these are known from the start.
    room: Room
    play: PlayInfo
    seat: int
    moves: list[SeatMove]  # The legal ones.

    def __init__(self, table: LocalTable, now: int) -> None:
        self.now = now
        self.history: list[tuple[int, Event]] = []  # This round's, each with the time that it came.
        self.missed_turn = False
        self.cue: tuple[int, Cue] | None = None  # With the time that it was shown.
        self._notice = ("", 0)
        self._table = table
        self._take(table.sit_down(now))

    @property
    def edition(self) -> Edition:
        return edition_named(self.room.settings.rules.edition)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.room.seats]

    @property
    def partner(self) -> int | None:
        return partner_of(self.room.settings.rules, self.seat, len(self.room.seats))

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.room.settings.rules.edition, self.names, self.seat)

    @property
    def plays(self) -> list[Play]:
        return [move for move in self.moves if isinstance(move, Play)]

    @property
    def has_honest_play(self) -> bool:
        return any(play.card not in self.play.bluffs for play in self.plays)

    @property
    def sheet(self) -> Sheet | None:
        """The score sheet, once there has been time to see the last card."""
        return self.room.sheet if self.room.sheet and not self.recent(Out, _LAST_CARD_SHOWN) else None

    @property
    def notice(self) -> str:
        words, until = self._notice
        return words if self.now < until else ""

    def may(self, kind: type[SeatMove]) -> bool:
        return any(isinstance(move, kind) for move in self.moves)

    def recent(self, kind: type[Event], within: int) -> Event | None:
        for time, event in reversed(self.history):
            if time <= self.now - within:
                break
            if isinstance(event, kind):
                return event
        return None

    def advance(self, now: int) -> None:
        self.now, known = now, len(self._table.faults)
        self._take(self._table.advance(now))
        for name, _ in list(self._table.faults)[known:]:
            self.tell(say("terminal.bot_failed", name=name))

    def send(self, message: Message) -> None:
        self._take(self._table.send(message, self.now))

    def act(self, action: str) -> None:
        self.send(Act(action, self.play.turn))

    def tell(self, words: str) -> None:
        self._notice = (words, self.now + _NOTICE_SHOWN)

    def _take(self, updates: list[Update]) -> None:
        for update in updates:
            if isinstance(update, State):
                self._see(update)
            elif isinstance(update, Cue):
                self.cue = (self.now, update)
            elif isinstance(update, Refused):
                self.tell(self.phrases.explain(update.refusal))

    def _see(self, state: State) -> None:
        self.room = state.room or room_after(self.room, state)
        if state.scene is None:
            return
        play, seat = state.scene.play, state.scene.seat
        assert play is not None
        assert seat is not None
        if self.notice and (play.legal != self.play.legal or play.timers != self.play.timers):
            self.tell("")  # It must not hide what is wanted now.
        self.play, self.seat, self.missed_turn = play, seat, state.scene.missed_turn
        self.moves = [parse_action(seat, action) for action in play.legal]
        self.history[state.first_event :] = [(self.now, event) for event in state.events]
