"""What the host may do with a table's season, and with the role of host."""

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers import leaving
from flashdown.table.handlers.parts import Parts
from flashdown.table.names import LONGEST_TABLE_NAME, tidy_name
from flashdown.table.people import members
from flashdown.table.people.player import Player
from flashdown.table.protocol.messages import (
    Confirm,
    DeleteTable,
    EraseSeasons,
    Keep,
    MakeHost,
    NewLink,
    NewSeason,
    RoleChange,
    SeasonOrder,
    UndoSeason,
)
from flashdown.table.record.entries import Deleted, Erased, Rejoined, Renewed, Titled


def run_season(table: Parts, sender: Player, order: SeasonOrder, now: int) -> None:
    roster, match, hosting = table.roster, table.match, table.roster.hosting
    if not isinstance(order, Keep):
        _require(
            hosting.has_full_rights(sender) if isinstance(order, EraseSeasons) else hosting.in_charge(sender)
        )
    season = match.chronicle.season.info
    match order:
        case Keep(name):
            title = Titled(tidy_name(name, LONGEST_TABLE_NAME))
            if not match.kept:
                members.set_guests(roster, [each for each in roster.watchers if not each.seniority], True)
            table.outbox.store_and_fold(title)
        case NewSeason():
            if not season or not season.matches:  # Or a second tap would skip a number.
                raise IllegalMoveError(Refusal("season_empty"))
            table.outbox.store_and_fold(Renewed(match.game.today))
        case UndoSeason() | EraseSeasons() if not season or not season.previous:
            raise IllegalMoveError(Refusal("stale"))
        case UndoSeason(number):
            if season and number not in (None, season.number):  # Or a second tap would undo two.
                raise IllegalMoveError(Refusal("stale"))
            table.outbox.store_and_fold(Rejoined())
        case EraseSeasons():
            table.outbox.store_and_fold(Erased())
        case DeleteTable():
            table.outbox.store_and_fold(Deleted(True))
            for connection in list(table.connections.by_id.values()):
                table.connections.dismiss(connection.id, leaving.deletion_notice(roster, connection), now)


def change_role(table: Parts, sender: Player, order: RoleChange, now: int) -> None:
    """`sender` is the permanent or the acting host."""
    roster, hosting = table.roster, table.roster.hosting
    match order:
        case Confirm(player):
            _require(hosting.in_charge(sender))
            members.set_guests(roster, [roster.with_id(player)], False)
        case MakeHost(player) if player == sender.id:
            if hosting.permanent_host and hosting.permanent_host.connection:
                raise IllegalMoveError(Refusal("host_is_here"))
            hosting.deputy = sender
            roster.save()
        case MakeHost(player):
            _require(hosting.has_full_rights(sender))
            heir = roster.with_id(player)
            if heir not in roster.seat_holders or not heir.connection or roster.one_screen:
                raise IllegalMoveError(Refusal("no_such_player"))
            hosting.permanent_host, heir.guest = heir, False
            roster.save()
        case NewLink():
            _require(hosting.has_full_rights(sender))
            assert sender.connection is not None
            hosting.link_number += 1
            members.sign_out(
                roster, sender, [each for each in sender.hashes if each != sender.connection.token_hash]
            )
            roster.save()


def _require(allowed: bool) -> None:
    """Anyone who arrives first becomes acting host, so that role must not be able to destroy results."""
    if not allowed:
        raise IllegalMoveError(Refusal("owner_only"))
