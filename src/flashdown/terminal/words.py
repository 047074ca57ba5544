"""Words from the catalogue that the browser uses too."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from msgspec.structs import asdict

from flashdown.rules.cards import Card
from flashdown.rules.events import Event, Played
from flashdown.rules.formats.text_input import printable
from flashdown.rules.refusal import Refusal


@cache
def catalogue() -> dict[str, str | dict[str, str]]:
    entries: dict[str, str | dict[str, str]] = json.loads(
        (files("flashdown") / "web/text/en.json").read_bytes()
    )
    return entries


def template(key: str, count: object = None) -> str:
    """An entry, in the form that suits `count` if it has several."""
    entry = catalogue()[key]
    if isinstance(entry, str):
        return entry
    return entry.get("zero" if count == 0 else "one" if count == 1 else "other", entry["other"])


def say(key: str, **values: object) -> str:
    return template(key, values.get("count")).format(**values)


def key_in(edition: str, key: str) -> str:
    """An edition may have its own form of an entry."""
    return f"{key}.{edition}" if f"{key}.{edition}" in catalogue() else key


def say_in(edition: str, key: str) -> str:
    return say(key_in(edition, key))


def one_line(text: str) -> str:
    """Text from a file, on one line and with nothing that a terminal would obey."""
    joiner = "\u200d"  # It holds some emoji together.
    return printable(" ".join(text.split()), keep=joiner)


def card_name(card: Card) -> str:
    name = say(f"symbol.{card.symbol}") if not card.is_number else card.symbol
    if card.color:
        name = say("card.colored", color=say(f"color.{card.color}"), symbol=name)
    return say("card.staked", card=name, count=card.stake) if card.stake else name


def event_key(event: Event) -> str | None:
    """The most exact entry for an event, such as `event.took.timeout`. Some events have none."""
    fields: Mapping[str, object] = asdict(event)
    parts = ["event", type(event).__name__.lower()]
    parts += [str(fields["cause"])] if "cause" in fields else []
    parts += [name for name in ("bluff", "color", "target") if fields.get(name) is not None]
    if isinstance(event, Played) and (event.card.is_number or event.card.kind.asks == "swap"):
        # A swap has a line of its own.
        return "event.played"
    if fields.get("bluff") is False:
        parts.remove("bluff")
    keys = (".".join(parts[:length]) for length in range(len(parts), 1, -1))
    return next((key for key in keys if key in catalogue()), None)


def explain(refusal: Refusal) -> str:
    return say(
        f"refused.{refusal.code}",
        seat=say("seat.number", number=refusal.seat),
        card=refusal.card and card_name(refusal.card),
        color=refusal.color and say(f"color.{refusal.color}"),
        symbol=refusal.symbol and say(f"a.{refusal.symbol}"),
        count=refusal.count,
        detail=refusal.detail,
    )
