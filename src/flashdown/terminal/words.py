"""Words from the catalogue that the browser uses too, and the names of those who score together."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import Formatter

from msgspec.structs import asdict

from flashdown.rules.cards import Card
from flashdown.rules.events import Event, Played
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.refusal import Refusal
from flashdown.table.protocol.settings import form_of
from flashdown.table.protocol.updates import Honour

Phrase = list[tuple[str, str]]  # Runs of words, each with the colour that it names, or else "".
Side = tuple[int, ...]


@cache
def catalogue() -> dict[str, str | dict[str, str]]:
    entries: dict[str, str | dict[str, str]] = json.loads(
        (files("flashdown") / "web/text/en.json").read_bytes()
    )
    return entries


def template(key: str, count: object = None) -> str:
    """An entry, in the form that suits `count` if it has several."""
    entry = catalogue()[refined(key, "none") if count == 0 else key]
    if isinstance(entry, str):
        return entry
    return entry["one" if count == 1 else "other"]


def say(key: str, **values: object) -> str:
    return template(key, values.get("count")).format(**values)


def fill(key: str, fields: Mapping[str, object], names: Sequence[str]) -> Phrase:
    """An entry with its seats, cards and colours in words."""
    phrase: Phrase = []
    for words, field, _, _ in Formatter().parse(template(key, fields.get("count"))):
        phrase.append((words, ""))
        if field:
            phrase += _in_words(field, fields[field], names)
    return phrase


def _in_words(field: str, value: object, names: Sequence[str]) -> Phrase:
    if isinstance(value, Card):
        return [(card_name(value), value.color or "wild")]
    if isinstance(value, tuple):
        return [run for each in value for run in ((", ", ""), *_in_words(field, each, names))][1:]
    if field in ("seat", "by", "target", "first", "second") and isinstance(value, int):
        return [(names[value], "")]
    if field == "color" and value:
        return [(say(f"color.{value}"), str(value))]
    return [(say(f"a.{value}") if field == "symbol" and value else str(value), "")]


def refined(key: str, detail: str) -> str:
    """The key of an entry's own form for this detail, such as an edition, if it has one."""
    return f"{key}.{detail}" if f"{key}.{detail}" in catalogue() else key


def say_in(edition: str, key: str) -> str:
    return say(refined(key, edition))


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


def in_seconds(milliseconds: int) -> str:
    """With a plain space, since output may be searched or piped."""
    return say("race.seconds", time=f"{milliseconds / 1000:.2f}").replace("\u00a0", " ")


def honour_note(honour: Honour) -> str:
    timed = honour.title == "fastest_hand"  # Any other time would only show who was slower.
    return in_seconds(honour.count) if timed else say(f"honour.{honour.title}.note", count=honour.count)


def race_time(time: int | None) -> str:
    if time is None:
        return say("race.no_press")
    return say("race.early") if time < 0 else in_seconds(time)


def house_rules(rules: Rules) -> list[tuple[str, str]]:
    """The name and the meaning of each option that differs from the standard game."""
    changed = []
    for name, standard in form_of(rules.edition).standard.items():
        if (value := getattr(rules, name)) != standard:
            keys = [f"option.{name}.changed{form}" for form in ("", ".note")]
            title, note = (key if key in catalogue() else key.replace(".changed", "") for key in keys)
            changed.append((say(title, count=value), say(note, count=value)))
    return changed


def side_of(rules: Rules, seat: int, players: int) -> Side:
    """The seat, and its partner if it has one, in seat order."""
    partner = partner_of(rules, seat, players)
    return (seat,) if partner is None else (min(seat, partner), max(seat, partner))


def sides_of(rules: Rules, players: int) -> list[Side]:
    return list(dict.fromkeys(side_of(rules, seat, players) for seat in range(players)))


def side_name(side: Side, names: Sequence[str]) -> str:
    return " & ".join(names[seat] for seat in side)


def who_wins(rules: Rules, winners: Side, names: Sequence[str]) -> str:
    sides = [side_name(side, names) for side in sides_of(rules, len(names)) if side[0] in winners]
    key = "sheet.wins.pair" if rules.partners and len(sides) == 1 else "sheet.wins"
    return say(key, names=", ".join(sides), count=len(winners))
