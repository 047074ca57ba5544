"""A table: takes a command and the time, and returns effects. It does no I/O and reads no clock."""

from collections.abc import Sequence
from random import Random
from typing import Self

from flashdown.rules.options import MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.saved_round import write_saved_round
from flashdown.table.arranging import arrange
from flashdown.table.clock import Now
from flashdown.table.commands import (
    BotMoved,
    Command,
    Disconnected,
    Effects,
    Received,
    Wake,
    Written,
)
from flashdown.table.door import Door
from flashdown.table.lessons import LESSONS
from flashdown.table.match import TableMatch
from flashdown.table.messages import (
    Arrangement,
    AskSeat,
    Download,
    Hello,
    Hidden,
    HostMessage,
    Join,
    Leave,
    MatchOrder,
    Message,
    NewTable,
    React,
    Ready,
    RoundMessage,
    Start,
    Tap,
)
from flashdown.table.outbox import Outbox
from flashdown.table.presenter import Presenter
from flashdown.table.record import (
    RECORD_VERSION,
    Configured,
    Opened,
    RecordError,
    decode_record,
)
from flashdown.table.roster import Roster
from flashdown.table.settings import Settings
from flashdown.table.updates import Reacted, Refused, RoundFile


class Table:
    """Make one with `open` or `load`. Whatever they have to store comes with the first command's effects."""

    def __init__(self, code: str, settings: Settings, guided: bool, random: Random) -> None:
        self._code = code
        self._outbox = Outbox()
        self._roster = Roster(random, self._outbox)
        self._match = TableMatch(settings, guided, self._roster, random, self._outbox)
        self._door = Door(self._roster, self._match, self._outbox)
        self._presenter = Presenter(code, self._roster, self._match, self._door, self._outbox)
        self._wake: int | None = None
        self._deals_on_arrival = False

    @classmethod
    def open(cls, code: str, request: NewTable, random: Random, now: int) -> tuple[Self, str | None]:
        """A new table, and its maker's token. Raises IllegalMoveError for a bad name or number of seats."""
        if request.guided:
            lesson = LESSONS[request.settings.rules.edition]
            request = NewTable(lesson.settings, request.name or "", ("easy",), start=True, guided=True)
        table, token = cls(code, request.settings, request.guided, random), None
        table._roster.locked = request.guided
        table._outbox.store(Opened(RECORD_VERSION, request.guided))
        table._match.configure(request.settings)
        if request.name is not None:
            maker, token = table._roster.add_watcher(request.name, now)
            table._roster.seat(maker)
        for level in request.bots:
            table._roster.add_bot(level)
        if request.start and len(table._roster.seats) < MIN_PLAYERS:
            raise IllegalMoveError(Refusal("too_few"))
        table._deals_on_arrival = request.start
        return table, token

    @classmethod
    def load(
        cls, code: str, stored: Sequence[bytes], random: Random, now: int, held_up: bool = False
    ) -> Self:
        """The table that a record describes, paused. Raises RecordError if it cannot be read.

        One that was only `held_up` by the store resumes by itself once its players are back.
        """
        entries = decode_record(stored)
        settings = [entry.settings for entry in entries if isinstance(entry, Configured)]
        if not settings:
            raise RecordError("it has no settings")
        table = cls(code, settings[-1], isinstance(entries[0], Opened) and entries[0].guided, random)
        table._roster.restore(entries, now)
        table._match.restore(entries, now, held_up)
        table._advance(Now(now))
        return table

    @property
    def paused(self) -> bool:
        return self._match.pauses.info is not None

    def knows(self, token_hash: str) -> bool:
        """Whether the token was given out here. It may since have been voided."""
        roster = self._roster
        return bool(roster.with_token(token_hash)) or token_hash in (*roster.screens, *roster.voided)

    def measure(self, connection: int, round_trip: int) -> bool:
        """It stores nothing, so it needs no turn in a queue. Returns whether a Wake would show a change."""
        link = self._door.links.get(connection)
        return link is not None and link.measure(round_trip)

    def handle(self, command: Command, now: int) -> Effects:
        """`now` is when the command was read, in milliseconds. It never goes back."""
        if isinstance(command, Written):  # It changes nothing that can be seen, so no view is built.
            self._match.written(command.mark, now)
            return self._outbox.take(self._wake)
        if isinstance(command, Received) and (link := self._door.links.get(command.connection)):
            link.heard += 1
        if self._wake is not None and now >= self._wake and not isinstance(command, Wake):
            self._advance(Now(now))  # What was due before the command was read comes first.
        match command:
            case Received(connection, message):
                try:
                    self._receive(connection, message, now)
                except IllegalMoveError as error:
                    self._outbox.send(connection, Refused(error.refusal))
            case Disconnected(connection):
                if player := self._door.drop(connection, now):
                    self._match.looked_away(player)
            case BotMoved():
                self._match.bot_moved(command, now)
            case Wake():
                pass
        moment = Now(now)
        self._advance(moment)
        self._presenter.present(moment)
        self._wake = moment.wake
        return self._outbox.take(self._wake)

    def _advance(self, now: Now) -> None:
        if self._deals_on_arrival and self._outbox.audience:
            self._deals_on_arrival = False
            self._match.order(Start(), now.ms)
        self._take_attendance(now)
        self._match.advance(now)
        self._take_attendance(now)  # A move may have made someone away, or seated a new host.

    def _take_attendance(self, now: Now) -> None:
        if not self._roster.all_here:
            self._roster.take_attendance(now, in_lobby=self._match.game.stage == "lobby")

    def _round_file(self) -> RoundFile:
        game = self._match.game
        saved = game.finished_round([player.name for player in self._roster.seats])
        return RoundFile(f"flashdown-{self._code}-{game.deals}.json", write_saved_round(saved))

    def _receive(self, connection: int, message: Message, now: int) -> None:
        if isinstance(message, Hello):
            self._door.hello(connection, message, now)
            return
        if isinstance(message, Join):
            self._door.join(connection, message.name, now)
            return
        player = self._door.players.get(connection)
        if player is None:
            raise IllegalMoveError(Refusal("watching"))
        if isinstance(message, Hidden):
            self._match.looked_away(player)
            return
        if player.strikes or player.away:
            player.show_life()
            self._take_attendance(Now(now))  # They may be the host again.
        if isinstance(message, HostMessage) and player is not self._roster.host:
            raise IllegalMoveError(Refusal("host_only"))
        if isinstance(message, RoundMessage):
            self._match.receive(player, message, now)
        elif isinstance(message, MatchOrder):
            self._match.order(message, now)
        elif isinstance(message, Arrangement):
            arrange(message, self._roster, self._match, self._door, now)
        else:
            match message:
                case Ready():
                    player.ready = self._match.game.stage != "round"
                case AskSeat():
                    player.wish = "promised" if player.wish == "promised" else "ask"
                case React(emoji):
                    if not player.may_send_emoji(now):
                        raise IllegalMoveError(Refusal("too_chatty"))
                    self._outbox.announce(Reacted(player.id, emoji))
                case Download():
                    self._outbox.send(connection, self._round_file())
                case Leave():
                    self._door.remove(player, "left", now)
                case Tap():
                    pass
