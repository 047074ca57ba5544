"""What each player did in a round beyond its score, and the honours that a match adds up to."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import Final, assert_never

from msgspec import Struct

from flashdown.rules.events import (
    Called,
    Caught,
    Challenged,
    Event,
    Jumped,
    Kept,
    Named,
    Out,
    Picked,
    Played,
    Raced,
    Redealt,
    Reshuffled,
    Reversed,
    Rotated,
    Shed,
    Skipped,
    Stacked,
    Stopped,
    Swapped,
    Took,
    Turned,
    Unslapped,
)
from flashdown.rules.moves import Accept, Move, Play, Race
from flashdown.rules.phases import Answering, Phase
from flashdown.rules.race import FASTEST_REACTION


class PlayerStats(Struct, omit_defaults=True):
    reactions: list[int] = []
    bot_reactions: list[int] = []  # Kept apart, since a bot may stand in for a person.
    bluffs: int = 0  # Those that were accepted.
    exposures: int = 0  # Challenges won.
    catches: int = 0
    cards_taken: int = 0
    cards_played: int = 0


class Stint(Struct, frozen=True):
    """Part of a round, played by someone whose seat then went to another."""

    seat: int
    player: int
    feats: PlayerStats  # The name is stored.


class ReactionTimes(Struct, frozen=True):
    best: int
    median: int


class Honour(Struct, frozen=True):
    title: str
    seats: list[int]
    count: int


class Summary(Struct, frozen=True):
    reflexes: list[ReactionTimes | None]  # By place among the sheet's players, as an honour's `seats` are.
    honours: list[Honour]


_COUNTED: Final[dict[str, Callable[[PlayerStats], int]]] = {
    "best_bluff": lambda stats: stats.bluffs,
    "lie_detector": lambda stats: stats.exposures,
    "sharpest_eye": lambda stats: stats.catches,
    "collector": lambda stats: stats.cards_taken,
}


def note_events(stats: Sequence[PlayerStats], events: Sequence[Event]) -> None:
    for event in events:
        match event:
            case Challenged(seat, bluff=True):
                stats[seat].exposures += 1
            case Caught(by=by):
                stats[by].catches += 1
            case Took(seat, count):
                stats[seat].cards_taken += count
            case Played(seat):
                stats[seat].cards_played += 1
            case Shed(seat, cards):
                stats[seat].cards_played += len(cards)
            case (
                Challenged()
                | Called()
                | Kept()
                | Stopped()
                | Named()
                | Stacked()
                | Jumped()
                | Raced()
                | Unslapped()
            ):
                pass  # No honour is given for these, or `note_move` counts them.
            case Turned() | Picked() | Skipped() | Reversed() | Reshuffled() | Out():
                pass
            case Swapped() | Rotated() | Redealt():
                pass
            case _:
                assert_never(event)


class RoundStats:
    def __init__(self, seats: int, history: Sequence[Event]) -> None:
        self.by_seat = [PlayerStats() for _ in range(seats)]
        self.stints: list[Stint] = []
        self._history = history
        self._counted = 0
        self._last_to_play = PlayerStats()  # Their seat may change hands before their card is answered.

    def note_move(self, move: Move, before: Phase, stand_ins: Sequence[int]) -> None:
        """Counts what no event tells: a bluff that was believed, and which times are the players' own."""
        if isinstance(move, Play):
            self._last_to_play = self.by_seat[move.seat]
        elif isinstance(move, Race):
            for seat, time in move.times:
                if time >= FASTEST_REACTION:
                    stats = self.by_seat[seat]
                    (stats.bot_reactions if seat in stand_ins else stats.reactions).append(time)
        elif isinstance(move, Accept) and isinstance(before, Answering):
            threat = before.threat
            if threat.bluff and threat.by is not None and threat.by != move.seat:
                self._last_to_play.bluffs += 1

    def catch_up(self) -> None:
        note_events(self.by_seat, self._history[self._counted :])
        self._counted = len(self._history)

    def hand_over(self, seat: int, player: int) -> None:
        """What this player has done in the seat stays theirs."""
        self.catch_up()
        if self.by_seat[seat] != PlayerStats():
            self.stints.append(Stint(seat, player, self.by_seat[seat]))
            self.by_seat[seat] = PlayerStats()


def sum_up(by_player: Sequence[Sequence[PlayerStats]], is_bot: Sequence[bool]) -> Summary:
    times = [
        [time for stats in own for time in (stats.bot_reactions if bot else stats.reactions)]
        for own, bot in zip(by_player, is_bot, strict=True)
    ]
    reflexes = [ReactionTimes(min(own), round(median(own))) if own else None for own in times]
    honours = [_honour("fastest_hand", [own.best if own else 0 for own in reflexes], min)]
    honours += [
        _honour(title, [sum(map(count, own)) for own in by_player], max) for title, count in _COUNTED.items()
    ]
    return Summary(reflexes, [honour for honour in honours if honour])


def _honour(title: str, counts: list[int], best_of: Callable[[list[int]], int]) -> Honour | None:
    if len(set(counts)) == 1:  # Nobody has earned it, or everybody has.
        return None
    best = best_of([count for count in counts if count])
    return Honour(title, [seat for seat, count in enumerate(counts) if count == best], best)
