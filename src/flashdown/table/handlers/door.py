"""Who may come in: with a token, with the host's link, by giving a name, or with someone's consent."""

from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers import leaving
from flashdown.table.handlers.parts import Parts
from flashdown.table.names import tidy_name
from flashdown.table.people import members, seating
from flashdown.table.people.knocks import Knock
from flashdown.table.people.player import Link, Player
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import Claim, Hello, Join, LetIn
from flashdown.table.protocol.updates import Farewell, Refused, Welcome
from flashdown.table.record.entries import Deleted
from flashdown.table.record.host_link import is_host_secret, link_seed

MAX_WATCHERS: Final = 30

# Arriving


def meet(table: Parts, link: Link, hello: Hello, owner_key: str | None, now: int) -> None:
    """`owner_key` comes with a hello that has a host's link."""
    hosting = table.roster.hosting
    owner, linked = hosting.owner, False
    if hello.link and owner_key is not None:
        seed = link_seed(owner.token_hash if owner else None, hosting.link_number)
        linked = is_host_secret(hello.link, owner_key, table.code, seed)
    if (
        linked
        and owner
        and not hello.screen
        and link.token_hash not in (owner.token_hash, *owner.linked_hashes)
    ):
        _send_token(table, link, members.give_linked_token(table.roster, owner), owner)
    if hello.link and not linked and not table.roster.with_token(link.token_hash):
        table.connections.show_out(link.connection, "bad_link", now)
    elif table.match.chronicle.deleted:
        _meet_at_deleted_table(table, link, hello, now)
    else:
        _meet_by_token(table, link, hello, now)


def _meet_at_deleted_table(table: Parts, link: Link, hello: Hello, now: int) -> None:
    notice = leaving.deletion_notice(table.roster, link)
    if hello.deleted == "undo" and notice.undoable:
        table.outbox.store_and_fold(Deleted(False))
        _meet_by_token(table, link, hello, now)
    elif hello.deleted == "erase" and notice.erasable:
        table.outbox.rewrite("erase")
        table.connections.show_out(link.connection, "erased", now)
    else:
        table.connections.show_out(link.connection, notice, now)


def _meet_by_token(table: Parts, link: Link, hello: Hello, now: int) -> None:
    roster, connections, connection = table.roster, table.connections, link.connection
    player = roster.with_token(link.token_hash)
    if hello.today and player in roster.seat_holders:
        table.match.game.today = hello.today
    if link.token_hash in roster.tokens.removed:
        _meet_removed(table, link, hello.knock and not hello.screen, now)
    elif hello.screen:
        _meet_screen(table, link, known=bool(player) or link.token_hash in roster.tokens.screens, now=now)
    elif roster.tokens.voided.get(link.token_hash) == "moved":
        connections.show_out(connection, "moved", now)
    elif player and player in roster.watchers and not player.attending and not _has_room(table):
        connections.show_out(connection, "full", now)
    elif player:
        _attach(table, link, player, now)
    elif (reason := reason_to_refuse(table, wants_seat=True)) and not connections.knocks.claimable:
        connections.show_out(connection, reason, now)
    else:  # Someone may claim their seat even at a table that is locked or full.
        connections.outside.add(connection)


def _meet_screen(table: Parts, link: Link, known: bool, now: int) -> None:
    """A player's token lets a screen in, but shows it no hand."""
    if known and _has_room(table):
        table.outbox.admit(link.connection, screen=True)
    elif reason := reason_to_refuse(table, wants_seat=False):
        table.connections.show_out(link.connection, reason, now)
    elif _needs_consent(table):
        _knock(table, link.connection, Knock(table.outbox.serial(), "screen"))
    else:
        _admit_screen(table, link)


def _meet_removed(table: Parts, link: Link, asks_back: bool, now: int) -> None:
    waiting = table.connections.knocks.waiting.values()
    if not asks_back or any(each.token_hash == link.token_hash for each in waiting):
        table.connections.show_out(link.connection, "removed", now)
        return
    name = table.roster.tokens.removed[link.token_hash]
    _knock(table, link.connection, Knock(table.outbox.serial(), "return", name, token_hash=link.token_hash))


# Asking


def ask_to_come_in(table: Parts, connection: int, message: Join | Claim, now: int) -> None:
    """A watcher may claim a seat too, since people type their name before they read."""
    connections = table.connections
    watcher = connections.players.get(connection) if isinstance(message, Claim) else None
    may_ask = watcher not in table.roster.seat_holders if watcher else connection in connections.outside
    if not may_ask or connection in connections.knocks.waiting:
        raise IllegalMoveError(Refusal("stale"))
    if isinstance(message, Claim):
        _claim(table, connection, watcher, message.player, now)
    elif reason := reason_to_refuse(table, wants_seat=True):
        connections.show_out(connection, reason, now)
    elif _needs_consent(table):
        _knock(table, connection, Knock(table.outbox.serial(), "join", tidy_name(message.name), message.look))
    else:
        _admit_newcomer(table, connections.links[connection], tidy_name(message.name), message.look, now)


