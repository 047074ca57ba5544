"""`flashdown play`: a match against bots in this terminal."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from time import monotonic_ns

import click
from msgspec.structs import replace

from flashdown.bots.levels import Level
from flashdown.cli.live_bots import ADVICE, read_table_bots, seated
from flashdown.cli.rules_file import read_rules_file
from flashdown.rules.editions import DEFAULT_EDITION, EditionName
from flashdown.rules.options import MAX_PLAYERS, RULE_FIELDS, read_rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.session import LocalTable
from flashdown.user_bots.finding import BotSource


def run_play(game: EditionName | None, bots: str, rules: Path | None) -> None:
    chosen, settings = read_bots(bots), settings_for(game, read_rules_file(rules))
    if not _on_a_terminal():
        raise click.ClickException(
            "play needs a terminal (over SSH, use ssh -t). To watch bots play without one: flashdown demo"
        )
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # An empty one does not count, but Textual would obey it.

    from flashdown.terminal.play.app import PlayApp  # Slow to load, so the input is checked first.

    random = SystemRandom()
    # What a bot printed would be drawn over the game.
    with seated(chosen, "--bots", prints=False, luck=random.getrandbits(32)) as seats:
        table = LocalTable.open(settings, seats, random, _now())
        app = PlayApp(table, _now)
        app.run(mouse=False)
    for (name, _), causes in table.faults.items():
        times = "once" if len(causes) == 1 else f"{len(causes)} times"
        click.echo(f"The normal bot moved {times} for {name}, which {causes[0]}", err=True)
    raise SystemExit(app.return_code)


def read_bots(typed: str) -> list[Level | BotSource]:
    bots = read_table_bots(typed, "--bots")
    if not 0 < len(bots) < MAX_PLAYERS:
        problem = f"a table seats 1 to {MAX_PLAYERS - 1} bots, not {len(bots)}"
        raise click.BadParameter(f"{problem}. {ADVICE}", param_hint="--bots")
    return bots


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
