"""The draw and discard piles."""

from collections import deque
from collections.abc import Callable

from flashdown.rules.cards import Card
from flashdown.rules.chance import Chance
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.events import Event, Reshuffled


@mypyc_attr(allow_interpreted_subclasses=True)
class Piles:
    def __init__(self, draw: list[Card], discard: list[Card], chance: Chance, history: list[Event]) -> None:
        self.draw = deque(draw)  # Top card first.
        self.discard = discard  # Top card last.
        self._chance = chance
        self._history = history

    def copy(self, chance: Chance, history: list[Event]) -> "Piles":
        return Piles(list(self.draw), self.discard[:], chance, history)

    @property
    def can_draw(self) -> bool:
        return bool(self.draw) or len(self.discard) > 1

    def turn_first(self, may_start: Callable[[Card], bool]) -> None:
        """Starts the discard pile. A card that may not start it goes under the draw pile."""
        if not any(map(may_start, self.draw)):
            raise ValueError("no card in the draw pile can start the discard pile")
        while not may_start(self.draw[0]):
            self.draw.rotate(-1)
        self.discard.append(self.draw.popleft())

    def take(self, count: int) -> list[Card]:
        """That many cards, or all that there are. The discards are shuffled only once one is needed."""
        if count == 1 and self.draw:
            return [self.draw.popleft()]
        if count <= len(self.draw):
            return [self.draw.popleft() for _ in range(count)]
        taken: list[Card] = []
        while len(taken) < count and self.can_draw:
            if not self.draw:
                self.draw.extend(self._chance.shuffle(self.discard[:-1]))
                del self.discard[:-1]
                self._history.append(Reshuffled(len(self.draw)))
            taken.append(self.draw.popleft())
        return taken
