"""`flashdown simulate`: checks all that was asked for, and only then plays."""

import os
import secrets
import sys
import tempfile
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import click
import msgspec
from rich.console import Console

from flashdown.bots.levels import BOTS
from flashdown.cli.bot_rounds import make_empty_folder, progress_bar, rules_of_one_round
from flashdown.lab.batch import Fault, Simulation
from flashdown.lab.report import as_text, labels, plot, report
from flashdown.lab.simulator import InterruptedBot, simulate
from flashdown.programs import ProgramError, read_spec
from flashdown.rules.formats.user_values import tidy, unknown
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Rules, check_players
from flashdown.rules.play.reflexes import Reflexes

_PICTURES: Final = (".png", ".svg", ".pdf")


def run_simulate(
    edition: str | None,
    players: str,
    rounds: int,
    seed: int | None,
    rules: Path | None,
    reflexes: str | None,
    jobs: int,
    seconds: float | None,
    as_json: bool,
    save: Path | None,
    picture: Path | None,
) -> None:
    game = rules_of_one_round(edition, rules)
    names = _read_players(players)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    times, saved_as = _read_reflexes(reflexes, len(names)), tuple(labels(names)) if save else ()
    plan = Simulation(game, names, times, rounds, seed, seconds, saved_as)
    _check_pairs(plan.rules, len(names))
    if picture:
        _check_picture(picture)
    if save:
        make_empty_folder(save)
    write = partial(_write_round, save or Path(), len(str(rounds)))

    with progress_bar() as progress:
        task, began = progress.add_task("Playing", total=rounds), time.perf_counter()
        try:
            tally = simulate(
                plan, jobs or os.cpu_count() or 1, lambda done: progress.advance(task, done), write
            )
        except ProgramError as error:
            raise click.BadParameter(str(error), param_hint="--players") from error
        except InterruptedBot as stop:
            raise click.ClickException(_explain(stop.fault, plan)) from None
        except ChildProcessError as error:
            raise click.ClickException(str(error)) from error
        taken = time.perf_counter() - began
    if tally.fault:
        raise click.ClickException(_explain(tally.fault, plan))
    found = report(plan, tally, taken)
    if as_json:
        click.echo(msgspec.json.encode(found))
    else:
        Console(highlight=False).print(*as_text(found), sep="\n")
    if picture:
        try:
            plot(found, tally.lengths, picture)
        except OSError as error:
            raise click.ClickException(f"{picture} cannot be written: {error.strerror}") from error


def _read_players(typed: str) -> tuple[str, ...]:
    names = tuple(
        each.strip() if ":" in each or "." in each else tidy(each)
        for each in typed.split(",")
        if each.strip()
    )
    try:
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise ProgramError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS}, such as hard,random")
        for name in names:
            if ":" in name or "." in name:
                read_spec(name)  # Only a worker loads it, since that may loop or exit.
            elif name not in BOTS:
                raise ProgramError(
                    f"{unknown('player', name, tuple(BOTS))} (or name your own: mybot.py:Class)"
                )
    except ProgramError as error:
        raise click.BadParameter(str(error), param_hint="--players") from error
    return names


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


def _write_round(folder: Path, digits: int, number: int, text: str) -> None:
    path = folder / f"round-{number + 1:0{digits}}.json"
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}") from error


def _explain(fault: Fault, plan: Simulation) -> str:
    message = (
        f"In round {fault.round + 1} with --seed {plan.seed}, {plan.players[fault.player]} {fault.cause}"
    )
    if fault.record is None:
        return message
    for folder in (Path.cwd(), None):
        try:
            handle, name = tempfile.mkstemp(".json", "flashdown-fault-", folder)
        except OSError:
            continue
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(fault.record)
        return (
            f"{message}\n\nThe round up to there is in {name}\n"
            "`flashdown replay` tells it, and this shows your bot the same view:\n\n"
            f"    match = flashdown.Match.load(open({name!r}, 'rb').read())\n"
            "    match.apply(bot.choose(match.view(match.asking)))\n\n"
            "If the fault depends on what the bot remembered, run again with the same --seed."
        )
    return f"{message}\n\nThe round up to there, for flashdown.Match.load:\n{fault.record}"
