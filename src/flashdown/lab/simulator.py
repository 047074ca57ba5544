"""Plays many single rounds between bots, here or in workers, and tells which bot it was if one hangs."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from threading import Thread, main_thread
from typing import Final

from msgspec.structs import replace

from flashdown.bots.levels import BOTS
from flashdown.lab.batch import (
    BATCH,
    Fault,
    Logbook,
    Simulation,
    Task,
    Totals,
    logged_match,
    play_batch,
    too_slow,
)
from flashdown.programs import ProgramError, in_full, own_stack, serve_parent

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

# In seconds.
TO_START: Final = 30.0  # Under a time limit, what a bot has at least to be loaded, and again to be made.
_TO_LOCATE: Final = 2.0
_TO_FINISH: Final = 5.0
_BETWEEN_LOOKS: Final = 0.05

_PR_SET_PDEATHSIG: Final = 1
_DOING: Final = {Task.LOADING: "being loaded", Task.MAKING: "being made", Task.CHOOSING: "choosing a move"}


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


class InterruptedBot(KeyboardInterrupt):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def play_in_workers(simulation: Simulation, firsts: range, jobs: int) -> Generator[Totals, None, None]:
    """Yields the batches in order, so that any number of jobs reports the same fault."""
    workers: list[_Worker] = []
    waiting, done = iter(firsts), dict[int, Totals]()
    try:
        for _ in range(jobs):
            workers.append(_Worker(simulation, alone=jobs == 1))
            workers[-1].give(next(waiting))
        for first in firsts:
            while first not in done:
                busy = [worker for worker in workers if worker.first is not None]
                wait([worker.pipe for worker in busy], _BETWEEN_LOOKS)
                for worker in busy:
                    if worker.first is not None and (totals := worker.result()):
                        done[worker.first] = totals
                        if totals.fault:
                            waiting = iter(())
                        worker.give(next(waiting, None))
            yield done.pop(first)
        for worker in workers:
            worker.process.join(_TO_FINISH)  # A bot may have files to close.
    except KeyboardInterrupt:
        busy = [worker for worker in workers if worker.first is not None and worker.log.began]
        if busy and (fault := max(busy, key=lambda worker: worker.log.waited()).interrupt()):
            raise InterruptedBot(fault) from None
        raise
    finally:
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.process.join()


class _Worker:
    def __init__(self, simulation: Simulation, alone: bool) -> None:
        context = get_context("spawn")
        self._plan, self.log = simulation, context.RawValue(Logbook)
        self.first: int | None = None  # Of the batch that it is playing.
        (self.pipe, theirs), (self._locator, located) = context.Pipe(), context.Pipe()
        self.process = context.Process(target=_work, args=(simulation, self.log, theirs, located, alone))
        self.process.start()
        theirs.close()
        located.close()

    def give(self, first: int | None) -> None:
        """None tells the worker to exit."""
        self.first = first
        with suppress(OSError):  # `result` will tell that it has died.
            self.pipe.send(first)

    def result(self) -> Totals | None:
        """None while it is playing."""
        alive = self.process.is_alive()
        try:
            if self.pipe.poll():
                answer: Totals | ProgramError = self.pipe.recv()
                if isinstance(answer, ProgramError):
                    raise answer
                return answer
        except (EOFError, OSError):
            alive = False
        fault = self._overdue() if alive else self._death()
        return Totals(fault=fault) if fault else None

    def interrupt(self) -> Fault | None:
        """Stops the worker, and says where its bot was. None if no bot was running."""
        began, waited = self.log.began, self.log.waited()
        where = self._stop()
        if not began or self.log.began != began:
            return None
        return self._fault(f"was interrupted after {waited:.1f} s of {_DOING[self.log.task]}{where}")

    def _overdue(self) -> Fault | None:
        if (seconds := self._plan.seconds) is None:
            return None
        began, task = self.log.began, self.log.task
        limit = seconds if task == Task.CHOOSING else max(seconds, TO_START)
        if self.log.waited() <= limit or self.log.began != began:
            return None
        player, where = self.log.player, self._stop()
        self.log.task, self.log.player = task, player
        return self._fault(too_slow(limit) + ("" if task == Task.CHOOSING else f" {_DOING[task]}") + where)

    def _death(self) -> Fault:
        self.process.join(_TO_FINISH)
        status = self.process.exitcode or 0
        how = f"signal {-status}" if status < 0 else f"status {status}"
        if not self.log.began:
            raise ChildProcessError(f"a worker process ended with {how}, while no bot was being asked")
        return self._fault(f"ended its process with {how} while {_DOING[self.log.task]}")

    def _stop(self) -> str:
        """Returns where the bot was. A call into C that keeps Python's lock leaves that unknown."""
        stack = ""
        with suppress(EOFError, OSError):
            self._locator.send(None)
            stack = self._locator.recv() if self._locator.poll(_TO_LOCATE) else ""
        self.process.kill()
        self.process.join()
        return stack and f", here:\n{stack}"

    def _fault(self, cause: str) -> Fault:
        record = logged_match(self._plan, self.log).save() if self.log.task == Task.CHOOSING else None
        return Fault(self.log.player, self.log.round, cause, record)


def _work(simulation: Simulation, log: Logbook, pipe: Connection, located: Connection, alone: bool) -> None:
    serve_parent()
    if sys.platform == "linux":  # Its thread cannot run while a call into C keeps Python's lock.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    Thread(target=_locate, args=(located,), daemon=True).start()
    simulation = replace(
        simulation, players=tuple([each if each in BOTS else in_full(each) for each in simulation.players])
    )
    sys.set_int_max_str_digits(0)  # Any integer is a seed.
    with suppress(OSError):
        sys.stdout = sys.stderr
        os.dup2(2, 1)  # What a bot prints must not spoil the JSON.
        if alone:
            sys.stdin = os.fdopen(0, closefd=False)  # For `breakpoint()`.
    with suppress(EOFError, ConnectionError):
        while (first := pipe.recv()) is not None:
            answer: Totals | ProgramError
            try:
                answer = play_batch(simulation, first, log)
            except ProgramError as error:
                answer = error
            log.end()
            pipe.send(answer)


def _locate(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
        pipe.send(own_stack(sys._current_frames()[main_thread().ident or 0]))
