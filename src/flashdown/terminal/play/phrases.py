"""Events and refusals in words, told to one seat as "you"."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import asdict

from flashdown.rules.events import Event, Raced
from flashdown.rules.refusal import Refusal
from flashdown.table.protocol.updates import Prompt
from flashdown.terminal.words import Phrase, event_key, fill, refined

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
            key = refined(key, _race_detail(event))
        if fields.get("seat") == self._reader:
            key = refined(key, "you")
        elif self._reader in (fields.get("by"), fields.get("target")):
            key = refined(key, "other")
        return fill(key, fields, self._names)

    def explain(self, refusal: Refusal) -> str:
        return self._plain(f"refused.{refusal.code}", asdict(refusal))

    def ask(self, prompt: Prompt) -> str:
        first, second, *_ = (*prompt.seats, None, None)
        fields = asdict(prompt) | {"seat": first, "first": first, "second": second}
        return self._plain(_WITH_KEYS.get(prompt.key, prompt.key), fields)

    def _plain(self, key: str, fields: dict[str, object]) -> str:
        return "".join(words for words, _ in fill(refined(key, self._edition), fields, self._names))


def _race_detail(race: Raced) -> str:
    """A note for a result that its cause alone does not explain."""
    own = dict(race.times).get(race.seat)
    if race.cause == "false_start":
        return "guess" if own is not None and own >= 0 else ""
    if race.cause == "lot":
        return "unpressed" if own is None and any(time is not None for _, time in race.times) else ""
    return race.kind
