"""`flashdown tournament`: checks all that was asked for, and only then plays."""

import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Final

import click
import msgspec
from msgspec.structs import replace
from rich.console import Console

from flashdown.bots.levels import BOTS
from flashdown.cli.bot_rounds import progress_bar, read_bot_rules
from flashdown.lab.tournament.contest import Contest, Progress
from flashdown.lab.tournament.plan import ContestPlan
from flashdown.lab.tournament.result_files import PAGE, write_results
from flashdown.lab.tournament.results import Standings, standings, trial_verdict
from flashdown.lab.tournament.save_folder import (
    CAUSES,
    JOURNAL,
    OtherContestError,
    SaveFolder,
    SaveFolderError,
    cached_folder,
)
from flashdown.lab.tournament.tables import as_text
from flashdown.lab.tournament.wording import not_ranked
from flashdown.processes import usable_cores
from flashdown.rules.formats.phrases import listed, one_line
from flashdown.rules.formats.saved_round import LONGEST_NAME
from flashdown.rules.formats.user_values import tidy, unknown
from flashdown.rules.options import FEWEST_IN_PAIRS, MIN_PLAYERS, Rules, check_players
from flashdown.terminal.replay import ReplayNarrator
from flashdown.user_bots.finding import SKIPPED, BotNotFoundError, BotSource, NotABot, find_bots
from flashdown.user_bots.process import BotLimits

TO_LOAD: Final = 20  # Seconds that a bot has to load, at least.
_MOVES_TO_LOAD: Final = 10  # It has the time of this many moves, if that is longer.
_TO_CHECK: Final = 3  # Seconds for each entrant.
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
    megabytes: int,
    ours: str,
    check: bool,
    as_json: bool,
    save: Path | None,
) -> None:
    game = read_bot_rules(edition, rules)
    seats = _read_seats(game.rules, seats)
    bots, not_bots, skipped = _read_entrants(folder, [each for each in (save, rules) if each])
    plan = ContestPlan(
        rules=game.rules,
        bots={each.name: each for each in bots},
        levels=() if check else _read_levels(ours, bots),
        not_bots=tuple(not_bots),
        seats=seats,
        rounds=rounds,
        seed=secrets.randbits(_SEED_BITS) if seed is None else seed,
        limits=BotLimits(
            to_move=seconds, to_load=max(TO_LOAD, _MOVES_TO_LOAD * seconds), megabytes=megabytes
        ),
        ignored=game.ignored(seats),
        skipped=tuple(skipped),
    )
    _check_enough(plan, folder, check)
    jobs, save = jobs or usable_cores(), None if check else save
    command = (folder.resolve(), plan.rules, seats, rounds, seed, plan.limits, plan.levels, check)
    with ExitStack() as stack:
        path = save or stack.enter_context(cached_folder(command))
        kept = stack.enter_context(closing(_open(path, folder, rules)))
        try:
            if check:
                succeeded = _check(kept.begin(plan), kept, jobs, as_json)
            else:
                contest = _begin_or_resume(plan, kept, any_seed=seed is None, saving=bool(save))
                succeeded = _play(contest, kept, jobs, as_json, saving=bool(save))
        except OSError as error:  # A full disk, or more processes than the system allows.
            raise click.ClickException(one_line(f"the contest cannot go on: {error}")) from error
    if not succeeded:
        raise SystemExit(1)


def _read_entrants(folder: Path, ours: list[Path]) -> tuple[list[BotSource], list[NotABot], list[str]]:
    """The rules' file and contests' folders may be among the entries, and are none."""
    try:
        bots, not_bots, skipped = find_bots(folder)
    except BotNotFoundError as error:
        raise click.BadParameter(str(error), param_hint="FOLDER") from error
    inside = [each.resolve() for each in (*ours, *folder.glob(f"*/{JOURNAL}"))]
    root = folder.resolve()
    tops = {each.relative_to(root).parts[0][:LONGEST_NAME] for each in inside if root in each.parents}
    not_bots = [each for each in not_bots if each.name not in tops]
    return bots, not_bots, [name for name in skipped if name not in tops]


def _read_levels(ours: str, bots: list[BotSource]) -> tuple[str, ...]:
    levels = sorted(set(tidy(ours).replace(",", " ").split()))
    for level in levels:
        if level not in BOTS:
            raise click.BadParameter(unknown("level", level, tuple(BOTS)), param_hint="--with")
        if any(each.name.casefold() == level for each in bots):
            raise click.BadParameter(f"an entrant is called {level} too. Rename it", param_hint="--with")
    return tuple(levels)


def _read_seats(rules: Rules, seats: int | None) -> int:
    seats = seats or (FEWEST_IN_PAIRS if rules.partners else MIN_PLAYERS)
    try:
        check_players(rules, seats)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--seats") from error
    return seats


