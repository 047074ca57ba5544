"""Tells a round's events and its score as coloured lines."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import asdict
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from flashdown.rules.cards import Card
from flashdown.rules.events import Called, Caught, Event, Out, Picked, Raced
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.race import RACES
from flashdown.rules.scoring import Score
from flashdown.terminal.words import card_name, event_key, fill, race_time, say

_INK: Final[dict[str, str]] = {
    "red": "bold bright_red",
    "yellow": "bold bright_yellow",
    "green": "bold bright_green",
    "blue": "bold bright_blue",
    "wild": "bold bright_magenta",
}
_LINE_STYLES: Final[dict[type[Event], str]] = {
    Picked: "dim",
    Called: "bold cyan",
    Caught: "cyan",
    Out: "bold",
}


class Narrator:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def tell(self, event: Event) -> Iterator[Text]:
        if isinstance(event, Raced):
            times = ", ".join(f"{self._names[seat]} {race_time(time)}" for seat, time in event.times)
            yield Text.assemble((say(RACES[event.kind].words.title), "bold reverse"), " ", times)
        if key := event_key(event):
            yield self._fill(key, asdict(event), _LINE_STYLES.get(type(event), ""))

    def tell_hand(self, seat: int, hand: Sequence[Card]) -> Text:
        return Text.assemble((f"{self._names[seat]}: ", "dim"), _cards(hand))

    def tell_score(self, score: Score, hands: Sequence[Sequence[Card]], rules: Rules) -> Iterator[Text]:
        width = max(map(cell_len, self._names))
        uncounted = partner_of(rules, score.out, len(hands)) if rules.scoring == "winner" else None
        for seat, (name, hand, left) in enumerate(zip(self._names, hands, score.left, strict=True)):
            if hand:
                points = f"({left})".rjust(5) if seat == uncounted else f"{left:>4} "
                yield Text.assemble(f"  {set_cell_size(name, width)} {points} ", _cards(hand))
        key = "sheet.scores" if rules.scoring == "winner" else "sheet.lowest"
        key += ".pair" if rules.partners else ""
        yield self._fill(key, {"seat": score.out, "count": score.gained[score.out]}, "bold")

    def _fill(self, key: str, fields: dict[str, object], style: str) -> Text:
        runs = [(words, _INK.get(color, "")) for words, color in fill(key, fields, self._names)]
        return Text.assemble(*runs, style=style)


def _cards(hand: Sequence[Card]) -> Text:
    return Text(", ").join(Text(card_name(card), _INK[card.color or "wild"]) for card in hand)
