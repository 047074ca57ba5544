"""`flashdown play`: a match against bots in this terminal."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from time import monotonic_ns

import click
from msgspec.structs import replace

from flashdown.bots.levels import LEVELS, Level
from flashdown.cli.rules_file import read_rules_file
from flashdown.rules.editions import DEFAULT_EDITION, EditionName
from flashdown.rules.options import MAX_PLAYERS, RULE_FIELDS, read_rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.session import LocalTable
from flashdown.terminal.words import one_line


def run_play(game: EditionName | None, bots: str, rules: Path | None) -> None:
    levels, settings = read_bots(bots), settings_for(game, read_rules_file(rules))
    if not _on_a_terminal():
        raise click.ClickException(
            "play needs a terminal (over SSH, use ssh -t). To watch bots play without one: flashdown demo"
        )
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # An empty one does not count, but Textual would obey it.

    from flashdown.terminal.play.app import PlayApp  # Slow to load, so the input is checked first.

    app = PlayApp(LocalTable.open(settings, levels, SystemRandom(), _now()), _now)
    app.run(mouse=False)
    raise SystemExit(app.return_code)


def read_bots(typed: str) -> tuple[Level, ...]:
    known = {str(level): level for level in LEVELS}
    words = typed.lower().replace(",", " ").split()
    if unknown_word := next((word for word in words if word not in known), None):
        problem = f'"{one_line(unknown_word)}" is not a level'
    elif not 0 < len(words) < MAX_PLAYERS:
        problem = f"a table seats 1 to {MAX_PLAYERS - 1} bots, not {len(words)}"
    else:
        return tuple(known[word] for word in words)
    advice = f"Give {', '.join(LEVELS[:-1])} or {LEVELS[-1]} for each bot, such as: hard,easy"
    raise click.BadParameter(f"{problem}. {advice}", param_hint="--bots")


def settings_for(game: EditionName | None, options: Mapping[str, object]) -> Settings:
    of_rules = {name: value for name, value in options.items() if name in RULE_FIELDS}
    of_table = {name: value for name, value in options.items() if name not in RULE_FIELDS}
    rules = read_rules(of_rules | {"edition": game or options.get("edition", DEFAULT_EDITION)})
    return replace(Settings(rules), **of_table)


def _on_a_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb"


def _now() -> int:
    return monotonic_ns() // 1_000_000
