"""Plays many single rounds between bots, and adds up what happened."""

from collections.abc import Callable
from contextlib import closing

from flashdown.bots.levels import BOTS
from flashdown.lab.batch import BATCH, Fault, Simulation, Totals, play_batch
from flashdown.lab.batch_workers import InterruptedBot, play_in_workers

__all__ = ["Fault", "InterruptedBot", "Simulation", "Totals", "simulate"]


def simulate(
    simulation: Simulation,
    jobs: int,
    on_progress: Callable[[int], object],
    on_saved: Callable[[int, str], object] = lambda number, text: None,
) -> Totals:
    """Stops at the first fault. `on_saved` is given the rounds in order, if the simulation has them saved.

    Raises ProgramError if a bot cannot be loaded, InterruptedBot for Ctrl-C while one runs, and
    ChildProcessError if a worker ends while none does.
    """
    firsts, total = range(0, simulation.rounds, BATCH), Totals()
    jobs = len(firsts[:jobs])
    # Only from another process can a bot be stopped whatever it does, or be seen to exit.
    here = jobs == 1 and simulation.seconds is None and all(name in BOTS for name in simulation.players)
    batches = (
        (play_batch(simulation, first) for first in firsts)
        if here
        else play_in_workers(simulation, firsts, jobs)
    )
    with closing(batches):
        for first, totals in zip(firsts, batches, strict=True):
            total.add(totals)
            for number, text in enumerate(totals.saved, first):
                on_saved(number, text)
            on_progress(totals.lengths.total())
            if total.fault:
                break
    return total
