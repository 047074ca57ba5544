"""Adds, renames and removes people, gives out their tokens, and works out who is away."""

from collections.abc import Collection, Iterable
from typing import Final

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.names import distinct_name, is_same_name
from flashdown.table.people import seating
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.looks import Look, check_is_free
from flashdown.table.record.entries import StoredSeat, VoidReason

_ABSENT_WATCHERS_REMEMBERED: Final = 30
_RESTING_REMEMBERED: Final = 30
_SCREENS_REMEMBERED: Final = 8
_BROWSERS_REMEMBERED: Final = 8  # The host may have this many linked tokens, and as many borrowed.


def add_watcher(
    roster: Roster,
    name: str,
    now: int,
    look: Look | None = None,
    former: Iterable[StoredSeat] = (),
    guest: bool = False,
    unnamed: bool = False,
) -> tuple[Player, str]:
    """Everyone comes in as a watcher. Returns the person and their secret token.

    Someone with the name of a `former` player is taken for that player, and so has their wins.
    """
    name = roster.distinct_name(name)
    absent = [each for each in roster.watchers if not each.attending and not each.seniority]
    if len(absent) >= _ABSENT_WATCHERS_REMEMBERED:
        roster.watchers.remove(min(absent, key=lambda each: each.dropped_at))
    in_use = {each.id for each in roster.everyone}
    earlier_ids = (each.id for each in former if each.id not in in_use and is_same_name(each.name, name))
    token, player_id = roster.tokens.new(), next(earlier_ids, None) or roster.next_number()
    person = Player(player_id, name, token_hash=hash_token(token), look=look, guest=guest, dropped_at=now)
    person.unnamed = unnamed
    roster.watchers.append(person)
    roster.save()
    return person, token


def add_screen_sharer(roster: Roster, name: str, unnamed: bool, now: int, look: Look | None = None) -> None:
    """Seats someone who shares the screen of the table's creator, and so needs no token."""
    name = roster.distinct_name(name)
    seating.seat(roster, Player(roster.next_number(), name, unnamed=unnamed, look=look, dropped_at=now))


def add_screen(roster: Roster) -> str:
    token = roster.tokens.new()
    roster.tokens.screens = (*roster.tokens.screens, hash_token(token))[-_SCREENS_REMEMBERED:]
    roster.save()
    return token


def lock(roster: Roster, locked: bool) -> None:
    roster.locked = locked
    roster.save()


def remove(roster: Roster, player: Player, why: VoidReason, keep_seat: bool) -> None:
    """Takes someone off the table for good. In a match, a bot gets their hand and score."""
    roster.tokens.void_all_of(player, why)
    if roster.seat_holders == [player]:  # Or nobody could ever come in again.
        roster.locked = roster.one_screen
    seating.take_out(roster, player, keep_seat)
    roster.save()


def set_guests(roster: Roster, people: list[Player], guest: bool) -> None:
    for person in people:
        person.guest = guest
    roster.save()


def restyle(roster: Roster, person: Player, name: str | None, look: Look | None) -> None:
    if look and person in (holders := roster.look_holders):
        check_is_free(look, (each.look for each in holders if each is not person and not each.level))
    if name is not None:
        others = (each.name for each in roster.everyone if each is not person)
        person.name, person.unnamed = distinct_name(name, others), False
    person.look = look or person.look
    roster.save()


# Tokens


def give_new_token(roster: Roster, player: Player) -> str:
    """For a claimed seat. The permanent host's own tokens still work, so nobody can lock them out."""
    token = roster.tokens.new()
    if player is roster.hosting.permanent_host:
        player.borrowed_hashes = _with_newest(roster, player.borrowed_hashes, token)
    else:
        roster.tokens.void_all_of(player, "moved")
        player.token_hash = hash_token(token)
    roster.save()
    return token


def give_linked_token(roster: Roster, host: Player) -> str:
    token = roster.tokens.new()
    host.linked_hashes = _with_newest(roster, host.linked_hashes, token)
    roster.save()
    return token


