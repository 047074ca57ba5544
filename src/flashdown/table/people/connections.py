"""Connections coming and going: who each one is, and whether it may come in."""

from typing import Final, Literal

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.outbox import Outbox
from flashdown.table.people import members, seating
from flashdown.table.people.knocks import Knock, Knocks
from flashdown.table.people.looks import Look
from flashdown.table.people.names import tidy_name
from flashdown.table.people.player import Link, Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, LetIn
from flashdown.table.protocol.updates import Face, Farewell, Goodbye, Greeting, Knocked, Refused, Welcome

MAX_WATCHERS: Final = 30


class Connections:
    def __init__(self, links: dict[int, Link], roster: Roster, match: TableMatch, outbox: Outbox) -> None:
        self.links = links
        self.players: dict[int, Player] = {}  # By connection. A screen, or a newcomer with no name, has none.
        self.knocks = Knocks(roster)
        self._outside: dict[int, Greeting | Knocked | None] = {}  # What each who is not yet in was last told.
        self._roster = roster
        self._match = match
        self._outbox = outbox

    def hello(self, connection: int, hello: Hello, now: int) -> None:
        if connection in self.links:
            raise IllegalMoveError(Refusal("stale"))
        token_hash = hash_token(hello.token or "")
        link = self.links[connection] = Link(connection, now, token_hash)
        player = self._roster.with_token(token_hash)
        if hello.today and player in self._roster.seat_holders:
            self._match.game.today = hello.today
        if hello.version != WIRE_VERSION:
            self.show_out(connection, "outdated", now)
        elif token_hash in self._roster.tokens.removed:
            self._meet_removed(link, hello.knock and not hello.screen, now)
        elif self._roster.tokens.voided.get(token_hash) == "moved" and not hello.screen:
            self.show_out(connection, "moved", now)
        elif player and player in self._roster.watchers and not player.attending and not self._has_room():
            self.show_out(connection, "full", now)
        elif player and not hello.screen:
            self._attach(link, player, now)
        elif (player or token_hash in self._roster.tokens.screens) and self._has_room():
            # A player's token lets a screen in, but shows it no hand.
            self._outbox.admit(connection, screen=True)
        elif (
            self.knocks.claimable and not hello.screen
        ):  # Neither a lock nor a crowd costs anyone their seat.
            self._outside[connection] = None
        elif reason := self._reason_to_refuse(wants_seat=not hello.screen):
            self.show_out(connection, reason, now)
        elif hello.screen:
            self._outbox.send(connection, Welcome(members.add_screen(self._roster)))
            self._outbox.admit(connection, screen=True)
        else:
            self._outside[connection] = None

    def _meet_removed(self, link: Link, knocks: bool, now: int) -> None:
        if not knocks or any(each.token_hash == link.token_hash for each in self.knocks.waiting.values()):
            self.show_out(link.connection, "removed", now)
            return
        name = self._roster.tokens.removed[link.token_hash]
        self.knocks.waiting[link.connection] = Knock(self._outbox.serial(), name, token_hash=link.token_hash)
        self._outside[link.connection] = None

    def join(self, connection: int, name: str, look: Look | None, now: int) -> None:
        if connection not in self._outside or connection in self.knocks.waiting:
            raise IllegalMoveError(Refusal("stale"))
        if reason := self._reason_to_refuse(wants_seat=True):
            self.show_out(connection, reason, now)
        else:
            self._welcome(connection, *members.add_watcher(self._roster, tidy_name(name), now, look), now)

    def claim(self, connection: int, player_id: int, now: int) -> None:
        """A watcher may claim a seat too, since people type their name before they read."""
        watcher = self.players.get(connection)
        may_claim = watcher not in self._roster.seat_holders if watcher else connection in self._outside
        if not may_claim or connection in self.knocks.waiting:
            raise IllegalMoveError(Refusal("stale"))
        if not (claimed := next((each for each in self.knocks.claimable if each.id == player_id), None)):
            raise IllegalMoveError(Refusal("not_claimable"))
        if watcher:
            del self.players[connection], self._outbox.audience[connection]
            watcher.link, watcher.dropped_at = None, now
        self.knocks.waiting[connection] = Knock(self._outbox.serial(), claimed.name, claimed)
        self._outside[connection] = None

    def let_in(self, answerer: Player, answer: LetIn, now: int) -> None:
        connection, knock = self.knocks.take(answer.knock, answerer)
        if knock.claimed and answer.accept:
            if watcher := self._watcher_at(connection):
                self.remove(watcher, "left", now)
            self._welcome(connection, knock.claimed, members.give_new_token(self._roster, knock.claimed), now)
        elif knock.claimed:
            self._end_claim(connection, now)
            self._outbox.send(connection, Refused(Refusal("claim_declined")))
        elif answer.accept:
            self._roster.tokens.void(knock.token_hash, "left")
            self._welcome(connection, *members.add_watcher(self._roster, knock.name, now), now)
        else:
            self.show_out(connection, "kept_out", now)

    def end_lapsed_claims(self, now: int) -> None:
        for connection in self.knocks.lapsed if self.knocks.waiting else ():
            del self.knocks.waiting[connection]
            self._end_claim(connection, now)

    def _end_claim(self, connection: int, now: int) -> None:
        """A watcher who made it goes back to watching."""
        if watcher := self._watcher_at(connection):
            del self._outside[connection]
            self._attach(self.links[connection], watcher, now)

    def _watcher_at(self, connection: int) -> Player | None:
        """The watcher who made a claim, unless they have since been removed or have opened another page."""
        watcher = self._roster.with_token(self.links[connection].token_hash)
        return watcher if watcher and watcher.link is None else None

    def present(self) -> None:
        """Keeps those outside up to date."""
        if not self._outside:
            return
        host = self._roster.hosting.host
        greeting = Greeting(
            self._match.settings.rules.edition,
            host.name if host and not host.unnamed else None,
            tuple(
                Face(each.id, each.name, unnamed=each.unnamed, look=each.look)
                for each in self.knocks.claimable
            ),
            self._reason_to_refuse(wants_seat=True),
            tuple(each.look for each in self._roster.look_holders if each.look and not each.level),
            self._match.game.season.name,
        )
        for connection, told in self._outside.items():
            update: Greeting | Knocked = greeting
            if knock := self.knocks.waiting.get(connection):
                asked = self.knocks.who_answers(knock)
                update = Knocked(self.knocks.describe(knock), asked.name if asked and asked.link else None)
            if update != told:
                self._outside[connection] = update
                self._outbox.send(connection, update)

    def remove(self, player: Player, why: Literal["removed", "left"], now: int) -> None:
        link = player.link
        if link and link.token_hash in player.later_hashes:  # The seat is not theirs to give up.
            members.keep_tokens(self._roster, player, player.hashes.index(link.token_hash))
        else:
            members.remove(self._roster, player, why, keep_seat=self._match.game.stage != "lobby")
        if link:
            self.show_out(link.connection, why, now)

    def show_out(self, connection: int, reason: Farewell, now: int) -> None:
        self._outbox.send(connection, Goodbye(reason))
        self.drop(connection, now)

    def drop(self, connection: int, now: int) -> Player | None:
        link = self.links.pop(connection, None)
        for of_connections in (self._outbox.audience, self._outside, self.knocks.waiting):
            of_connections.pop(connection, None)
        if (player := self.players.pop(connection, None)) and link:
            self._match.excuse(player, link.end_silence(now), now)
            for each in self._roster.at_screen_of(player):
                each.link, each.dropped_at = None, now
        return player

    def _welcome(self, connection: int, player: Player, token: str, now: int) -> None:
        del self._outside[connection]
        self.links[connection].token_hash = hash_token(token)
        self._outbox.send(connection, Welcome(token))
        self._attach(self.links[connection], player, now)

    def _attach(self, link: Link, player: Player, now: int) -> None:
        # The host's own token ends any that was given out for the seat after it.
        members.keep_tokens(self._roster, player, player.hashes.index(link.token_hash) + 1)
        if player.link:
            still_good = player.link.token_hash in player.hashes
            self.show_out(player.link.connection, "replaced" if still_good else "moved", now)
            if self._match.passing:  # Whoever has the new screen has lifted no cover.
                self._match.looked_away(player)
        for each in self._roster.at_screen_of(player):
            each.link = link
            each.show_life()
        members.welcome_back(self._roster, player)
        self.players[link.connection] = player
        self._outbox.admit(link.connection, screen=False)

    def _reason_to_refuse(self, wants_seat: bool) -> Farewell | None:
        roster = self._roster
        if roster.locked:
            return roster.screens.when_locked
        no_seat = wants_seat and seating.is_full(roster) and self._match.game.stage == "lobby"
        return "full" if no_seat or not self._has_room() else None

    def _has_room(self) -> bool:
        watchers = sum(each.attending for each in self._roster.watchers)
        return watchers + len(self.knocks.waiting) + sum(self._outbox.audience.values()) < MAX_WATCHERS
