"""`flashdown demo`: a round among bots, told in this terminal."""

import re
import secrets
from itertools import cycle, islice

import click

from flashdown.bots.levels import LEVELS, Level
from flashdown.cli.live_bots import ADVICE, read_table_bots, seated
from flashdown.rules.editions import EditionName
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS
from flashdown.terminal.demo import show_round
from flashdown.user_bots.finding import BotSource


def run_demo(game: EditionName, players: str, seed: int | None) -> None:
    seed = secrets.randbelow(10_000) if seed is None else seed
    with seated(_read_players(players), "--players", prints=True, luck=seed % 2**32) as bots:
        show_round(game, bots, seed)


def _read_players(typed: str) -> list[Level | BotSource]:
    bots = None if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", typed) else read_table_bots(typed, "--players")
    count = int(typed) if bots is None else len(bots)
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        problem = f"a round takes {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {count}"
        raise click.BadParameter(f"{problem}. {ADVICE}", param_hint="--players")
    return bots or list(islice(cycle(LEVELS), count))
