"""Tells a round's events and its score as coloured lines."""

from collections.abc import Iterator, Sequence
from string import Formatter
from typing import Final

from msgspec.structs import asdict
from rich.text import Text

from flashdown.rules.cards import Card, Color
from flashdown.rules.events import Called, Caught, Event, Out, Picked, Raced
from flashdown.table.updates import Sheet
from flashdown.terminal.words import card_name, event_key, say, template

_INK: Final[dict[Color | None, str]] = {
    "red": "bold bright_red",
    "yellow": "bold bright_yellow",
    "green": "bold bright_green",
    "blue": "bold bright_blue",
    None: "bold bright_magenta",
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
            times = ", ".join(f"{self._names[seat]} {_time(time)}" for seat, time in event.times)
            yield Text.assemble((say(f"race.{event.kind}"), "bold reverse"), " ", times)
        if key := event_key(event):
            yield self._fill(key, asdict(event), _LINE_STYLES.get(type(event), ""))

    def tell_score(self, sheet: Sheet) -> Iterator[Text]:
        width = max(map(len, self._names))
        for name, hand, left in zip(self._names, sheet.hands, sheet.score.left, strict=True):
            if hand:
                cards = Text(", ").join(_card(card) for card, _ in hand)
                yield Text.assemble(f"  {name:<{width}} {left:>4}  ", cards)
        out = sheet.score.out
        yield self._fill("sheet.scores", {"seat": out, "count": sheet.score.gained[out]}, "bold")

    def _fill(self, key: str, fields: dict[str, object], style: str) -> Text:
        line = Text(style=style)
        for words, field, _, _ in Formatter().parse(template(key, fields.get("count"))):
            line.append(words)
            if field:
                line.append(self._word(field, fields[field]))
        return line

    def _word(self, field: str, value: object) -> Text:
        if isinstance(value, Card):
            return _card(value)
        if field in ("seat", "by", "target") and isinstance(value, int):
            return Text(self._names[value])
        if field == "color":
            return Text(say(f"color.{value}"), next(ink for color, ink in _INK.items() if color == value))
        return Text(str(value))


def _card(card: Card) -> Text:
    return Text(card_name(card), _INK[card.color])


def _time(time: int | None) -> str:
    if time is None:
        return say("race.no_press")
    return say("race.early") if time < 0 else say("race.time", count=time)
