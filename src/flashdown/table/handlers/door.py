"""Who may come in: with a token, with the host's link, by giving a name, or with someone's consent."""

from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.handlers import leaving
from flashdown.table.handlers.parts import Parts
from flashdown.table.names import tidy_name
from flashdown.table.people import members, seating
from flashdown.table.people.join_requests import JoinRequest
from flashdown.table.people.player import ConnectionState, Player
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import Claim, Hello, Join, LetIn
from flashdown.table.protocol.updates import Farewell, Refused, Welcome
from flashdown.table.record.entries import Deleted
from flashdown.table.record.host_link import is_host_secret, link_seed

MAX_WATCHERS: Final = 30  # Each is sent an update at every move.

# Arriving


def greet(table: Parts, connection: ConnectionState, hello: Hello, owner_key: str | None, now: int) -> None:
    """`owner_key` comes with a hello that has a host's link."""
    hosting = table.roster.hosting
    host, linked = hosting.permanent_host, False
    if hello.link and owner_key is not None:
        seed = link_seed(host.token_hash if host else None, hosting.link_number)
        linked = is_host_secret(hello.link, owner_key, table.code, seed)
    linked = linked or _has_lost_its_token(table, connection)
    if (
        linked
        and host
        and not hello.screen
        and connection.token_hash not in (host.token_hash, *host.linked_hashes)
    ):
        _send_token(table, connection, members.give_linked_token(table.roster, host), host)
    if hello.link and not linked and not table.roster.with_token(connection.token_hash):
        table.connections.dismiss(connection.id, "bad_link", now)
    elif table.match.chronicle.deleted:
        _greet_at_deleted_table(table, connection, hello, now)
    else:
        _greet_by_token(table, connection, hello, now)


def _has_lost_its_token(table: Parts, connection: ConnectionState) -> bool:
    """Nobody may be left who could let a browser back into its own kept table, so it needs no link.

    It never takes the seat of a host who is there, nor gives up a seat or a screen of its own for that.
    While the browser has a link for guests, the seat may be one of theirs, and they can let it in.
    """
    if not connection.own or connection.hosts:
        return False
    host = table.roster.hosting.permanent_host
    vacant = host is not None and host.connection is None
    return table.match.kept and vacant and not table.roster.knows(connection.token_hash)


def _greet_at_deleted_table(table: Parts, connection: ConnectionState, hello: Hello, now: int) -> None:
    notice = leaving.deletion_notice(table.roster, connection)
    if hello.deleted == "undo" and notice.undoable:
        table.outbox.store_and_fold(Deleted(False))
        _greet_by_token(table, connection, hello, now)
    elif hello.deleted == "erase" and notice.erasable:
        table.outbox.rewrite("erase")
        table.connections.dismiss(connection.id, "erased", now)
    else:
        table.connections.dismiss(connection.id, notice, now)


def _greet_by_token(table: Parts, connection: ConnectionState, hello: Hello, now: int) -> None:
    roster, connections, connection_id = table.roster, table.connections, connection.id
    player = roster.with_token(connection.token_hash)
    if hello.today and player in roster.seat_holders:
        table.match.game.today = hello.today
    if connection.token_hash in roster.tokens.removed:
        _greet_removed(table, connection, hello.returning and not hello.screen, now)
    elif hello.screen:
        _greet_screen(
            table, connection, known=bool(player) or connection.token_hash in roster.tokens.screens, now=now
        )
    elif roster.tokens.voided.get(connection.token_hash) == "moved":
        connections.dismiss(connection_id, "moved", now)
    elif player and player in roster.watchers and not player.attending and not _has_room(table):
        connections.dismiss(connection_id, "full", now)
    elif player:
        _attach(table, connection, player, now)
    elif (reason := reason_to_refuse(table, wants_seat=True)) and not connections.join_requests.claimable:
        connections.dismiss(connection_id, reason, now)
    else:  # Someone may claim their seat even at a table that is locked or full.
        connections.outside.add(connection_id)


def _greet_screen(table: Parts, connection: ConnectionState, known: bool, now: int) -> None:
    """A player's token lets a screen in, but shows it no hand."""
    if known and _has_room(table):
        table.outbox.admit(connection.id, screen=True)
    elif connection.own and not table.roster.one_screen:  # Guests cannot shut out the TV that runs the table.
        _admit_screen(table, connection)
    elif reason := reason_to_refuse(table, wants_seat=False):
        table.connections.dismiss(connection.id, reason, now)
    elif _needs_consent(table):
        _add_request(table, connection.id, JoinRequest(table.outbox.serial(), "screen"))
    else:
        _admit_screen(table, connection)


def _greet_removed(table: Parts, connection: ConnectionState, returning: bool, now: int) -> None:
    waiting = table.connections.join_requests.waiting.values()
    if not returning or any(each.token_hash == connection.token_hash for each in waiting):
        table.connections.dismiss(connection.id, "removed", now)
        return
    name = table.roster.tokens.removed[connection.token_hash]
    _add_request(
        table,
        connection.id,
        JoinRequest(table.outbox.serial(), "return", name, token_hash=connection.token_hash),
    )


# Asking


