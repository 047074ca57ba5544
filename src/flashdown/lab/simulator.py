"""Plays a simulation, in this process or in several, with the same result."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from itertools import cycle
from multiprocessing import get_context
from typing import Final, cast

from flashdown.lab.batch import Batch, Simulation, Totals, play_batches
from flashdown.processes import Connection, end_with_parent

_TO_FINISH: Final = 5.0  # Seconds for a worker to say where its bot was, or to let its bots end.


def simulate(
    simulation: Simulation,
    jobs: int,
    on_progress: Callable[[int], object],
    on_saved: Callable[[int, int, str], object] = lambda match, round_, text: None,
) -> Totals:
    """Raises the first Fault. `on_saved` is given the rounds in order, if the simulation has them saved."""
    firsts, totals = simulation.batches, Totals()
    jobs = len(firsts[:jobs])
    batches = (
        play_batches(simulation, firsts, keyboard=True) if jobs == 1 else _play_in_workers(simulation, jobs)
    )
    with closing(batches):
        for first, batch in zip(firsts, batches, strict=True):
            for saved in batch.saved:
                on_saved(*saved)
            if batch.fault:
                raise batch.fault
            totals.add(batch.totals)
            on_progress(min(firsts.step, simulation.count - first))
    return totals


def _play_in_workers(simulation: Simulation, jobs: int) -> Generator[Batch, None, None]:
    """The workers take the batches in turn. The library's pools cannot stop one whose bot is stuck."""
    context, workers, pipes = get_context("spawn"), [], []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            with theirs:
                worker = context.Process(
                    target=_work, args=(simulation, simulation.batches[job::jobs], theirs)
                )
                worker.start()
            workers.append(worker)
            pipes.append(ours)
        for _, pipe in zip(simulation.batches, cycle(pipes)):
            yield _receive(pipe)
        for worker in workers:
            worker.join(_TO_FINISH)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


def _receive(pipe: Connection) -> Batch:
    try:
        pipe.poll(None)
    except KeyboardInterrupt:  # The worker gets Ctrl-C too, and says where its bot was.
        with suppress(EOFError, OSError):
            if pipe.poll(_TO_FINISH) and (batch := cast(Batch, pipe.recv())).fault:
                return batch
        raise
    try:
        return cast(Batch, pipe.recv())
    except (EOFError, OSError):
        raise ChildProcessError("a worker process has ended unexpectedly") from None


def _work(simulation: Simulation, firsts: range, pipe: Connection) -> None:
    end_with_parent()
    sys.set_int_max_str_digits(0)  # Any integer is a seed.
    with suppress(KeyboardInterrupt, BrokenPipeError), closing(play_batches(simulation, firsts)) as batches:
        for batch in batches:
            pipe.send(batch)
