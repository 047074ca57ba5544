"""What the host may do with a table's season, and with the role of host."""

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers.connections import Connections
from flashdown.table.names import LONGEST_TABLE_NAME, tidy_name
from flashdown.table.people import members
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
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


def run_season(
    order: SeasonOrder, roster: Roster, match: TableMatch, connections: Connections, now: int
) -> None:
    if match.guided:
        raise IllegalMoveError(Refusal("off_lesson"))
    game, hosting = match.game, roster.hosting
    if not isinstance(order, Keep):
        _require(
            hosting.owns(hosting.host) if isinstance(order, EraseSeasons) else hosting.in_charge(hosting.host)
        )
    season = game.season.info
    match order:
        case Keep(name):
            title = Titled(tidy_name(name, LONGEST_TABLE_NAME))
            if not match.kept:
                members.set_guests(roster, [each for each in roster.watchers if not each.seniority], True)
            game.change_season(title)
        case NewSeason():
            if not season or not season.matches:  # Or a second tap would skip a number.
                raise IllegalMoveError(Refusal("season_empty"))
            game.change_season(Renewed(game.today))
        case UndoSeason() | EraseSeasons() if not season or not season.previous:
            raise IllegalMoveError(Refusal("stale"))
        case UndoSeason(number):
            if season and number not in (None, season.number):  # Or a second tap would undo two.
                raise IllegalMoveError(Refusal("stale"))
            game.change_season(Rejoined())
        case EraseSeasons():
            game.change_season(Erased())
        case DeleteTable():
            game.change_season(Deleted(True))
            for link in list(connections.links.values()):
                connections.show_out(link.connection, connections.deletion_notice(link), now)


def change_role(order: RoleChange, sender: Player, roster: Roster) -> None:
    """`sender` is the host, or stands in."""
    hosting = roster.hosting
    match order:
        case Confirm(player):
            _require(hosting.in_charge(sender))
            members.set_guests(roster, [roster.with_id(player)], False)
        case MakeHost(player) if player == sender.id:
            if hosting.owner and hosting.owner.link:
                raise IllegalMoveError(Refusal("host_is_here"))
            hosting.deputy = sender
            roster.save()
        case MakeHost(player):
            _require(hosting.owns(sender))
            heir = roster.with_id(player)
            if heir not in roster.seat_holders or not heir.link or roster.screens.shared:
                raise IllegalMoveError(Refusal("no_such_player"))
            hosting.owner, heir.guest = heir, False
            roster.save()
        case NewLink():
            _require(hosting.owns(sender))
            assert sender.link is not None
            hosting.link_number += 1
            members.sign_out(
                roster, sender, [each for each in sender.hashes if each != sender.link.token_hash]
            )
            roster.save()


def _require(allowed: bool) -> None:
    """Whoever is first back in a week stands in as host, and must not be able to wipe out a year."""
    if not allowed:
        raise IllegalMoveError(Refusal("owner_only"))