def ask_to_come_in(table: Parts, connection_id: int, message: Join | Claim, now: int) -> None:
    """A watcher may claim a seat too: they may have joined by name without noticing their old seat."""
    connections = table.connections
    watcher = connections.players.get(connection_id) if isinstance(message, Claim) else None
    may_ask = watcher not in table.roster.seat_holders if watcher else connection_id in connections.outside
    if not may_ask or connection_id in connections.join_requests.waiting:
        raise IllegalMoveError(Refusal("stale"))
    if isinstance(message, Claim):
        _claim(table, connection_id, watcher, message.player, now)
    elif reason := reason_to_refuse(table, wants_seat=True):
        connections.dismiss(connection_id, reason, now)
    else:
        name = tidy_name(message.name)
        request = JoinRequest(table.outbox.serial(), "join", name, message.look, message.unnamed)
        if _needs_consent(table):
            _add_request(table, connection_id, request)
        else:
            _admit_newcomer(table, connections.by_id[connection_id], request, now)


def _claim(table: Parts, connection_id: int, watcher: Player | None, player_id: int, now: int) -> None:
    claimed = next((each for each in table.connections.join_requests.claimable if each.id == player_id), None)
    if not claimed or (nobody_home(table) and not watcher):
        raise IllegalMoveError(Refusal("not_claimable"))
    if watcher:
        del table.connections.players[connection_id], table.outbox.audience[connection_id]
        watcher.connection, watcher.dropped_at = None, now
    _add_request(
        table, connection_id, JoinRequest(table.outbox.serial(), "seat", claimed.name, claimed=claimed)
    )


def _add_request(table: Parts, connection_id: int, request: JoinRequest) -> None:
    table.connections.join_requests.waiting[connection_id] = request
    table.connections.outside.add(connection_id)


# Answering


def let_in(table: Parts, answerer: Player, answer: LetIn, now: int) -> None:
    roster, connections = table.roster, table.connections
    connection_id, request = connections.join_requests.take(answer.request, answerer)
    connection = connections.by_id[connection_id]
    if request.claimed and answer.accept:
        if watcher := _watcher_at(table, connection):
            leaving.remove(table, watcher, "left", now)
        _send_token(table, connection, members.give_new_token(roster, request.claimed), request.claimed)
        _attach(table, connection, request.claimed, now)
    elif request.claimed:
        _end_claim(table, connection, now)
        table.outbox.send(connection_id, Refused(Refusal("claim_declined")))
    elif not answer.accept:
        connections.dismiss(connection_id, "kept_out" if request.wants == "return" else "declined", now)
    elif request.wants == "screen":
        _admit_screen(table, connection)
    else:
        if request.wants == "return":
            roster.tokens.void(request.token_hash, "left")
        guest = table.match.kept and not roster.hosting.in_charge(answerer)
        _admit_newcomer(table, connection, request, now, guest)


def end_lapsed_claims(table: Parts, now: int) -> None:
    join_requests = table.connections.join_requests
    for connection_id in join_requests.lapsed if join_requests.waiting else ():
        del join_requests.waiting[connection_id]
        _end_claim(table, table.connections.by_id[connection_id], now)


def _end_claim(table: Parts, connection: ConnectionState, now: int) -> None:
    """If a watcher made the claim, they go back to watching."""
    if watcher := _watcher_at(table, connection):
        _attach(table, connection, watcher, now)


def _watcher_at(table: Parts, connection: ConnectionState) -> Player | None:
    """The watcher who made a claim, unless they have since been removed or have opened another page."""
    watcher = table.roster.with_token(connection.token_hash)
    return watcher if watcher and watcher.connection is None else None


# Coming in


def _admit_newcomer(
    table: Parts, connection: ConnectionState, request: JoinRequest, now: int, guest: bool = False
) -> None:
    former = table.match.chronicle.season.people
    person, token = members.add_watcher(
        table.roster, request.name, now, request.look, former, guest, request.unnamed
    )
    _send_token(table, connection, token)
    _attach(table, connection, person, now)


def _admit_screen(table: Parts, connection: ConnectionState) -> None:
    table.connections.outside.discard(connection.id)
    _send_token(table, connection, members.add_screen(table.roster))
    table.outbox.admit(connection.id, screen=True)


def _send_token(
    table: Parts, connection: ConnectionState, token: str, returning: Player | None = None
) -> None:
    connection.token_hash = hash_token(token)
    name = returning.name if returning and not returning.unnamed else None
    table.outbox.send(connection.id, Welcome(token, name, returning.look if returning else None))


def _attach(table: Parts, connection: ConnectionState, player: Player, now: int) -> None:
    roster, connections = table.roster, table.connections
    if player is roster.hosting.permanent_host:
        members.welcome_permanent_host(roster, player, connection.token_hash)
    if player.connection:
        still_good = player.connection.token_hash in player.hashes
        connections.dismiss(player.connection.id, "replaced" if still_good else "moved", now)
        if roster.one_screen:  # Whoever has the new screen has lifted no cover.
            table.match.looked_away(player)
    for each in roster.at_screen_of(player):
        each.connection = connection
        each.mark_active()
    members.welcome_back(roster, player)
    connections.outside.discard(connection.id)
    connections.players[connection.id] = player
    table.outbox.admit(connection.id, screen=False)


# Whether there is a way in


def nobody_home(table: Parts) -> bool:
    return _needs_consent(table) and not any(each.connection for each in table.roster.members)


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
    return watchers + screens + len(table.connections.join_requests.waiting) < MAX_WATCHERS
