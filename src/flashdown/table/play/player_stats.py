"""What each player did in a round beyond its score."""

from collections.abc import Sequence

from flashdown.rules.events import Caught, Challenged, Discarded, Event
from flashdown.rules.moves import Accept, Move, Play, Race
from flashdown.rules.phases import Answering, Phase
from flashdown.rules.race import FASTEST_REACTION
from flashdown.table.record.entries import PlayerStats, Stint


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
        stats = self.by_seat
        for event in self._history[self._counted :]:
            match event:
                case Challenged(seat, bluff=True):
                    stats[seat].exposures += 1
                case Caught(by=by):
                    stats[by].catches += 1
                case Discarded(seat):
                    stats[seat].cards_played += len(event.discards())
                case _:
                    pass
        self._counted = len(self._history)

    def hand_over(self, seat: int, player: int) -> None:
        """What this player has done in the seat stays theirs."""
        self.catch_up()
        if self.by_seat[seat] != PlayerStats():
            self.stints.append(Stint(seat, player, self.by_seat[seat]))
            self.by_seat[seat] = PlayerStats()
