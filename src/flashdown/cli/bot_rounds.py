"""What `simulate` and `tournament` share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from msgspec import Struct
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from flashdown.cli.rules_file import read_rules_file
from flashdown.rules.editions import DEFAULT_EDITION, edition_named
from flashdown.rules.options import RULE_FIELDS, SCORING, Rules, read_rules
from flashdown.table.protocol.settings import TABLE_FIELDS, form_of

NO_RACES: Final = "this game has no races"


class BotRules(Struct, frozen=True):
    """A file of rules, as bots with no table play it."""

    rules: Rules
    typed: Mapping[str, object]  # The options in the file.
    whole_matches: bool

    @property
    def races(self) -> str | None:
        """`reflex` or `luck`, or None in a game without races. Equal reflexes make a race an even lot."""
        has_races = edition_named(self.rules.edition).race or self.rules.last_card_duel
        return str(self.typed.get("races", TABLE_FIELDS["races"].default)) if has_races else None

    def ignored(self, players: int) -> dict[str, str]:
        """The options in the file that play no part, each with the reason."""
        return {name: reason for name in self.typed if (reason := self._why_ignored(name, players))}

    def _why_ignored(self, name: str, players: int) -> str | None:
        game, form = self.rules.edition.capitalize(), form_of(self.rules.edition)
        if name == "edition":
            return None if self.typed[name] == self.rules.edition else f"the command names {game}"
        if name == "races":
            return None if self.races else NO_RACES
        if name not in [option.name for option in (*form.rules, *form.table)]:
            return f"{game} has no such option"
        if name in TABLE_FIELDS:
            return "it is for people at a live table"
        if name in SCORING:
            return None if self.whole_matches else "single rounds are played"
        if name == "turn_seconds" and not self.whole_matches:
            return "no bot runs out of time"
        if needs := form.needs.get(name):
            if players < needs.players:
                return f"it needs {needs.players} players or more"
            for other, on in needs.switches.items():
                if bool(getattr(self.rules, other)) != on:
                    return f"it needs {other}={str(on).lower()}"
        return None


def read_bot_rules(edition: str | None, file: Path | None, whole_matches: bool = False) -> BotRules:
    typed = read_rules_file(file)
    options = {name: value for name, value in typed.items() if name in RULE_FIELDS}
    options["edition"] = edition or options.get("edition", DEFAULT_EDITION)
    return BotRules(read_rules(options if whole_matches else options | {"target": 0}), typed, whole_matches)


def progress_bar() -> Progress:
    """On standard error, and only if that is a terminal."""
    errors, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
