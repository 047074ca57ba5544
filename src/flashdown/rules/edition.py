"""What an edition is. Other code asks for one of these traits, and never for its name."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from flashdown.rules.cards import KINDS, Card, CardKind
from flashdown.rules.phases import RaceKind

if TYPE_CHECKING:
    from flashdown.rules.play.round import Round


class Edition(Struct, frozen=True, kw_only=True):
    round: "type[Round]"
    cards: tuple[Card, ...]  # The deck with no house rules.
    options: tuple[str, ...]  # The fields of `Rules` that it obeys, in the order that a form shows them.
    presets: Mapping[str, Mapping[str, bool]]  # Named sets of house rules.
    examples: tuple[Card, ...]  # One of each special card, for the help.
    headline: bool = False  # Whether it leads the home page.
    clocked: bool = False  # Whether a turn is against a clock, and ends with a press.
    race: RaceKind | None = None  # What its cards start.
    draw_delay: int = 0  # At a live table, the milliseconds from asking for a draw until it lands.
    owes_draws: bool = False  # Whether a card can leave a seat owing draws, in the phase `Owing`.

    @property
    def passable(self) -> bool:
        """Whether one screen can be passed round, which takes longer than a clock allows."""
        return not self.clocked

    @property
    def house_cards(self) -> list[CardKind]:
        """Those that its options can add to the deck."""
        return [kind for kind in KINDS.values() if kind.option and kind.option in self.options]
