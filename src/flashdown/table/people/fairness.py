"""Help for slower players: head starts in races, and extra seconds on the clock."""

from collections.abc import Sequence
from statistics import median
from typing import Final, NamedTuple

from flashdown.rules.race import FASTEST_REACTION
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.messages import LONGEST_HEAD_START
from flashdown.table.protocol.updates import HelpKind

RACES_REMEMBERED: Final = 9
LOSSES_TO_OFFER: Final = 3


class Numbers(NamedTuple):
    head_start: int
    extra_seconds: int


# Tuned with `bench.fairness`.
NUMBERS: Final[dict[HelpKind | None, Numbers]] = {
    None: Numbers(0, 0),
    "unhurried": Numbers(200, 6),
    "child": Numbers(400, 10),
}


def choose_help(roster: Roster, player: Player, kind: HelpKind | None) -> None:
    player.help, player.losses = kind, 0
    player.head_start, player.extra_seconds = NUMBERS[kind]
    if roster.evened:
        _even_up(roster.seats)
    roster.save()


def set_numbers(roster: Roster, player: Player, head_start: int, extra_seconds: int) -> None:
    if head_start != player.head_start:
        roster.evened = False  # The host's own number must not be overwritten.
        _withdraw_offer(roster.seats)
    player.head_start, player.extra_seconds = head_start, extra_seconds
    roster.save()


def set_evened(roster: Roster, evened: bool) -> None:
    if evened:
        _even_up(roster.seats)
    elif roster.evened:
        for player in roster.seats:
            player.head_start = NUMBERS[player.help].head_start
    roster.evened = evened
    _withdraw_offer(roster.seats)
    roster.save()


def review_head_starts(roster: Roster) -> None:
    if roster.evened:
        _even_up(roster.seats)
        roster.save()


def note_race(roster: Roster, times: dict[Player, int | None], loser: Player) -> None:
    """Keeps the time of each person who raced for themselves, and counts their losses in a row."""
    for player, time in times.items():
        if player.losses < LOSSES_TO_OFFER:  # An offer stands until the host answers it.
            player.losses = player.losses + 1 if player is loser else 0
        if time is not None and time >= FASTEST_REACTION:
            player.reactions = (*player.reactions, time)[-RACES_REMEMBERED:]
    roster.save()


def struggling(seats: Sequence[Player]) -> Player | None:
    return next((each for each in seats if each.losses >= LOSSES_TO_OFFER), None)


def _withdraw_offer(seats: Sequence[Player]) -> None:
    for player in seats:
        player.losses = 0


def _even_up(seats: Sequence[Player]) -> None:
    """Brings each seat that has raced level with the quickest. Nobody gets less than their help gives."""
    usual = {player: time for player in seats if (time := _usual_time(player)) is not None}
    quickest = min((time - NUMBERS[player.help].head_start for player, time in usual.items()), default=0)
    for player, time in usual.items():
        player.head_start = min(round(time - quickest), LONGEST_HEAD_START)


def _usual_time(player: Player) -> float | None:
    if player.level is not None:
        return player.profile.reflex
    return median(player.reactions) if player.reactions else None
