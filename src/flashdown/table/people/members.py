"""Who people are to the table: how they come in, which tokens are theirs, and how they go."""

from typing import Final

from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.people import seating
from flashdown.table.people.looks import Look
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token
from flashdown.table.record.entries import Parting

_ABSENT_WATCHERS_REMEMBERED: Final = 30
_RESTING_REMEMBERED: Final = 30


def add_watcher(roster: Roster, name: str, now: int, look: Look | None = None) -> tuple[Player, str]:
    """Everyone comes in as a watcher. Returns the person and their secret token."""
    name = roster.distinct_name(name)
    absent = [each for each in roster.watchers if not each.attending]
    if len(absent) >= _ABSENT_WATCHERS_REMEMBERED:
        roster.watchers.remove(min(absent, key=lambda each: each.dropped_at))
    token = roster.tokens.new()
    person = Player(roster.next_number(), name, token_hash=hash_token(token), look=look, dropped_at=now)
    roster.watchers.append(person)
    roster.save()
    return person, token


def add_company(roster: Roster, name: str, unnamed: bool, now: int, look: Look | None = None) -> None:
    """Seats someone who shares the maker's screen, and so needs no token."""
    name = roster.distinct_name(name)
    seating.seat(roster, Player(roster.next_number(), name, unnamed=unnamed, look=look, dropped_at=now))


def add_screen(roster: Roster) -> str:
    token = roster.tokens.new_for_screen()
    roster.save()
    return token


def lock(roster: Roster, locked: bool) -> None:
    roster.locked = locked
    roster.save()


def remove(roster: Roster, player: Player, why: Parting, keep_seat: bool) -> None:
    """Takes someone off the table for good. In a match, a bot gets their hand and score."""
    roster.tokens.void_all_of(player, why)
    if roster.seat_holders == [player]:  # Or nobody could ever come in again.
        roster.locked = not roster.screens.people_come_and_go
    seating.take_out(roster, player, keep_seat)
    roster.save()


# Tokens


def give_new_token(roster: Roster, player: Player) -> str:
    """The host's old one stays good, so that no guest can lock the host out."""
    token = roster.tokens.new()
    if player is roster.hosting.owner:
        player.later_hashes += (hash_token(token),)
    else:
        roster.tokens.void_all_of(player, "moved")
        player.token_hash = hash_token(token)
    roster.save()
    return token


def keep_tokens(roster: Roster, player: Player, count: int) -> None:
    """Voids all but that many of a seat's oldest."""
    if later := player.hashes[count:]:
        player.later_hashes = player.hashes[1:count]
        for token_hash in later:
            roster.tokens.void(token_hash, "moved")
        roster.save()


# Absence


def rest(roster: Roster, absent: list[Player]) -> None:
    """They sit out until they are back."""
    for person in absent:
        seating.take_out(roster, person, keep_seat=False)
        person.seniority, person.ready = person.seniority or roster.next_number(), False
        roster.resting.append(person)
    for person in [each for each in roster.resting if each is not roster.hosting.owner][
        :-_RESTING_REMEMBERED
    ]:
        remove(roster, person, "left", keep_seat=False)
    if absent:
        roster.save()


def rest_absent(roster: Roster) -> None:
    due = roster.people + [each for each in roster.watchers if each.seat_request == "promised"]
    rest(roster, [each for each in due if each.link is None])


def welcome_back(roster: Roster, person: Player) -> None:
    """Someone who was resting needs nobody's consent for a seat."""
    if person in roster.resting:
        roster.resting.remove(person)
        roster.watchers.append(person)
        seating.set_seat_request(roster, person, "promised")


def all_here(roster: Roster) -> bool:
    """Whether taking attendance would change nothing, as is usual in a game."""
    for player in roster.seats:
        if player.level is None and (player.link is None or player.strikes or player.away):
            return False
    owner = roster.hosting.owner
    return roster.hosting.host is owner and not roster.watchers and owner not in roster.resting


def take_attendance(roster: Roster, now: Now, waits_longer_for_host: bool) -> None:
    """Works out who is away, and so who is host."""
    for person in roster.people:
        person.away = person.strikes >= timing.STRIKES_TO_AWAY or person.gone_for(timing.AWAY_AFTER, now)
    rest(roster, [each for each in roster.watchers if each.seniority and _has_gone(each, now)])
    kept = [each for each in roster.watchers if each.attending or not each.gone_for(timing.WATCHER_KEPT, now)]
    if kept != roster.watchers:
        roster.watchers = kept
        roster.save()
    # With nobody in a seat, someone who is waiting for theirs must be able to end an old match.
    present = roster.present or [each for each in roster.watchers if each.seniority and each.link]
    roster.hosting.elect(present, now, waits_longer_for_host)


def _has_gone(watcher: Player, now: Now) -> bool:
    return not watcher.attending or watcher.gone_for(timing.AWAY_AFTER, now)
