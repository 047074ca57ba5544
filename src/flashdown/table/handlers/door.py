"""Who may come in: with a token, with the host's link, by giving a name, or with someone's consent."""

from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers.connections import Connections
from flashdown.table.names import tidy_name
from flashdown.table.outbox import Outbox
from flashdown.table.people import members, seating
from flashdown.table.people.knocks import Knock
from flashdown.table.people.player import Link, Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, LetIn
from flashdown.table.protocol.updates import Face, Farewell, Greeting, Knocked, Refused, Welcome
from flashdown.table.record.entries import Deleted

MAX_WATCHERS: Final = 30


class Door:
    def __init__(self, connections: Connections, roster: Roster, match: TableMatch, outbox: Outbox) -> None:
        self._connections = connections
        self._knocks = connections.knocks
        self._roster = roster
        self._match = match
        self._outbox = outbox

    # Arriving

    def hello(self, connection: int, hello: Hello, now: int, has_hosts_link: bool = False) -> None:
        if connection in self._connections.links:
            raise IllegalMoveError(Refusal("stale"))
        link = self._connections.links[connection] = Link(connection, now, hash_token(hello.token or ""))
        if hello.version != WIRE_VERSION:
            self._connections.show_out(connection, "outdated", now)
            return
        if has_hosts_link and not hello.screen:
            self._give_hosts_token(link)
        player = self._roster.with_token(link.token_hash)
        if hello.link and not has_hosts_link and not player:
            self._connections.show_out(connection, "bad_link", now)
        elif self._match.game.deleted:
            self._meet_at_deleted_table(link, hello, now)
        else:
            self._meet(link, hello, now)

    def _give_hosts_token(self, link: Link) -> None:
        if not (owner := self._roster.hosting.owner):
            return
        if link.token_hash not in (owner.token_hash, *owner.linked_hashes):
            self._send_token(link, members.give_linked_token(self._roster, owner), owner)

    def _meet_at_deleted_table(self, link: Link, hello: Hello, now: int) -> None:
        notice = self._connections.deletion_notice(link)
        if hello.deleted == "undo" and notice.undoable:
            self._match.game.change_season(Deleted(False))
            self._meet(link, hello, now)
        elif hello.deleted == "erase" and notice.erasable:
            self._outbox.rewrite("erase")
            self._connections.show_out(link.connection, "erased", now)
        else:
            self._connections.show_out(link.connection, notice, now)

    def _meet(self, link: Link, hello: Hello, now: int) -> None:
        roster, connection = self._roster, link.connection
        player = roster.with_token(link.token_hash)
        if hello.today and player in roster.seat_holders:
            self._match.game.today = hello.today
        if link.token_hash in roster.tokens.removed:
            self._meet_removed(link, hello.knock and not hello.screen, now)
        elif hello.screen:
            self._meet_screen(link, known=bool(player) or link.token_hash in roster.tokens.screens, now=now)
        elif roster.tokens.voided.get(link.token_hash) == "moved":
            self._connections.show_out(connection, "moved", now)
        elif player in roster.watchers and player and not player.attending and not self._has_room():
            self._connections.show_out(connection, "full", now)
        elif player:
            self._connections.attach(link, player, now)
        elif (reason := self._reason_to_refuse(wants_seat=True)) and not self._knocks.claimable:
            self._connections.show_out(connection, reason, now)
        else:  # Neither a lock nor a crowd costs anyone their seat.
            self._connections.outside[connection] = None

    def _meet_screen(self, link: Link, known: bool, now: int) -> None:
        """A player's token lets a screen in, but shows it no hand."""
        if known and self._has_room():
            self._outbox.admit(link.connection, screen=True)
        elif reason := self._reason_to_refuse(wants_seat=False):
            self._connections.show_out(link.connection, reason, now)
        elif self._needs_consent:
            self._knock(link.connection, Knock(self._outbox.serial(), "screen"))
        else:
            self._admit_screen(link)

    def _meet_removed(self, link: Link, knocks: bool, now: int) -> None:
        if not knocks or any(each.token_hash == link.token_hash for each in self._knocks.waiting.values()):
            self._connections.show_out(link.connection, "removed", now)
            return
        name = self._roster.tokens.removed[link.token_hash]
        self._knock(link.connection, Knock(self._outbox.serial(), "return", name, token_hash=link.token_hash))

    # Asking

    def join(self, connection: int, name: str, look: Look | None, now: int) -> None:
        if connection not in self._connections.outside or connection in self._knocks.waiting:
            raise IllegalMoveError(Refusal("stale"))
        if reason := self._reason_to_refuse(wants_seat=True):
            self._connections.show_out(connection, reason, now)
        elif self._needs_consent:
            self._knock(connection, Knock(self._outbox.serial(), "join", tidy_name(name), look))
        else:
            self._admit_newcomer(connection, tidy_name(name), look, now)

    def claim(self, connection: int, player_id: int, now: int) -> None:
        """A watcher may claim a seat too, since people type their name before they read."""
        connections = self._connections
        watcher = connections.players.get(connection)
        may_claim = watcher not in self._roster.seat_holders if watcher else connection in connections.outside
        if not may_claim or connection in self._knocks.waiting:
            raise IllegalMoveError(Refusal("stale"))
        claimed = next((each for each in self._knocks.claimable if each.id == player_id), None)
        if not claimed or (self._nobody_home and not watcher):
            raise IllegalMoveError(Refusal("not_claimable"))
        if watcher:
            del connections.players[connection], self._outbox.audience[connection]
            watcher.link, watcher.dropped_at = None, now
        self._knock(connection, Knock(self._outbox.serial(), "seat", claimed.name, claimed=claimed))

    def _knock(self, connection: int, knock: Knock) -> None:
        self._knocks.waiting[connection] = knock
        self._connections.outside[connection] = None

    # Answering

    def let_in(self, answerer: Player, answer: LetIn, now: int) -> None:
        connection, knock = self._knocks.take(answer.knock, answerer)
        link = self._connections.links[connection]
        if knock.claimed and answer.accept:
            if watcher := self._watcher_at(connection):
                self._connections.remove(watcher, "left", now)
            self._send_token(link, members.give_new_token(self._roster, knock.claimed), knock.claimed)
            self._connections.attach(link, knock.claimed, now)
        elif knock.claimed:
            self._end_claim(connection, now)
            self._outbox.send(connection, Refused(Refusal("claim_declined")))
        elif not answer.accept:
            self._connections.show_out(connection, "kept_out" if knock.wants == "return" else "declined", now)
        elif knock.wants == "screen":
            self._admit_screen(link)
        else:
            if knock.wants == "return":
                self._roster.tokens.void(knock.token_hash, "left")
            guest = self._match.kept and not self._roster.hosting.in_charge(answerer)
            self._admit_newcomer(connection, knock.name, knock.look, now, guest)

    def end_lapsed_claims(self, now: int) -> None:
        for connection in self._knocks.lapsed if self._knocks.waiting else ():
            del self._knocks.waiting[connection]
            self._end_claim(connection, now)

    def _end_claim(self, connection: int, now: int) -> None:
        """A watcher who made it goes back to watching."""
        if watcher := self._watcher_at(connection):
            self._connections.attach(self._connections.links[connection], watcher, now)

    def _watcher_at(self, connection: int) -> Player | None:
        """The watcher who made a claim, unless they have since been removed or have opened another page."""
        watcher = self._roster.with_token(self._connections.links[connection].token_hash)
        return watcher if watcher and watcher.link is None else None

    def _admit_newcomer(
        self, connection: int, name: str, look: Look | None, now: int, guest: bool = False
    ) -> None:
        link, former = self._connections.links[connection], self._match.game.season.people
        person, token = members.add_watcher(self._roster, name, now, look, former, guest)
        self._send_token(link, token)
        self._connections.attach(link, person, now)

    def _admit_screen(self, link: Link) -> None:
        self._connections.outside.pop(link.connection, None)
        self._send_token(link, members.add_screen(self._roster))
        self._outbox.admit(link.connection, screen=True)

    def _send_token(self, link: Link, token: str, returning: Player | None = None) -> None:
        link.token_hash = hash_token(token)
        name = returning.name if returning and not returning.unnamed else None
        self._outbox.send(link.connection, Welcome(token, name, returning.look if returning else None))

    # What those outside are told

    def present(self) -> None:
        outside = self._connections.outside
        if not outside:
            return
        greeting = self._greeting()
        for connection, told in outside.items():
            update: Greeting | Knocked = greeting
            if knock := self._knocks.waiting.get(connection):
                asked = self._knocks.who_answers(knock)
                update = Knocked(self._knocks.describe(knock), asked.name if asked and asked.link else None)
            if update != told:
                outside[connection] = update
                self._outbox.send(connection, update)

    def _greeting(self) -> Greeting:
        edition, host = self._match.settings.rules.edition, self._roster.hosting.host
        if self._nobody_home:
            return Greeting(edition, None, closed="nobody_home")
        return Greeting(
            edition,
            host.name if host and not host.unnamed else None,
            tuple(Face(each.id, each.name, None, each.unnamed, each.look) for each in self._knocks.claimable),
            self._reason_to_refuse(wants_seat=True),
            tuple(each.look for each in self._roster.look_holders if each.look and not each.level),
            self._match.game.season.name,
        )

    @property
    def _needs_consent(self) -> bool:
        return self._match.kept and bool(self._roster.members)

    @property
    def _nobody_home(self) -> bool:
        return self._needs_consent and not any(each.link for each in self._roster.members)

    def _reason_to_refuse(self, wants_seat: bool) -> Farewell | None:
        roster = self._roster
        if roster.locked:
            return roster.screens.when_locked
        no_seat = wants_seat and self._match.game.stage == "lobby" and not seating.has_seat_for_person(roster)
        return "full" if no_seat or not self._has_room() else None

    def _has_room(self) -> bool:
        watchers = sum(each.attending for each in self._roster.watchers)
        return watchers + len(self._knocks.waiting) + sum(self._outbox.audience.values()) < MAX_WATCHERS
