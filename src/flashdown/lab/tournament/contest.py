"""Runs a whole contest: it tries each entrant once, and then plays every seating."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from typing import Final, TypeVar

from flashdown.lab.tournament.archive import Archive
from flashdown.lab.tournament.bot_process import BotProcess, ForfeitError
from flashdown.lab.tournament.launcher import Launcher
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.referee import Referee
from flashdown.lab.tournament.schedule import schedule
from flashdown.lab.tournament.tally import Forfeit, Tally

_Result = TypeVar("_Result")
_BETWEEN_LOOKS: Final = 0.2  # Seconds. On Windows, Ctrl-C cannot break into a wait.

# It is told a stage's name and its number of steps, and returns what to call after each, from any thread.
Progress = Callable[[str, int], Callable[[], object]]


def play_contest(plan: Plan, jobs: int, archive: Archive | None, progress: Progress) -> Tally:
    """Threads will do for the tables, since the bots think in other processes."""
    total = Tally()
    with closing(Launcher()) as launcher:
        pool = ThreadPoolExecutor(jobs)
        try:
            # One that hangs as it loads would otherwise be waited for at every seating.
            try_loading = partial(_try_loading, plan, launcher, progress("Loading", len(plan.entrants)))
            loads = _in_order(pool.submit(try_loading, entrant) for entrant in range(len(plan.entrants)))
            total.forfeits += filter(None, loads)
            absent = {forfeit.entrant for forfeit in total.forfeits}
            seatings = schedule(len(plan.entrants), plan.sides)
            on_round = progress("Playing", len(seatings) * plan.rounds)
            referees = (Referee(plan, *each, launcher, archive) for each in enumerate(seatings))
            for tally in _in_order(pool.submit(referee.play, absent, on_round) for referee in referees):
                total.add(tally)
        finally:
            launcher.stopping.set()
            pool.shutdown(cancel_futures=True)
    if archive:
        archive.save_forfeits(total.forfeits)
    return total


def _try_loading(
    plan: Plan, launcher: Launcher, on_done: Callable[[], object], entrant: int
) -> Forfeit | None:
    bot = BotProcess(launcher, plan.entrants[entrant], 0, plan.limits)
    try:
        bot.wait_until_loaded()
    except ForfeitError as error:
        return Forfeit(entrant, str(error))
    finally:
        bot.end()
        on_done()
    return None


def _in_order(futures: Iterable[Future[_Result]]) -> Iterator[_Result]:
    for future in list(futures):
        while not future.done():
            wait([future], _BETWEEN_LOOKS)
        yield future.result()