def _check_enough(plan: ContestPlan, folder: Path, check: bool) -> None:
    names = [*plan.bots, *plan.levels]
    if not plan.bots:
        problem = f"{one_line(str(folder))} has no entrants: no .py file, and no sub-folder with one."
    elif len(names) < plan.sides and not check:
        fewer = ", or give fewer --seats" if plan.sides > MIN_PLAYERS else ""
        problem = (
            f"{plan.seats} seats need {plan.sides} entrants, not {len(names)} ({', '.join(names)}). "
            f"Add some of ours, as in --with hard,normal{fewer}."
        )
    else:
        return
    reasons = [f"  {each.name} cannot play: {each.reason}" for each in plan.not_bots]
    reasons += [f"  {name} is skipped: {SKIPPED}" for name in plan.skipped]
    raise click.UsageError("\n".join([problem, *reasons]))


def _open(path: Path, entries: Path, rules: Path | None) -> SaveFolder:
    try:
        return SaveFolder(path, entries, rules)
    except (OSError, SaveFolderError) as error:
        cause = f"cannot be written: {error.strerror}" if isinstance(error, OSError) else error
        raise click.UsageError(one_line(f"{path} {cause}.")) from error


def _begin_or_resume(plan: ContestPlan, kept: SaveFolder, any_seed: bool, saving: bool) -> Contest:
    """Without --save, a contest that was finished is played anew."""
    try:
        resumed = kept.resume(plan, any_seed) if saving or not kept.finished else None
    except OtherContestError as error:
        if saving:
            raise click.UsageError(
                f"{one_line(str(kept.path))} holds another contest: {error}. "
                "Undo that to go on with it, or --save to a new folder to start again."
            ) from error
        _say(f"The unfinished contest starts again, since {error}.")
        resumed = None
    if resumed is None:
        return kept.begin(plan)
    contest, doubtful = resumed
    if contest.finished:
        _say("This contest was finished before. Here are its results.")
    elif seatings := len(contest.seatings):
        done = seatings - len(contest.unplayed)
        _say(f"Going on with the unfinished contest: {done:,} of {seatings:,} seatings done.")
    else:
        _say("Going on with the unfinished contest, which was still trying the entrants.")
    if doubtful:
        _say(f"Its results are kept, since the files that have changed are no code: {listed(doubtful)}")
    return contest


def _play(contest: Contest, kept: SaveFolder, jobs: int, as_json: bool, saving: bool) -> bool:
    """Returns whether the contest is finished, and ranks a user's bot."""
    advice = "Run the same command again to go on."
    if not contest.finished:
        with _stoppable(contest) as progress:
            try:
                contest.try_entrants(jobs, progress, kept.keep)
                contest.play(jobs, progress, kept.keep, kept.path if saving else None)
            except OtherContestError as error:
                advice = f"{error}. Undo that and run the same command again to go on."
            kept.mark_stopped(contest.finished)
    found = standings(contest)
    try:
        kept.write_faults([*found.ranking, *found.unranked])
        write_results(kept.path, found, ReplayNarrator)
    finally:  # Neither a full disk nor a closed pipe may lose both.
        _show(found, as_json)
    if not as_json:
        click.echo(f"\nThe results as a page: {one_line(str(kept.path / PAGE))}")
        _name_causes(kept)
    if not found.finished:
        _say(f"The contest is unfinished. {advice}")
        return False
    if not any(each.name in contest.plan.bots for each in found.ranking):
        _say("No entrant could be ranked. One that works can meet ours, as in --with hard,normal.")
        return False
    return True


def _check(contest: Contest, kept: SaveFolder, jobs: int, as_json: bool) -> bool:
    """Returns whether every entrant played with no fault."""
    with _stoppable(contest) as progress:
        contest.try_entrants(jobs, progress, lambda trial: None, _TO_CHECK)
    found, trials = standings(contest), contest.trials
    verdicts = [trial_verdict(trials[each.name]) if each.name in trials else each for each in found.unranked]
    verdicts.sort(key=lambda each: (each.broken, bool(each.faults) and not each.broken))
    kept.write_faults(verdicts)
    sound = sum(each.works and not each.forfeits for each in trials.values())
    finished = len(trials) == len(contest.plan.bots)
    found = replace(found, unranked=verdicts, finished=finished, rounds_planned=0)
    if as_json:
        _show(found, as_json)
    else:
        for each in not_ranked(found):
            click.echo(f"{click.style(each.name, bold=True)} {each.reason}")
            for fault in each.faults:
                if fault.cause != fault.summary or fault is not each.faults[0]:
                    click.echo(indent(fault.cause, "    "))
        click.echo(f"\n{sound} of {len(verdicts)} played with no fault.")
        _name_causes(kept)
    return sound == len(verdicts)


@contextmanager
def _stoppable(contest: Contest) -> Iterator[Progress]:
    """Shows progress, and has Ctrl-C and SIGTERM stop the contest between two writes."""

    def stop(*_: object) -> None:
        contest.stop.requested = True

    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, stop))
        bar = stack.enter_context(progress_bar())

        def begin(stage: str, steps: int, done: int) -> Callable[[int], object]:
            return partial(bar.advance, bar.add_task(stage, total=steps, completed=done))

        yield begin


def _show(found: Standings, as_json: bool) -> None:
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    console = Console(highlight=False)
    for part in as_text(found, console.width):
        console.print(part)


def _name_causes(kept: SaveFolder) -> None:
    if (causes := kept.path / CAUSES).exists():
        click.echo(f"The full causes, with their rounds beside them: {one_line(str(causes))}")


def _say(text: str) -> None:
    click.echo(text, err=True)
