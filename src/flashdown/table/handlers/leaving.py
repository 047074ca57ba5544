"""How a person leaves a table, and how everyone does when it is deleted."""

from typing import Literal

from flashdown.table.handlers.parts import Parts
from flashdown.table.people import members
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.updates import Farewell, Goodbye


def remove(table: Parts, player: Player, why: Literal["removed", "left"], now: int) -> None:
    roster, connection, keep_seat = table.roster, player.connection, table.match.has_hand(player)
    farewell: Farewell = why
    if player is roster.hosting.permanent_host and (
        why == "removed" or table.match.kept or player.on_borrowed_phone
    ):
        # The table stays theirs, so that neither one tap nor another player can give it away.
        if connection and player.on_borrowed_phone:
            members.sign_out(roster, player, [connection.token_hash])
        else:
            farewell = "stepped_out"
        members.rest(roster, [player], keep_seat)
    else:
        members.remove(roster, player, why, keep_seat)
    if connection:
        table.connections.dismiss(connection.id, farewell, now)


def deletion_notice(roster: Roster, connection: ConnectionState) -> Goodbye:
    """Tells a page that the table is deleted, and whether it may undo that or erase the table."""
    hosting, player = roster.hosting, roster.with_token(connection.token_hash)
    full_rights = (
        player is not None
        and player is hosting.permanent_host
        and connection.token_hash not in player.borrowed_hashes
    )
    return Goodbye("deleted", undoable=hosting.in_charge(player), erasable=full_rights)
