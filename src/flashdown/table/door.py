"""Connections coming and going: who each one is, and whether it may come in."""

from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.match import TableMatch
from flashdown.table.messages import WIRE_VERSION, Hello
from flashdown.table.outbox import Outbox
from flashdown.table.player import Link, Player
from flashdown.table.roster import Roster, hash_token
from flashdown.table.updates import Farewell, Goodbye, Greeting, Welcome

MAX_WATCHERS: Final = 30


class Door:
    def __init__(self, links: dict[int, Link], roster: Roster, match: TableMatch, outbox: Outbox) -> None:
        self.links = links
        self.players: dict[int, Player] = {}  # By connection. A screen, or a newcomer with no name, has none.
        self._roster = roster
        self._match = match
        self._outbox = outbox

    def hello(self, connection: int, hello: Hello, now: int) -> None:
        if connection in self.links:
            raise IllegalMoveError(Refusal("stale"))
        link = self.links[connection] = Link(connection, now)
        token_hash = hash_token(hello.token or "")
        player = self._roster.with_token(token_hash)
        if hello.version != WIRE_VERSION:
            self.show_out(connection, "outdated", now)
        elif token_hash in self._roster.voided:
            self.show_out(connection, "removed", now)
        elif player and not hello.screen:
            self._attach(link, player, now)
        elif (player or token_hash in self._roster.screens) and self._has_room():
            # A player's token lets a screen in, but shows it no hand.
            self._outbox.admit(connection, screen=True)
        elif reason := self._reason_to_refuse(wants_seat=not hello.screen):
            self.show_out(connection, reason, now)
        elif hello.screen:
            self._outbox.send(connection, Welcome(self._roster.add_screen()))
            self._outbox.admit(connection, screen=True)
        else:
            host = self._roster.host
            self._outbox.send(
                connection, Greeting(self._match.settings.rules.edition, host.name if host else None)
            )

    def join(self, connection: int, name: str, now: int) -> None:
        if connection not in self.links or connection in self._outbox.audience:
            raise IllegalMoveError(Refusal("stale"))
        if reason := self._reason_to_refuse(wants_seat=True):
            self.show_out(connection, reason, now)
            return
        person, token = self._roster.add_watcher(name, now)
        self._outbox.send(connection, Welcome(token))
        self._attach(self.links[connection], person, now)

    def remove(self, player: Player, reason: Farewell, now: int) -> None:
        self._roster.remove(player, keep_seat=self._match.game.stage != "lobby")
        if player.link:
            self.show_out(player.link.connection, reason, now)

    def show_out(self, connection: int, reason: Farewell, now: int) -> None:
        self._outbox.send(connection, Goodbye(reason))
        self.drop(connection, now)

    def drop(self, connection: int, now: int) -> Player | None:
        link = self.links.pop(connection, None)
        self._outbox.audience.pop(connection, None)
        if (player := self.players.pop(connection, None)) and link:
            self._match.excuse(player, link.end_silence(now), now)
            for each in self._roster.at_screen_of(player):
                each.link, each.dropped_at = None, now
        return player

    def _attach(self, link: Link, player: Player, now: int) -> None:
        if player.link:
            self.show_out(player.link.connection, "replaced", now)
            if self._roster.on_one_screen:  # Whoever has the new screen has lifted no cover.
                self._match.looked_away(player)
        for each in self._roster.at_screen_of(player):
            each.link = link
            each.show_life()
        self.players[link.connection] = player
        self._outbox.admit(link.connection, screen=False)

    def _reason_to_refuse(self, wants_seat: bool) -> Farewell | None:
        roster = self._roster
        if roster.locked:
            return "one_screen" if roster.on_one_screen else "locked"
        no_seat = wants_seat and roster.full and self._match.game.stage == "lobby"
        return "full" if no_seat or not self._has_room() else None

    def _has_room(self) -> bool:
        watchers = sum(each.attending for each in self._roster.watchers)
        return watchers + sum(self._outbox.audience.values()) < MAX_WATCHERS
