"""`flashdown simulate`: checks all that was asked for, and only then plays."""

import secrets
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import click
import msgspec
import platformdirs
from rich.console import Console

from flashdown.cli.bot_rounds import NO_RACES, progress_bar, read_bot_rules
from flashdown.lab.batch import Fault, Simulation
from flashdown.lab.report import Setup, as_text, plot, report
from flashdown.lab.simulator import simulate
from flashdown.processes import usable_cores
from flashdown.rules.formats.phrases import one_line
from flashdown.rules.formats.user_values import tidy
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Rules, check_players
from flashdown.rules.play.reflexes import Reflexes
from flashdown.user_bots.finding import (
    BotNotFoundError,
    BotSource,
    distinct_names,
    read_players,
    split_players,
)

_ROUNDS: Final = 1000
_PICTURES: Final = (".png", ".svg", ".pdf")


def run_simulate(
    edition: str | None,
    players: str,
    rounds: int | None,
    matches: int | None,
    seed: int | None,
    rules: Path | None,
    reflexes: str | None,
    jobs: int,
    seconds: float | None,
    as_json: bool,
    save: Path | None,
    picture: Path | None,
) -> None:
    if rounds and matches:
        raise click.UsageError(
            "give --rounds or --matches, not both. A match has as many rounds as it needs."
        )
    game = read_bot_rules(edition, rules, whole_matches=bool(matches))
    bots, typed = _read_players(players)
    _check_pairs(game.rules, len(bots))
    times, ignored = _read_reflexes(reflexes, len(bots)), game.ignored(len(bots))
    if reflexes and game.races != "reflex":
        times = (Reflexes(),) * len(bots)
        ignored["--reflexes"] = "races are settled by lot" if game.races else NO_RACES
    setup = Setup(typed, _names(bots), game.races, ignored)
    plan = Simulation(
        rules=game.rules,
        players=bots,
        reflexes=times,
        count=matches or rounds or _ROUNDS,
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        whole_matches=game.whole_matches,
        seconds=seconds,
        saved_as=setup.names if save else (),
    )
    if picture:
        _check_picture(picture)
    if save:
        _make_empty_folder(save)

    with progress_bar() as progress:
        task, began = progress.add_task("Playing", total=plan.count), time.perf_counter()
        write = partial(_write_round, save or Path(), plan)
        try:
            totals = simulate(plan, jobs or usable_cores(), partial(progress.advance, task), write)
        except Fault as fault:
            raise _explained(fault, plan, typed[fault.player], save) from None
        except OSError as error:  # A worker has died, or the system allows no more processes.
            raise click.ClickException(f"the simulation cannot go on: {error}") from error
        taken = time.perf_counter() - began
    found = report(plan, setup, totals, taken)
    if as_json:
        click.echo(msgspec.json.encode(found))
    else:
        Console(highlight=False).print(*as_text(found), sep="\n")
    if picture:
        try:
            plot(found, totals, picture)
        except OSError as error:
            raise click.ClickException(f"{picture} cannot be written: {error.strerror}") from error


def _read_players(typed: str) -> tuple[tuple[str | BotSource, ...], tuple[str, ...]]:
    """The players, and how each was typed."""
    words = split_players(typed)
    if not MIN_PLAYERS <= len(words) <= MAX_PLAYERS:
        cause = f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS}, such as hard,random"
        raise click.BadParameter(cause, param_hint="--players")
    try:
        bots = tuple(read_players(typed))
    except BotNotFoundError as error:
        raise click.BadParameter(str(error), param_hint="--players") from error
    return bots, tuple(bot if isinstance(bot, str) else word for bot, word in zip(bots, words, strict=True))


def _names(bots: tuple[str | BotSource, ...]) -> tuple[str, ...]:
    """A bot that plays more than once gets its place in the list."""
    names = distinct_names(bots)
    return tuple(f"{name} {place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1))


def _check_pairs(rules: Rules, players: int) -> None:
    try:
        check_players(rules, players)
    except ValueError as error:
        advice = "List each pair together, such as hard,hard,easy,easy, or turn partners off in --rules"
        raise click.BadParameter(f"{error}. {advice}", param_hint="--players") from error


def _read_reflexes(typed: str | None, players: int) -> tuple[Reflexes, ...]:
    if typed is None:
        return (Reflexes(),) * players
    times = [tidy(each).removesuffix("ms").strip() for each in typed.split(",")]
    try:
        if len(times) != players or not all(each.isdecimal() for each in times):
            raise ValueError(f"give each of the {players} players a time in milliseconds, such as 300")
        return tuple(Reflexes(int(each)) for each in times)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--reflexes") from error


def _check_picture(file: Path) -> None:
    if file.suffix.lower() not in _PICTURES:
        raise click.BadParameter(f"its name must end in {' or '.join(_PICTURES)}", param_hint="--plot")
    if not file.parent.is_dir():
        raise click.BadParameter(f"there is no folder {file.parent}", param_hint="--plot")
    if not find_spec("matplotlib"):
        raise click.ClickException(
            f"--plot needs Matplotlib. Run: {sys.executable} -m pip install matplotlib"
        )


def _make_empty_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(not each.name.startswith(".") for each in folder.iterdir()):
            raise ValueError("is not empty. Name a new folder, so that nothing is overwritten")
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        cause = f"cannot be written: {error.strerror}" if isinstance(error, OSError) else error
        raise click.BadParameter(one_line(f"{folder} {cause}"), param_hint="--save") from error


def _write_round(folder: Path, plan: Simulation, match: int, round_: int, text: str) -> None:
    number = f"{match + 1:0{len(str(plan.count))}}"
    path = folder / (
        f"match-{number}-round-{round_ + 1:02}.json" if plan.whole_matches else f"round-{number}.json"
    )
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}") from error


def _explained(fault: Fault, plan: Simulation, bot: str, save: Path | None) -> click.ClickException:
    if fault.match is None or fault.record is None:
        return click.ClickException(f"{bot} {fault.cause}")
    where = f"{fault.round + 1} of match {fault.match + 1}" if plan.whole_matches else fault.match + 1
    message = f"In round {where} with --seed {plan.seed}, {bot} {fault.cause}\n\nThe round up to there"
    # Each fault replaces the one before, so they never pile up.
    file = (save or platformdirs.user_cache_path("flashdown", appauthor=False)) / "last-fault.json"
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(fault.record, encoding="utf-8")
        return click.ClickException(
            f"{message} is in {file}\n"
            "`flashdown replay` tells it, and this shows your bot the same view:\n\n"
            f"    match = flashdown.Match.load(open({str(file)!r}, 'rb').read())\n"
            "    match.apply(bot.choose(match.view(match.asking)))\n\n"
            "If the fault depends on what the bot remembered, run again with the same --seed."
        )
    return click.ClickException(f"{message}, for flashdown.Match.load:\n{fault.record}")
