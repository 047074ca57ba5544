"""What the host may arrange: the rules, the bots, the watchers and the lock."""

from flashdown.rules.options import MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers import leaving
from flashdown.table.handlers.parts import Parts
from flashdown.table.people import fairness, members, seating
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.messages import (
    AddBot,
    Admit,
    Arrangement,
    Boost,
    ChooseHelp,
    Configure,
    DeclineSeat,
    EvenUp,
    Lock,
    Pair,
    Pairing,
    Remove,
    SetBot,
    ShufflePairs,
    Slower,
)
from flashdown.table.protocol.settings import Settings


def arrange(table: Parts, host: Player, message: Arrangement, now: int) -> None:
    roster, match = table.roster, table.match
    removes_bot = isinstance(message, Remove) and roster.with_id(message.player).level is not None
    changes_rules = isinstance(message, Configure) and _changes_rules(message.settings, match)
    if (
        removes_bot or changes_rules or isinstance(message, AddBot | Pairing)
    ) and match.game.stage != "lobby":
        raise IllegalMoveError(Refusal("lobby_only"))
    if isinstance(message, Pairing) and not match.settings.rules.partners:
        raise IllegalMoveError(Refusal("stale"))
    match message:
        case Pair(player, partner):
            seating.pair(roster, roster.with_id(player, roster.seats), roster.with_id(partner, roster.seats))
        case ShufflePairs():
            seating.shuffle_pairs(roster)
        case Configure(settings):
            match.configure(settings)
            seating.play_in_pairs(roster, settings.rules.partners)
        case AddBot(level, program):
            seating.add_bot(roster, level, program)
        case SetBot(player, level, program):
            seating.set_level(roster, _bot(roster, player), level, program)
        case Remove(player):
            _remove(table, roster.with_id(player), now)
        case Lock(locked):
            members.lock(roster, locked)
        case Admit(player, bot):
            _admit(roster, roster.with_id(player, roster.watchers), bot)
        case DeclineSeat(player):
            seating.set_seat_request(roster, roster.with_id(player, roster.watchers), "watch")
        case Slower(accept):
            match.answer_slower_clock(accept)
        case ChooseHelp(player, kind):
            fairness.choose_help(roster, roster.with_id(player, roster.people), kind)
        case Boost(player, head_start, extra_seconds):
            fairness.set_numbers(roster, roster.with_id(player, roster.seats), head_start, extra_seconds)
        case EvenUp(accept):
            fairness.set_evened(roster, accept)


def _remove(table: Parts, player: Player, now: int) -> None:
    roster, match, hosting = table.roster, table.match, table.roster.hosting
    if player is hosting.permanent_host:
        if player is hosting.host:
            raise IllegalMoveError(Refusal("no_such_player"))
        if player.connection:
            raise IllegalMoveError(Refusal("host_is_here"))
        if player in roster.resting:
            raise IllegalMoveError(Refusal("stale"))
    elif (
        match.kept
        and player in roster.members
        and not player.connection
        and not hosting.in_charge(hosting.host)
    ):
        raise IllegalMoveError(Refusal("owner_only"))  # They may only be missing a week.
    leaving.remove(table, player, "removed", now)


def _changes_rules(settings: Settings, match: TableMatch) -> bool:
    if match.game.won:  # The rematch may be at another speed.
        settings = settings.with_rules(turn_seconds=match.settings.rules.turn_seconds)
    if match.game.stage == "sheet":  # So that the offer of them can be taken up between rounds.
        settings = settings.with_rules(even_picks=match.settings.rules.even_picks)
    return settings.rules != match.settings.rules


def _admit(roster: Roster, watcher: Player, bot: int | None) -> None:
    if bot is not None:
        seating.seat(roster, watcher, instead_of=_bot(roster, bot))
        return
    promised = sum(other.seat_request == "promised" for other in roster.watchers if other is not watcher)
    if seating.seats_taken(roster) + promised >= MAX_PLAYERS:
        raise IllegalMoveError(Refusal("table_full"))
    seating.set_seat_request(roster, watcher, "promised")


def _bot(roster: Roster, player_id: int) -> Player:
    return roster.with_id(player_id, among=[each for each in roster.seats if each.level])
