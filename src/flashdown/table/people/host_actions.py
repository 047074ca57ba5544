"""What the host may arrange: the rules, the bots, the watchers and the lock."""

from flashdown.rules.options import MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.people.connections import Connections
from flashdown.table.people.fairness import even_up
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.messages import (
    AddBot,
    Admit,
    Arrangement,
    Configure,
    DeclineSeat,
    EvenUp,
    Help,
    Lock,
    Remove,
    SetBot,
    Slower,
)
from flashdown.table.protocol.settings import Settings


def arrange(
    message: Arrangement, roster: Roster, match: TableMatch, connections: Connections, now: int
) -> None:
    if match.guided:
        raise IllegalMoveError(Refusal("off_lesson"))
    removes_bot = isinstance(message, Remove) and roster.with_id(message.player).level is not None
    changes_rules = isinstance(message, Configure) and _changes_rules(message.settings, match)
    if (removes_bot or changes_rules or isinstance(message, AddBot)) and match.game.stage != "lobby":
        raise IllegalMoveError(Refusal("lobby_only"))
    match message:
        case Configure(settings):
            match.configure(settings)
        case AddBot(level, program):
            roster.add_bot(level, program)
        case SetBot(player, level, program):
            bot = _bot(roster, player)
            bot.level, bot.program = level, program
            roster.save()
        case Remove(player):
            removed = roster.with_id(player)
            if removed is roster.owner is not roster.host:  # Or a guest could lock the host out.
                raise IllegalMoveError(Refusal("host_only"))
            connections.remove(removed, "removed", now)
        case Lock(locked):
            roster.locked = locked
            roster.save()
        case Admit(player, bot):
            _admit(roster, _watcher(roster, player), bot)
        case DeclineSeat(player):
            _watcher(roster, player).seat_request = "watch"
            roster.save()
        case Slower(accept):
            seconds = match.timeouts.offer(match.settings.rules.turn_seconds)
            if accept and seconds:
                match.configure(match.settings.with_rules(turn_seconds=seconds))
            match.timeouts.start_afresh()
        case Help(player, head_start, extra_seconds):
            _help(roster, roster.with_id(player), head_start, extra_seconds)
        case EvenUp(accept):
            _set_evened(roster, accept)


def _changes_rules(settings: Settings, match: TableMatch) -> bool:
    if match.game.won:  # The rematch may be at another speed.
        settings = settings.with_rules(turn_seconds=match.settings.rules.turn_seconds)
    return settings.rules != match.settings.rules


def _help(roster: Roster, player: Player, head_start: int, extra_seconds: int) -> None:
    if player not in roster.seats:
        raise IllegalMoveError(Refusal("no_such_player"))
    if head_start != player.head_start:
        roster.evened = False  # The host's own number must not be overwritten.
        _withdraw_offer(roster)
    player.head_start, player.extra_seconds = head_start, extra_seconds
    roster.save()


def _set_evened(roster: Roster, evened: bool) -> None:
    if evened:
        even_up(roster.seats)
    elif roster.evened:
        for player in roster.seats:
            player.head_start = 0
    roster.evened = evened
    _withdraw_offer(roster)
    roster.save()


def _withdraw_offer(roster: Roster) -> None:
    for player in roster.seats:
        player.losses = 0


def _admit(roster: Roster, watcher: Player, bot: int | None) -> None:
    if bot is not None:
        roster.seat(watcher, instead_of=_bot(roster, bot))
        return
    promised = sum(other.seat_request == "promised" for other in roster.watchers if other is not watcher)
    if len(roster.seats) + promised >= MAX_PLAYERS:
        raise IllegalMoveError(Refusal("table_full"))
    watcher.seat_request = "promised"
    roster.save()


def _bot(roster: Roster, player_id: int) -> Player:
    player = roster.with_id(player_id)
    if player.level is None:
        raise IllegalMoveError(Refusal("no_such_player"))
    return player


def _watcher(roster: Roster, player_id: int) -> Player:
    player = roster.with_id(player_id)
    if player not in roster.watchers:
        raise IllegalMoveError(Refusal("no_such_player"))
    return player
