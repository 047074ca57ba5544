"""`flashdown tournament`: checks all that was asked for, and only then plays."""

import os
import secrets
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

import click
import msgspec
from rich.console import Console

from flashdown.bots.levels import BOTS
from flashdown.cli.bot_rounds import make_empty_folder, progress_bar, rules_of_one_round
from flashdown.lab.tournament.archive import CAUSES, Archive
from flashdown.lab.tournament.bot_process import BotLimits
from flashdown.lab.tournament.contest import play_contest
from flashdown.lab.tournament.entrants import Entrant, find_entrants
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.standings import standings
from flashdown.lab.tournament.tables import as_text
from flashdown.lab.tournament.tally import Tally
from flashdown.rules.formats.user_values import tidy, unknown
from flashdown.rules.options import (
    FEWEST_IN_PAIRS,
    MIN_PLAYERS,
    Rules,
    check_players,
)
from flashdown.terminal.words import one_line

TO_LOAD: Final = 20  # Seconds that a bot has to load, at least.
_MOVES_TO_LOAD: Final = 10  # It has the time of this many moves, if that is longer.
_SEED_BITS: Final = 53  # Too many for a bot to try against its hand, and all that any reader of JSON keeps.


def run_tournament(
    folder: Path,
    edition: str | None,
    rules: Path | None,
    seats: int | None,
    rounds: int,
    seed: int | None,
    jobs: int,
    seconds: float,
    ours: str,
    as_json: bool,
    save: Path | None,
) -> None:
    game = rules_of_one_round(edition, rules)
    plan = Plan(
        rules=game,
        entrants=_read_entrants(folder, ours),
        seats=_read_seats(game, seats),
        rounds=rounds,
        seed=secrets.randbits(_SEED_BITS) if seed is None else seed,
        limits=BotLimits(to_move=seconds, to_load=max(TO_LOAD, _MOVES_TO_LOAD * seconds)),
    )
    _check_enough(plan)
    if save:
        make_empty_folder(save)
    tally = _play(plan, jobs or os.cpu_count() or 1, Archive(save, plan) if save else None)
    found = standings(plan, tally)
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    console = Console(highlight=False)
    for part in as_text(found, console.width):
        console.print(part)
    if tally.forfeits and (saved_in := save or _keep_first_forfeits(plan, tally)):
        click.echo(f"\nThe full causes, with their rounds beside them: {one_line(str(saved_in / CAUSES))}")


def _read_entrants(folder: Path, ours: str) -> tuple[Entrant, ...]:
    levels = dict.fromkeys(tidy(ours).replace(",", " ").split())
    for level in levels:
        if level not in BOTS:
            raise click.BadParameter(unknown("level", level, tuple(BOTS)), param_hint="--with")
    try:
        entrants, passed_over = find_entrants(folder, levels)
    except (OSError, ValueError) as error:
        raise click.BadParameter(one_line(str(error)), param_hint="FOLDER") from error
    for name in passed_over:
        click.echo(f"The sub-folder {name} has no bot.py, so it is no entrant.", err=True)
    return tuple(entrants)


def _read_seats(rules: Rules, seats: int | None) -> int:
    seats = seats or (FEWEST_IN_PAIRS if rules.partners else MIN_PLAYERS)
    try:
        check_players(rules, seats)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--seats") from error
    return seats


def _check_enough(plan: Plan) -> None:
    if len(plan.entrants) < plan.sides:
        names = ", ".join(each.name for each in plan.entrants)
        fewer = ", or give fewer --seats" if plan.sides > MIN_PLAYERS else ""
        raise click.UsageError(
            f"{plan.seats} seats need {plan.sides} entrants, not {len(plan.entrants)} ({names}). "
            f"Add some of ours, as in --with hard,normal{fewer}."
        )


def _play(plan: Plan, jobs: int, archive: Archive | None) -> Tally:
    with progress_bar() as progress:

        def begin(stage: str, steps: int) -> Callable[[], object]:
            return partial(progress.advance, progress.add_task(stage, total=steps))

        try:
            return play_contest(plan, jobs, archive, begin)
        except OSError as error:  # A full disk, or more processes than the system allows.
            raise click.ClickException(one_line(f"the contest cannot go on: {error}")) from error


def _keep_first_forfeits(plan: Plan, tally: Tally) -> Path | None:
    firsts = map(tally.first_forfeit, range(len(plan.entrants)))
    try:
        folder = Path(tempfile.mkdtemp(prefix="flashdown-forfeits-"))
        Archive(folder, plan).save_forfeits([each for each in firsts if each])
    except OSError:
        return None
    return folder
