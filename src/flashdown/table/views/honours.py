"""Something kind and true to say of each person after a match."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from flashdown.table.protocol.updates import Honour, HonourTitle
from flashdown.table.record.entries import PlayerStats

_QUICK: Final = 1000  # Milliseconds.
_FEW_CARDS: Final = 3


class Showing(Struct, frozen=True):
    """What one player did in a match."""

    stats: Sequence[PlayerStats]  # For each round, or part of one.
    is_bot: bool = False
    rounds_won: int = 0
    cards_left: int = 0

    @property
    def times(self) -> list[int]:
        return [
            time for each in self.stats for time in (each.bot_reactions if self.is_bot else each.reactions)
        ]

    @property
    def bluffs(self) -> int:
        return sum(each.bluffs for each in self.stats)

    @property
    def catches(self) -> int:
        return sum(each.catches for each in self.stats)


def award(everyone: Sequence[Showing]) -> list[Honour | None]:
    """Each person gets the finest of their honours that the fewest before them were given."""
    given: Counter[str] = Counter()
    honours: list[Honour | None] = []
    for own in everyone:
        honour = None if own.is_bot else min(_earned(own, everyone), key=lambda each: given[each.title])
        given.update([honour.title] if honour else [])
        honours.append(honour)
    return honours


def _earned(own: Showing, everyone: Sequence[Showing]) -> list[Honour]:
    """Finest first. To be the best at something is to beat the bots too."""
    best = min(own.times, default=0)
    played = sum(each.cards_played for each in own.stats)
    counts: dict[HonourTitle, int] = {
        "fastest_hand": best if all(best <= time for each in everyone for time in each.times) else 0,
        "best_bluff": own.bluffs if own.bluffs == max(each.bluffs for each in everyone) else 0,
        "sharpest_eye": own.catches if own.catches == max(each.catches for each in everyone) else 0,
        "lie_detector": sum(each.exposures for each in own.stats),
        "round_winner": own.rounds_won,
        "so_close": own.cards_left if own.cards_left <= _FEW_CARDS else 0,
        "card_whizz": played if played > _FEW_CARDS else 0,
        "quick_hand": best if best < _QUICK else 0,
    }
    return [Honour(title, count) for title, count in counts.items() if count] or [Honour("good_sport", 1)]
