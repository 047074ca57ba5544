"""Which connection is whose, and how one leaves. `door.py` decides who comes in."""

from typing import Literal

from flashdown.table.outbox import Outbox
from flashdown.table.people import members
from flashdown.table.people.knocks import Knocks
from flashdown.table.people.player import Link, Player
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.updates import Farewell, Goodbye, Greeting, Knocked


class Connections:
    def __init__(self, links: dict[int, Link], roster: Roster, match: TableMatch, outbox: Outbox) -> None:
        self.links = links
        self.players: dict[int, Player] = {}  # By connection. A screen, or a newcomer with no name, has none.
        self.knocks = Knocks(roster)
        self.outside: dict[int, Greeting | Knocked | None] = {}  # What each who is not yet in was last told.
        self._roster = roster
        self._match = match
        self._outbox = outbox

    def attach(self, link: Link, player: Player, now: int) -> None:
        roster = self._roster
        if player is roster.hosting.owner:
            if link.token_hash not in player.borrowed_hashes:  # The host is back on a phone of their own.
                members.sign_out(roster, player, player.borrowed_hashes)
            if roster.hosting.deputy:
                roster.hosting.deputy = None
                roster.save()
        if player.link:
            still_good = player.link.token_hash in player.hashes
            self.show_out(player.link.connection, "replaced" if still_good else "moved", now)
            if self._match.passing:  # Whoever has the new screen has lifted no cover.
                self._match.looked_away(player)
        for each in roster.at_screen_of(player):
            each.link = link
            each.show_life()
        members.welcome_back(roster, player)
        self.outside.pop(link.connection, None)
        self.players[link.connection] = player
        self._outbox.admit(link.connection, screen=False)

    def remove(self, player: Player, why: Literal["removed", "left"], now: int) -> None:
        link, keep_seat = player.link, self._match.has_hand(player)
        farewell: Farewell = why
        if player is self._roster.hosting.owner and (
            why == "removed" or self._match.kept or player.on_borrowed_phone
        ):
            # The table stays theirs, so that neither one tap nor another player can give it away.
            if link and player.on_borrowed_phone:
                members.sign_out(self._roster, player, [link.token_hash])
            else:
                farewell = "stepped_out"
            members.rest(self._roster, [player], keep_seat)
        else:
            members.remove(self._roster, player, why, keep_seat)
        if link:
            self.show_out(link.connection, farewell, now)

    def show_out(self, connection: int, reason: Farewell | Goodbye, now: int) -> None:
        self._outbox.send(connection, reason if isinstance(reason, Goodbye) else Goodbye(reason))
        self.drop(connection, now)

    def deletion_notice(self, link: Link) -> Goodbye:
        """It says what that page may do about it."""
        hosting, player = self._roster.hosting, self._roster.with_token(link.token_hash)
        owns = (
            player is not None and player is hosting.owner and link.token_hash not in player.borrowed_hashes
        )
        return Goodbye("deleted", undoable=hosting.in_charge(player), erasable=owns)

    def drop(self, connection: int, now: int) -> Player | None:
        link = self.links.pop(connection, None)
        for of_connections in (self._outbox.audience, self.outside, self.knocks.waiting):
            of_connections.pop(connection, None)
        if (player := self.players.pop(connection, None)) and link:
            self._match.excuse(player, link.end_silence(now), now)
            for each in self._roster.at_screen_of(player):
                each.link, each.dropped_at = None, now
        return player
