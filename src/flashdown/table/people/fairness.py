"""Head starts that give slow and quick players the same chance in a race."""

from collections.abc import Sequence
from statistics import median
from typing import Final

from flashdown.rules.race import FASTEST_REACTION
from flashdown.table.people.player import Player

LONGEST_HEAD_START: Final = 2000  # Milliseconds.
MOST_EXTRA_SECONDS: Final = 30
RACES_REMEMBERED: Final = 9
LOSSES_TO_OFFER: Final = 3


def note_race(people: dict[Player, int | None], loser: Player) -> None:
    """Keeps the time of each person who raced for themselves, and counts their losses running."""
    for player, time in people.items():
        if player.losses < LOSSES_TO_OFFER:  # An offer stands until the host answers it.
            player.losses = player.losses + 1 if player is loser else 0
        if time is not None and time >= FASTEST_REACTION:
            player.reactions = (*player.reactions, time)[-RACES_REMEMBERED:]


def struggling(seats: Sequence[Player]) -> Player | None:
    return next((each for each in seats if each.losses >= LOSSES_TO_OFFER), None)


def withdraw_offer(seats: Sequence[Player]) -> None:
    for player in seats:
        player.losses = 0


def even_up(seats: Sequence[Player]) -> None:
    """Gives each seat that has raced the gap between its recent median and the quickest one."""
    usual = {player: time for player in seats if (time := _usual_time(player)) is not None}
    for player, time in usual.items():
        player.head_start = min(round(time - min(usual.values())), LONGEST_HEAD_START)


def _usual_time(player: Player) -> float | None:
    if player.level is not None:
        return player.profile.reflex
    return median(player.reactions) if player.reactions else None