def _claim(table: Parts, connection: int, watcher: Player | None, player_id: int, now: int) -> None:
    claimed = next((each for each in table.connections.knocks.claimable if each.id == player_id), None)
    if not claimed or (nobody_home(table) and not watcher):
        raise IllegalMoveError(Refusal("not_claimable"))
    if watcher:
        del table.connections.players[connection], table.outbox.audience[connection]
        watcher.link, watcher.dropped_at = None, now
    _knock(table, connection, Knock(table.outbox.serial(), "seat", claimed.name, claimed=claimed))


def _knock(table: Parts, connection: int, knock: Knock) -> None:
    table.connections.knocks.waiting[connection] = knock
    table.connections.outside.add(connection)


# Answering


def let_in(table: Parts, answerer: Player, answer: LetIn, now: int) -> None:
    roster, connections = table.roster, table.connections
    connection, knock = connections.knocks.take(answer.knock, answerer)
    link = connections.links[connection]
    if knock.claimed and answer.accept:
        if watcher := _watcher_at(table, link):
            leaving.remove(table, watcher, "left", now)
        _send_token(table, link, members.give_new_token(roster, knock.claimed), knock.claimed)
        _attach(table, link, knock.claimed, now)
    elif knock.claimed:
        _end_claim(table, link, now)
        table.outbox.send(connection, Refused(Refusal("claim_declined")))
    elif not answer.accept:
        connections.show_out(connection, "kept_out" if knock.wants == "return" else "declined", now)
    elif knock.wants == "screen":
        _admit_screen(table, link)
    else:
        if knock.wants == "return":
            roster.tokens.void(knock.token_hash, "left")
        guest = table.match.kept and not roster.hosting.in_charge(answerer)
        _admit_newcomer(table, link, knock.name, knock.look, now, guest)


def end_lapsed_claims(table: Parts, now: int) -> None:
    knocks = table.connections.knocks
    for connection in knocks.lapsed if knocks.waiting else ():
        del knocks.waiting[connection]
        _end_claim(table, table.connections.links[connection], now)


def _end_claim(table: Parts, link: Link, now: int) -> None:
    """A watcher who made it goes back to watching."""
    if watcher := _watcher_at(table, link):
        _attach(table, link, watcher, now)


def _watcher_at(table: Parts, link: Link) -> Player | None:
    """The watcher who made a claim, unless they have since been removed or have opened another page."""
    watcher = table.roster.with_token(link.token_hash)
    return watcher if watcher and watcher.link is None else None


# Coming in


def _admit_newcomer(
    table: Parts, link: Link, name: str, look: Look | None, now: int, guest: bool = False
) -> None:
    former = table.match.chronicle.season.people
    person, token = members.add_watcher(table.roster, name, now, look, former, guest)
    _send_token(table, link, token)
    _attach(table, link, person, now)


def _admit_screen(table: Parts, link: Link) -> None:
    table.connections.outside.discard(link.connection)
    _send_token(table, link, members.add_screen(table.roster))
    table.outbox.admit(link.connection, screen=True)


def _send_token(table: Parts, link: Link, token: str, returning: Player | None = None) -> None:
    link.token_hash = hash_token(token)
    name = returning.name if returning and not returning.unnamed else None
    table.outbox.send(link.connection, Welcome(token, name, returning.look if returning else None))


def _attach(table: Parts, link: Link, player: Player, now: int) -> None:
    roster, connections = table.roster, table.connections
    if player is roster.hosting.owner:
        members.welcome_owner(roster, player, link.token_hash)
    if player.link:
        still_good = player.link.token_hash in player.hashes
        connections.show_out(player.link.connection, "replaced" if still_good else "moved", now)
        if roster.one_screen:  # Whoever has the new screen has lifted no cover.
            table.match.looked_away(player)
    for each in roster.at_screen_of(player):
        each.link = link
        each.show_life()
    members.welcome_back(roster, player)
    connections.outside.discard(link.connection)
    connections.players[link.connection] = player
    table.outbox.admit(link.connection, screen=False)


# Whether there is a way in


def nobody_home(table: Parts) -> bool:
    return _needs_consent(table) and not any(each.link for each in table.roster.members)


def reason_to_refuse(table: Parts, wants_seat: bool) -> Farewell | None:
    roster = table.roster
    if roster.locked:
        return "one_screen" if roster.one_screen else "locked"
    no_seat = wants_seat and table.match.game.stage == "lobby" and not seating.has_seat_for_person(roster)
    return "full" if no_seat or not _has_room(table) else None


def _needs_consent(table: Parts) -> bool:
    return table.match.kept and bool(table.roster.members)


def _has_room(table: Parts) -> bool:
    watchers = sum(each.attending for each in table.roster.watchers)
    screens = sum(table.outbox.audience.values())
    return watchers + screens + len(table.connections.knocks.waiting) < MAX_WATCHERS
