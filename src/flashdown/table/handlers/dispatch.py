"""Hands each message to its handler."""

from collections.abc import Callable
from typing import Any, Final, get_args

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.clock import Now
from flashdown.table.handlers import door, host_actions, leaving, past, season_orders
from flashdown.table.handlers.parts import Parts
from flashdown.table.names import tidy_name
from flashdown.table.people import members, seating
from flashdown.table.people.player import Player
from flashdown.table.protocol.messages import (
    Arrangement,
    AskSeat,
    Claim,
    Download,
    Gather,
    Hidden,
    HostMessage,
    Join,
    Leave,
    LetIn,
    MatchOrder,
    Message,
    OlderMatches,
    React,
    Ready,
    Restyle,
    RoleChange,
    RoundMessage,
    SeasonOrder,
    Tap,
    ToLobby,
)
from flashdown.table.protocol.updates import Reacted


def receive(table: Parts, connection: int, message: Message, now: int) -> None:
    if isinstance(message, Join | Claim):  # The only messages allowed before joining.
        door.ask_to_come_in(table, connection, message, now)
        return
    if (player := table.connections.players.get(connection)) is None:
        raise IllegalMoveError(Refusal("watching"))
    if (player.strikes or player.away) and not isinstance(message, Hidden):
        player.mark_active()
        table.match.take_attendance(Now(now))  # They may be the host again.
    if isinstance(message, HostMessage) and player is not table.roster.hosting.host:
        raise IllegalMoveError(Refusal("host_only"))
    table.match.mode.check(message)
    if not (handler := _HANDLERS.get(type(message))):
        raise IllegalMoveError(Refusal("stale"))  # Only a unit takes this message.
    handler(table, player, message, now)


def _get_ready(table: Parts, player: Player, message: Ready, now: int) -> None:
    player.ready = table.match.game.stage != "round"


def _restyle(table: Parts, player: Player, message: Restyle, now: int) -> None:
    person = table.roster.with_id(message.player, [player, *table.roster.at_screen_of(player)])
    name = None if message.name is None else tidy_name(message.name)
    members.restyle(table.roster, person, name, message.look)


def _reopen_lobby(table: Parts, player: Player, message: Gather, now: int) -> None:
    """A kept table goes to its lobby, unless someone else is looking at the last result."""
    match = table.match
    if match.game.won and match.kept and not table.roster.one_screen and len(table.connections.players) == 1:
        match.order(ToLobby(), now)


def _ask_for_seat(table: Parts, player: Player, message: AskSeat, now: int) -> None:
    if player.seat_request == "watch":
        seating.set_seat_request(table.roster, player, "ask")


def _react(table: Parts, player: Player, message: React, now: int) -> None:
    if not player.may_send_emoji(now):
        raise IllegalMoveError(Refusal("too_chatty"))
    table.outbox.announce(Reacted(player.id, message.emoji))


_BY_KIND: Final[dict[Any, Callable[[Parts, Player, Any, int], None]]] = {
    RoundMessage: lambda table, player, message, now: table.match.receive(player, message, now),
    MatchOrder: lambda table, player, message, now: table.match.order(message, now),
    Hidden: lambda table, player, message, now: table.match.looked_away(player),
    Leave: lambda table, player, message, now: leaving.remove(table, player, "left", now),
    Tap: lambda table, player, message, now: None,  # Any message marks its sender active, above.
    Arrangement: host_actions.arrange,
    SeasonOrder: season_orders.run_season,
    RoleChange: season_orders.change_role,
    LetIn: door.let_in,
    Download | OlderMatches: past.fetch_past,
    Ready: _get_ready,
    Restyle: _restyle,
    Gather: _reopen_lobby,
    AskSeat: _ask_for_seat,
    React: _react,
}
_HANDLERS: Final = {each: handler for kind, handler in _BY_KIND.items() for each in get_args(kind) or [kind]}
