"""The `flashdown` command. Each subcommand imports its work only when it runs, so `--help` is instant."""

import io
import os
import sys
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any, BinaryIO

import click

from flashdown.rules.editions import DEFAULT_EDITION, EDITIONS, EditionName


class _Setting(click.Option):
    """A flag that is also an environment variable: `--keep-days` is FLASHDOWN_KEEP_DAYS."""

    def __init__(self, names: list[str], **details: Any) -> None:
        variable = "FLASHDOWN_" + names[0].removeprefix("--").replace("-", "_").upper()
        super().__init__(names, envvar=variable, show_envvar=True, **details)

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        return (super().resolve_envvar_value(ctx) or "").strip() or None


class _Number(click.IntRange):
    name = "whole number"


class _File(click.Path):
    """Expands `~`, which a shell does not do inside quotes, or on Windows."""

    def __init__(self, exists: bool = False) -> None:
        super().__init__(exists=exists, dir_okay=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        name = os.path.expanduser(value)  # noqa: PTH111
        if name.endswith(("/", os.sep)) or Path(name).is_dir():
            self.fail(f"{name} is a folder. Give the name of a file in it.", param, ctx)
        return super().convert(name, param, ctx)


class _Folder(click.Path):
    def __init__(self) -> None:
        super().__init__(file_okay=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111


class _Seed(click.types.IntParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if len(str(value)) > sys.get_int_max_str_digits():
            sys.set_int_max_str_digits(0)
        return super().convert(value, param, ctx)


class _Seconds(click.FloatRange):
    name = "number of seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isfinite(seconds := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a {self.name}.", param, ctx)
        return seconds


def _one_game(game: EditionName | None, edition: EditionName | None) -> EditionName | None:
    if game and edition and game != edition:
        raise click.UsageError(f"the game is given as both {game} and --edition {edition}. Give one of them.")
    return game or edition


_FILE = _File()
_SEED = _Seed()
_SECONDS = _Seconds(min=0, min_open=True)
_GAME = click.Choice(EDITIONS, case_sensitive=False)
_game = click.argument("game", type=_GAME, required=False)
_edition = click.option(
    "--edition", type=_GAME, help=f"The game. [default: that of --rules, or {DEFAULT_EDITION}]"
)
_jobs = click.option(
    "--jobs",
    type=_Number(min=0),
    default=1,
    metavar="N",
    show_default=True,
    help="How many play at once; 0 is one for each core.",
)
_save = click.option("--save", type=_Folder(), metavar="DIR", help="Save each round in this new folder.")
_setting = partial(click.option, cls=_Setting)
_limit = partial(_setting, type=_Number(min=0), metavar="N", show_default=True)
_data = _setting(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where tables are kept. [default: your user data folder]",
)
_database = _setting(
    "--database", metavar="URL", help="Keep tables in PostgreSQL, which many servers can share."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower})
@click.version_option(package_name="flashdown", prog_name="Flashdown")
def main() -> None:
    """Fast card games with slap races and reflex duels, played on phones."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A letter that the terminal lacks is no reason to stop.


@main.command()
@_setting("--host", default="0.0.0.0", metavar="ADDRESS", help="Where to listen. [default: everywhere]")
@_setting(
    "--port",
    type=_Number(0, 65535),
    metavar="N",
    help="The port; 0 takes any. [default: 8000, or the next free one]",
)
@_data
@_database
@_setting("--public-url", metavar="URL", help="The address to put in links and QR codes.")
@_setting("--share", is_flag=True, help="Open a tunnel for friends elsewhere, with cloudflared or ssh.")
@_setting("--invite-only", is_flag=True, help="Let only the owner, and those they invite, make tables.")
@_setting("--rules", type=_FILE, metavar="FILE", help="Options in TOML, which new tables start with.")
@_setting(
    "--bot", multiple=True, metavar="BOT", help="A bot of your own, or a folder of them, for hosts to seat."
)
@_setting("--no-browser", is_flag=True, help="Do not open a browser.")
@_setting("--trust-proxy", is_flag=True, help="Believe X-Forwarded-For and X-Forwarded-Host.")
@_setting(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
    help="How much to log.",
)
@_setting(
    "--metrics-port",
    type=_Number(0, 65535),
    metavar="N",
    help="Serve Prometheus metrics there. [default: off]",
)
@_setting(
    "--metrics-host", default="127.0.0.1", metavar="ADDRESS", show_default=True, help="Where they listen."
)
@_limit("--keep-days", default=30, help="Delete a table unused for this much running time; 0 never does.")
@_limit("--season-days", default=0, help="The same for a kept table, if it is longer; 0 never does.")
@_limit("--max-megabytes", default=10_000, help="Stored, after which no table is made; 0 is no limit.")
@_limit("--max-tables", default=5000, help="Tables in memory at once; 0 is no limit.")
@_limit("--new-tables-per-hour", default=600, help="From one address; 0 is no limit.")
@_limit("--wrong-codes-per-minute", default=120, help="From one address; 0 is no limit.")
@_limit("--replays-per-minute", default=60, help="From one address; 0 is no limit.")
@_limit("--table-files-per-hour", default=60, help="Saved or opened from one address; 0 is no limit.")
@_limit("--sockets-per-address", default=200, help="Open at once; 0 is no limit.")
def serve_command(**settings: Any) -> None:
    """Start the server that everyone plays on."""
    from flashdown.cli.serve import run_server

    run_server(**settings)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--rules", type=_FILE, metavar="FILE", help="Options in TOML, which new games start with.")
@click.option("--server", metavar="URL", help='A Flashdown server for "Play with friends" to lead to.')
@click.option(
    "--relay",
    "relays",
    metavar="URL",
    multiple=True,
    help="A Nostr relay where friends' browsers meet, in place of the public ones. Repeat it for more.",
)
@click.option(
    "--ice",
    metavar="URL",
    multiple=True,
    help="stun:HOST, turn:USER:PASSWORD@HOST or none, in place of the public STUN servers."
    " Repeat it for more. Every visitor can read the password.",
)
def export_command(**choices: Any) -> None:
    """Write a static site in DIR, which plays offline, or with friends, with no server."""
    from flashdown.cli.export import run_export

    run_export(**choices)


@main.command()
@click.argument("file", type=_FILE)
@_data
@_database
def backup_command(**choices: Any) -> None:
    """Copy every table to a new FILE. The server may be running."""
    from flashdown.cli.backup import run_backup

    run_backup(**choices)


@main.command()
@click.argument("file", type=_File(exists=True))
@_data
@_database
def restore_command(**choices: Any) -> None:
    """Add the tables in a backup FILE, never overwriting one."""
    from flashdown.cli.backup import run_restore

    run_restore(**choices)


@main.command()
@_data
@_database
@_setting("--public-url", metavar="URL", help="The server's address. [default: the one it last had]")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON, without the owner's link.")
@click.option("--revoke", is_flag=True, help="First replace the owner's link, and so all the others.")
def tables_command(**choices: Any) -> None:
    """List the kept tables, each with a link that seats its host. The server may be running."""
    from flashdown.cli.tables import run_tables

    run_tables(**choices)


@main.command()
@_game
@click.option("--edition", type=_GAME, help=f"The game. [default: {DEFAULT_EDITION}]")
@click.option("--seed", type=_SEED, metavar="N", help="The same seed tells the same round.")
@click.option(
    "--players",
    default="3",
    metavar="N|LIST",
    show_default=True,
    help="How many bots play, or which, such as mybot.py,hard.",
)
def demo_command(
    game: EditionName | None, edition: EditionName | None, seed: int | None, players: str
) -> None:
    """Watch bots play a round, with no browser."""
    from flashdown.cli.demo import run_demo

    run_demo(_one_game(game, edition) or DEFAULT_EDITION, players, seed)


@main.command()
@_game
@_edition
@click.option(
    "--bots", default="easy,easy", metavar="LIST", show_default=True, help="easy, normal, hard or mybot.py."
)
@click.option("--rules", type=_FILE, metavar="FILE", help="Options in TOML.")
def play_command(game: EditionName | None, edition: EditionName | None, **choices: Any) -> None:
    """Play a match against bots in this terminal."""
    from flashdown.cli.play import run_play

    run_play(_one_game(game, edition), **choices)


@main.command()
@_game
@_edition
@click.option(
    "--players",
    default="hard,random",
    metavar="LIST",
    show_default=True,
    help="Each is random, easy, normal, hard, or your bot's file or folder.",
)
@click.option("--rounds", type=_Number(min=1), metavar="N", help="How many single rounds. [default: 1000]")
@click.option("--matches", type=_Number(min=1), metavar="N", help="Play this many whole matches instead.")
@click.option("--seed", type=_SEED, metavar="N", help="The same seed gives the same result.")
@click.option("--rules", type=_FILE, metavar="FILE", help="Options in TOML.")
@click.option("--reflexes", metavar="LIST", help="Each player's usual time in a race. [default: 400 ms each]")
@_jobs
@click.option(
    "--seconds", type=_SECONDS, metavar="S", help="The longest that a move may take. [default: any]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@_save
@click.option("--plot", "picture", type=_FILE, metavar="FILE", help="Also draw a PNG, SVG or PDF.")
def simulate_command(game: EditionName | None, edition: EditionName | None, **choices: Any) -> None:
    """Play many rounds or matches between bots, and report who won."""
    from flashdown.cli.simulate import run_simulate

    run_simulate(_one_game(game, edition), **choices)


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@_edition
@click.option("--rules", type=_FILE, metavar="FILE", help="Options in TOML.")
@click.option("--seats", type=_Number(2, 10), metavar="N", help="At each table. [default: 2, or 4 in pairs]")
@click.option(
    "--rounds", type=_Number(min=1), default=100, metavar="N", show_default=True, help="For each seating."
)
@click.option("--seed", type=_SEED, metavar="N", help="The same seed gives the same result.")
@_jobs
@click.option(
    "--seconds",
    type=_SECONDS,
    default=1.0,
    metavar="S",
    show_default=True,
    help="The longest that a move may take.",
)
@click.option("--with", "ours", default="", metavar="LIST", help="Adds our bots: random, easy, normal, hard.")
@click.option(
    "--megabytes", type=_Number(min=1), default=1024, metavar="N", show_default=True, help="A bot's memory."
)
@click.option("--check", is_flag=True, help="Only try each entrant, and say what is wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--save", type=_Folder(), metavar="DIR", help="Keep the results here, or go on from them.")
def tournament_command(**choices: Any) -> None:
    """Rank the bots in FOLDER. Each .py file or sub-folder is one."""
    from flashdown.cli.tournament import run_tournament

    run_tournament(**choices)


@main.command()
@click.argument("file", type=click.File("rb"), default="-")
def referee_command(file: BinaryIO) -> None:
    """Play the moves of each position in FILE, or on standard input, and print the result as JSON."""
    from flashdown.cli.referee import run_referee

    raise SystemExit(run_referee(file))


@main.command()
@click.argument("file", type=click.File("rb"))
def replay_command(file: BinaryIO) -> None:
    """Tell the round in FILE move by move, with all hands open."""
    from flashdown.cli.replay import run_replay

    raise SystemExit(run_replay(file))
