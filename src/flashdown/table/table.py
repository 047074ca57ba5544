"""A table with dealt cards: its people, their match, and what each of them sees."""

from collections.abc import Sequence
from random import Random
from typing import Self

from msgspec.structs import replace

from flashdown.rules.editions import edition_named
from flashdown.rules.options import MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.clock import Now
from flashdown.table.commands import ArchiveRead, BotMoved, Linked, ReadArchive
from flashdown.table.editions import lesson_of
from flashdown.table.handlers import past
from flashdown.table.handlers.connections import Connections
from flashdown.table.handlers.door import Door
from flashdown.table.handlers.host_actions import arrange
from flashdown.table.handlers.season_orders import change_role, run_season
from flashdown.table.modes.daily import DAILY_BOTS, check_date, daily_settings
from flashdown.table.modes.screens import OneScreen, OwnScreens
from flashdown.table.names import tidy_name
from flashdown.table.people import appearance, members, seating
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.messages import (
    Arrangement,
    AskSeat,
    Claim,
    Download,
    Gather,
    Hello,
    Hidden,
    HostMessage,
    Join,
    Leave,
    LetIn,
    Lock,
    MatchOrder,
    Message,
    NewTable,
    OlderMatches,
    PadMessage,
    PlayPause,
    React,
    Ready,
    Remove,
    Restyle,
    RoleChange,
    RoundMessage,
    SeasonOrder,
    Start,
    Tap,
    ToLobby,
)
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import PauseReason, Reacted
from flashdown.table.record.entries import RECORD_VERSION, Entry, Opened, opening_of, settings_of
from flashdown.table.record.host_link import is_host_secret, link_seed
from flashdown.table.views.presenter import Presenter


