"""Plays many single rounds between bots, and adds up what happened."""

from collections.abc import Callable
from contextlib import closing

from flashdown.bots.levels import BOTS
from flashdown.lab.batch import BATCH, Fault, Plan, Tally, play_batch
from flashdown.lab.batch_workers import InterruptedBot, play_in_workers

__all__ = ["Fault", "InterruptedBot", "Plan", "Tally", "simulate"]


def simulate(
    plan: Plan,
    jobs: int,
    on_progress: Callable[[int], object],
    on_saved: Callable[[int, str], object] = lambda number, text: None,
) -> Tally:
    """Stops at the first fault. `on_saved` is given the rounds in order, if the plan has them saved.

    Raises ProgramError if a bot cannot be loaded, InterruptedBot for Ctrl-C while one runs, and
    ChildProcessError if a worker ends while none does.
    """
    firsts, total = range(0, plan.rounds, BATCH), Tally()
    jobs = len(firsts[:jobs])
    # Only from another process can a bot be stopped whatever it does, or be seen to exit.
    here = jobs == 1 and plan.seconds is None and all(name in BOTS for name in plan.players)
    batches = (play_batch(plan, first) for first in firsts) if here else play_in_workers(plan, firsts, jobs)
    with closing(batches):
        for first, tally in zip(firsts, batches, strict=True):
            total.add(tally)
            for number, text in enumerate(tally.saved, first):
                on_saved(number, text)
            on_progress(tally.lengths.total())
            if total.fault:
                break
    return total