def _with_newest(roster: Roster, hashes: tuple[str, ...], token: str) -> tuple[str, ...]:
    """Adds a token. The oldest is voided if there are too many, so a new browser is never refused."""
    hashes += (hash_token(token),)
    for oldest in hashes[:-_BROWSERS_REMEMBERED]:
        roster.tokens.void(oldest, "moved")
    return hashes[-_BROWSERS_REMEMBERED:]


def sign_out(roster: Roster, player: Player, hashes: Collection[str]) -> None:
    """Voids these of a person's tokens. They must be left with one of their own."""
    if hashes:
        own = (each for each in player.hashes if each not in (*hashes, *player.borrowed_hashes))
        player.token_hash, *linked = own
        player.linked_hashes = tuple(linked)
        player.borrowed_hashes = tuple(each for each in player.borrowed_hashes if each not in hashes)
        for token_hash in hashes:
            roster.tokens.void(token_hash, "moved")
        roster.save()


# Absence


def rest(roster: Roster, absent: list[Player], keep_seat: bool = False) -> None:
    """Moves absent people out of their seats. They keep their place at the table."""
    if not absent:
        return
    for person in absent:
        seating.take_out(roster, person, keep_seat)
        person.seniority, person.ready = person.seniority or roster.next_number(), False
        roster.resting.append(person)
    others = [each for each in roster.resting if each is not roster.hosting.permanent_host]
    # Guests go first, so that they cannot crowd a member out.
    for person in sorted(others, key=lambda each: not each.guest)[:-_RESTING_REMEMBERED]:
        remove(roster, person, "left", keep_seat=False)
    roster.save()


def missing_from_deal(roster: Roster, kept: bool, now: int) -> list[Player]:
    """Who is left out of a new match."""
    if roster.one_screen:
        return []
    due = roster.people + [each for each in roster.watchers if each.seat_request == "promised"]
    unconnected = [each for each in due if each.connection is None]
    if kept:  # Someone who is ready, and has only just dropped, will be back in a moment.
        return [each for each in unconnected if not each.ready or now - each.dropped_at >= timing.AWAY_AFTER]
    # Anyone else can be removed, but the host cannot.
    host = roster.hosting.permanent_host
    return [
        each for each in unconnected if each is host and now - each.dropped_at >= timing.HOST_AWAY_IN_LOBBY
    ]


def welcome_permanent_host(roster: Roster, host: Player, token_hash: str) -> None:
    """Ends the deputy's role. Arriving on their own phone also signs out the borrowed ones."""
    if token_hash not in host.borrowed_hashes:
        sign_out(roster, host, host.borrowed_hashes)
    if roster.hosting.deputy:
        roster.hosting.deputy = None
        roster.save()


def welcome_back(roster: Roster, person: Player) -> None:
    """Someone who was resting needs nobody's consent for a seat."""
    if person in roster.resting:
        roster.resting.remove(person)
        roster.watchers.append(person)
        seating.set_seat_request(roster, person, "promised")


def all_here(roster: Roster) -> bool:
    """A quick check that `take_attendance` would change nothing, as is usual in a game."""
    for player in roster.seats:
        if player.level is None and (player.connection is None or player.strikes or player.away):
            return False
    host = roster.hosting.host
    return host is roster.hosting.permanent_host and not roster.watchers and host not in roster.resting


def take_attendance(roster: Roster, now: Now, waits_longer_for_host: bool) -> None:
    """Works out who is away, and so who is host."""
    for person in roster.people:
        person.away = person.strikes >= timing.STRIKES_TO_AWAY or person.gone_for(timing.AWAY_AFTER, now)
    rest(
        roster, [each for each in roster.watchers if each.seniority and each.gone_for(timing.AWAY_AFTER, now)]
    )
    kept = [each for each in roster.watchers if each.attending or not each.gone_for(timing.WATCHER_KEPT, now)]
    if kept != roster.watchers:
        roster.watchers = kept
        roster.save()
    host = roster.hosting.permanent_host
    seated = [each for each in roster.present if not each.guest]
    waiting = [each for each in roster.members if each in roster.watchers and each.connection]
    # The permanent host needs no seat, or an acting host could keep the table by giving them none.
    # With nobody in a seat, anyone who is waiting for theirs must be able to end an old match.
    present = seated + [each for each in waiting if each is host or not seated]
    roster.hosting.elect(present, now, waits_longer_for_host and host in roster.seats)