class Table(BaseTable):
    def __init__(self, code: str, opening: Opened, settings: Settings, random: Random) -> None:
        super().__init__()
        self._code = code
        self._roster = Roster(OneScreen() if opening.mode == "passed" else OwnScreens(), random, self._outbox)
        self._match = TableMatch(settings, opening, self._roster, random, self._outbox)
        self._connections = Connections(self._links, self._roster, self._match, self._outbox)
        self._door = Door(self._connections, self._roster, self._match, self._outbox)
        self._presenter = Presenter(code, self._roster, self._match, self._connections, self._outbox)
        self._deals_on_arrival = False

    @classmethod
    def open(cls, code: str, request: NewTable, random: Random, now: int) -> tuple[Self, str | None]:
        request = _in_full(request)
        opening = Opened(RECORD_VERSION, request.guided, request.mode, request.start, request.daily)
        table, token = cls(code, opening, request.settings, random), None
        roster = table._roster
        table._outbox.store(opening)
        table._match.configure(request.settings)
        looks = dict(enumerate(request.looks))
        if request.name is not None:
            maker, token = members.add_watcher(roster, tidy_name(request.name), now, looks.get(0))
            maker.unnamed = 0 in request.unnamed
            seating.seat(roster, maker)
        for place, name in enumerate(request.company, 1):
            members.add_company(roster, tidy_name(name), place in request.unnamed, now, looks.get(place))
        for level in request.bots:
            seating.add_bot(roster, level)
        seating.play_in_pairs(roster, request.settings.rules.partners)
        by_place = dict(enumerate(roster.seats))
        for one, other in request.pairs:
            if not (request.settings.rules.partners and one in by_place and other in by_place):
                raise IllegalMoveError(Refusal("malformed"))
            seating.pair(roster, by_place[one], by_place[other])
        if request.guided:
            members.lock(roster, True)
        if request.start and len(roster.seats) < MIN_PLAYERS:
            raise IllegalMoveError(Refusal("too_few"))
        table._deals_on_arrival = request.start
        return table, token

    @classmethod
    def load(cls, code: str, entries: Sequence[Entry], random: Random, now: int, held_up: bool) -> Self:
        opening = opening_of(entries)
        table = cls(code, opening, settings_of(entries), random)
        table._roster.restore(entries, now)
        table._match.restore(entries, now, held_up)
        table._deals_on_arrival = (opening.start or opening.guided) and not table._match.game.deals
        table._advance(Now(now))
        return table

    def knows(self, token_hash: str) -> bool:
        roster = self._roster
        return bool(roster.with_token(token_hash)) or token_hash in (
            *roster.tokens.screens,
            *roster.tokens.voided,
        )

    def _drop(self, connection: int, now: int) -> None:
        if player := self._connections.drop(connection, now):
            self._match.looked_away(player)

    def _excuse(self, connection: int, silence: int, now: int) -> None:
        if player := self._connections.players.get(connection):
            self._match.excuse(player, silence, now)

    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        for player in self._roster.seats + self._roster.watchers:
            player.dropped_at += now - since
        self._match.freeze(since, reason)

    def _written(self, mark: int, now: int) -> None:
        self._match.written(mark, now)

    def _bot_moved(self, answer: BotMoved, now: int) -> None:
        self._match.bot_moved(answer, now)

    def _present(self, now: Now) -> None:
        self._door.present()
        self._presenter.present(now)

    def _advance(self, now: Now) -> None:
        if self._deals_on_arrival and self._outbox.audience:
            self._deals_on_arrival = False
            self._match.order(Start(), now.ms)
        self._door.end_lapsed_claims(now.ms)
        self._take_attendance(now)
        self._match.advance(now)
        self._take_attendance(now)  # A move may have made someone away, or seated a new host.

    def _take_attendance(self, now: Now) -> None:
        if not members.all_here(self._roster):
            # A new table's host may be off sending the link. A kept table's may be missing this week.
            gathering = self._match.game.stage == "lobby" and not self._match.kept
            members.take_attendance(self._roster, now, waits_longer_for_host=gathering)

    def _linked(self, command: Linked, now: int) -> None:
        hosting = self._roster.hosting
        seed = link_seed(hosting.owner.token_hash if hosting.owner else None, hosting.link_number)
        is_right = is_host_secret(command.hello.link or "", command.owner_key, self._code, seed)
        self._door.hello(command.connection, command.hello, now, has_hosts_link=is_right)

    def _look_back(self, connection: int, wanted: Download | OlderMatches) -> None:
        game = self._match.game
        if isinstance(wanted, Download) and game.stage == "round":
            raise IllegalMoveError(Refusal("not_finished"))
        if serials := past.serials_for(wanted, game):
            self._outbox.read(ReadArchive(connection, wanted, serials[0], serials[-1]))
        else:
            self._outbox.send(connection, past.answer(wanted, game, {}, self._code))

    def _archive_read(self, answer: ArchiveRead) -> None:
        connection, wanted = answer.wanted.connection, answer.wanted.message
        if connection in self._connections.players:
            self._outbox.send(connection, past.answer(wanted, self._match.game, answer.matches, self._code))

    def _gather(self, now: int) -> None:
        """A new evening at a kept table begins in its lobby, unless someone else is at the result."""
        match, has_lobby = self._match, self._roster.screens.people_come_and_go
        if match.game.won and match.kept and has_lobby and len(self._connections.players) == 1:
            match.order(ToLobby(), now)

    def _receive(self, connection: int, message: Message, now: int) -> None:
        if isinstance(message, Hello):
            self._door.hello(connection, message, now)
            return
        if isinstance(message, Join):
            self._door.join(connection, message.name, message.look, now)
            return
        if isinstance(message, Claim):
            self._door.claim(connection, message.player, now)
            return
        player = self._connections.players.get(connection)
        if player is None:
            raise IllegalMoveError(Refusal("watching"))
        if isinstance(message, Hidden):
            self._match.looked_away(player)
            return
        if player.strikes or player.away:
            player.show_life()
            self._take_attendance(Now(now))  # They may be the host again.
        if isinstance(message, HostMessage) and player is not self._roster.hosting.host:
            raise IllegalMoveError(Refusal("host_only"))
        if not self._roster.screens.people_come_and_go and isinstance(
            message, Leave | Remove | Lock | ToLobby
        ):
            raise IllegalMoveError(Refusal("stale"))
        if isinstance(message, RoundMessage):
            self._match.receive(player, message, now)
        elif isinstance(message, PadMessage | PlayPause):
            raise IllegalMoveError(Refusal("stale"))
        elif isinstance(message, MatchOrder):
            self._match.order(message, now)
        elif isinstance(message, Arrangement):
            arrange(message, self._roster, self._match, self._connections, now)
        elif isinstance(message, SeasonOrder):
            run_season(message, self._roster, self._match, self._connections, now)
        elif isinstance(message, RoleChange):
            change_role(message, player, self._roster)
        else:
            match message:
                case Ready():
                    player.ready = self._match.game.stage != "round"
                case Restyle(player_id, name, look):
                    person = self._roster.with_id(player_id)
                    if person is not player and person not in self._roster.at_screen_of(player):
                        raise IllegalMoveError(Refusal("no_such_player"))
                    appearance.restyle(self._roster, person, None if name is None else tidy_name(name), look)
                case Gather():
                    self._gather(now)
                case AskSeat():
                    if player.seat_request == "watch":
                        seating.set_seat_request(self._roster, player, "ask")
                case LetIn():
                    self._door.let_in(player, message, now)
                case React(emoji):
                    if not player.may_send_emoji(now):
                        raise IllegalMoveError(Refusal("too_chatty"))
                    self._outbox.announce(Reacted(player.id, emoji))
                case Download() | OlderMatches():
                    self._look_back(connection, message)
                case Leave():
                    self._connections.remove(player, "left", now)
                case Tap():
                    pass


def _in_full(request: NewTable) -> NewTable:
    """The request with all that its kind of table brings along."""
    edition = request.settings.rules.edition
    if request.daily is not None:
        check_date(request.daily)
        maker = NewTable(
            daily_settings(edition), request.name or "", unnamed=request.unnamed, looks=request.looks
        )
        return replace(maker, bots=DAILY_BOTS, start=True, daily=request.daily)
    if request.guided and (lesson := lesson_of(edition)):
        settings, name = lesson.settings, request.name or ""
        maker = NewTable(settings, name, unnamed=request.unnamed, looks=request.looks)
        return replace(maker, bots=("easy",), start=True, guided=True)
    if request.mode == "passed" and edition_named(edition).passable and not request.guided:
        return replace(request, name=request.name or "", start=True)
    if request.mode == "passed" or request.company or request.guided:
        raise IllegalMoveError(Refusal("malformed"))
    return request
