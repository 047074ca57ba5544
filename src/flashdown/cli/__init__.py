"""The `flashdown` command. Each subcommand imports its work only when it runs, so `--help` is instant."""

import io
import sys
from pathlib import Path
from typing import BinaryIO, Literal

import click


@click.group(context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower})
@click.version_option(package_name="flashdown", prog_name="Flashdown")
def main() -> None:
    """Two fast card games with slap races and reflex duels, played on phones."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A letter that the terminal lacks is no reason to stop.


@main.command()
@click.option("--host", default="0.0.0.0", metavar="ADDRESS", help="Where to listen. [default: everywhere]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port; 0 takes any. [default: 8000, or the next free one]",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where tables are kept. [default: your user data folder]",
)
@click.option("--public-url", metavar="URL", help="The address to put in links and QR codes.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve_command(
    host: str, port: int | None, data: Path | None, public_url: str | None, no_browser: bool
) -> None:
    """Start the server that everyone plays on."""
    from flashdown.cli.serve import run_server

    run_server(host, port, data, public_url, open_browser=not no_browser)


@main.command()
@click.argument("game", type=click.Choice(["flash", "showdown"], case_sensitive=False), default="flash")
@click.option("--seed", type=int, metavar="N", help="The same seed tells the same round.")
@click.option(
    "--players",
    type=click.IntRange(2, 10),
    default=3,
    metavar="N",
    show_default=True,
    help="How many bots play.",
)
def demo_command(game: Literal["flash", "showdown"], seed: int | None, players: int) -> None:
    """Watch bots play a round, with no browser."""
    import secrets

    from flashdown.terminal.demo import show_round

    show_round(game, players, secrets.randbelow(10_000) if seed is None else seed)


@main.command()
@click.argument("file", type=click.File("rb"), default="-")
def referee_command(file: BinaryIO) -> None:
    """Play the moves of each position in FILE, or on standard input, and print the result as JSON."""
    from flashdown.cli.referee import run_referee

    raise SystemExit(run_referee(file))
