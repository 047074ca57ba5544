"""Events and refusals in words, told to one seat as "you"."""

from collections.abc import Sequence
from string import Formatter
from typing import Final

from msgspec.structs import asdict

from flashdown.rules.cards import Card
from flashdown.rules.events import Event, Raced
from flashdown.rules.refusal import Refusal
from flashdown.table.protocol.updates import Prompt
from flashdown.terminal.words import card_name, catalogue, event_key, key_in, say, template

Phrase = list[tuple[str, str]]  # Runs of words, each with the colour that it names, or else "".

_WITH_KEYS: Final = {"prompt.stack": "terminal.stack"}  # Keyboard wording for prompts that say to tap.


class Phrases:
    def __init__(self, edition: str, names: Sequence[str], reader: int) -> None:
        self._edition = edition
        self._names = names
        self._reader = reader

    def tell(self, event: Event) -> Phrase:
        """Empty for an event that has no line of its own."""
        if (key := event_key(event)) is None:
            return []
        fields = asdict(event)
        if isinstance(event, Raced):
            key = _refined(key, _race_detail(event))
        if fields.get("seat") == self._reader:
            key = _refined(key, "you")
        elif self._reader in (fields.get("by"), fields.get("target")):
            key = _refined(key, "other")
        return self._fill(key, fields)

    def explain(self, refusal: Refusal) -> str:
        return "".join(
            words
            for words, _ in self._fill(key_in(self._edition, f"refused.{refusal.code}"), asdict(refusal))
        )

    def ask(self, prompt: Prompt) -> str:
        first, second, *_ = (*prompt.seats, None, None)
        fields = asdict(prompt) | {"seat": first, "first": first, "second": second}
        key = _WITH_KEYS.get(prompt.key, prompt.key)
        return "".join(words for words, _ in self._fill(key_in(self._edition, key), fields))

    def _fill(self, key: str, fields: dict[str, object]) -> Phrase:
        phrase: Phrase = []
        for words, field, _, _ in Formatter().parse(template(key, fields.get("count"))):
            phrase.append((words, ""))
            if field:
                phrase += self._value(field, fields[field])
        return phrase

    def _value(self, field: str, value: object) -> Phrase:
        if isinstance(value, Card):
            return [(card_name(value), value.color or "wild")]
        if isinstance(value, tuple):
            return [run for each in value for run in ((", ", ""), *self._value(field, each))][1:]
        if field in ("seat", "by", "target", "first", "second") and isinstance(value, int):
            return [(self._names[value], "")]
        if field == "color" and value:
            return [(say(f"color.{value}"), str(value))]
        return [(say(f"a.{value}") if field == "symbol" and value else str(value), "")]


def _refined(key: str, detail: str) -> str:
    return f"{key}.{detail}" if f"{key}.{detail}" in catalogue() else key


def _race_detail(race: Raced) -> str:
    """A note for a result that its cause alone does not explain."""
    own = dict(race.times).get(race.seat)
    if race.cause == "false_start":
        return "guess" if own is not None and own >= 0 else ""
    if race.cause == "lot":
        return "unpressed" if own is None and any(time is not None for _, time in race.times) else ""
    return race.kind
