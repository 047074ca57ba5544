"""Runs a whole contest: it tries each entrant, and then plays every seating of those that work."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

from flashdown.lab.tournament.plan import ContestPlan, Seating
from flashdown.lab.tournament.referee import (
    SeatingResult,
    Stop,
    StoppedError,
    Trial,
    play_seating,
    play_trial,
)

_Result = TypeVar("_Result")
_POLL_EVERY: Final = 0.1  # Seconds between looks at whether to stop.

# It is told a stage's name, its steps and how many are done, and returns what adds steps, from any thread.
Progress = Callable[[str, int, int], Callable[[int], object]]


class Contest:
    """What has been played so far. No result depends on another, so they may come in any order."""

    def __init__(self, plan: ContestPlan, done: Iterable[Trial | SeatingResult] = ()) -> None:
        self.plan, self.stop = plan, Stop()
        self.trials: dict[str, Trial] = {}
        self._results: dict[tuple[int, Seating], SeatingResult] = {}
        for each in done:
            self._add(each)

    @property
    def seatings(self) -> list[Seating]:
        """They are drawn up without the broken entrants, which therefore change nobody's result."""
        if len(self.trials) < len(self.plan.bots):
            return []
        working = [name for name in self.plan.bots if self.trials[name].works]
        return self.plan.seatings([*working, *self.plan.levels])

    @property
    def results(self) -> list[SeatingResult]:
        return [self._results[key] for key in enumerate(self.seatings) if key in self._results]

    @property
    def unplayed(self) -> list[tuple[int, Seating]]:
        """A bot may learn from round to round, so a seating that was cut short starts again."""
        whole = {key for key, result in self._results.items() if len(result.outcomes) == self.plan.rounds}
        return [key for key in enumerate(self.seatings) if key not in whole]

    @property
    def finished(self) -> bool:
        return len(self.trials) == len(self.plan.bots) and not self.unplayed

    def try_entrants(
        self, jobs: int, progress: Progress, keep: Callable[[Trial], object], seconds: float = 0
    ) -> None:
        advance = progress("Trying the entrants", len(self.plan.bots), len(self.trials))

        def on_result(trial: Trial) -> None:
            keep(trial)
            self._add(trial)
            advance(1)

        untried = [name for name in self.plan.bots if name not in self.trials]
        self._run(
            [partial(play_trial, self.plan, name, self.stop, seconds) for name in untried], jobs, on_result
        )

    def play(
        self, jobs: int, progress: Progress, keep: Callable[[SeatingResult], object], save_in: Path | None
    ) -> None:
        plan, unplayed, seatings = self.plan, self.unplayed, len(self.seatings)
        advance = progress("Playing", seatings * plan.rounds, (seatings - len(unplayed)) * plan.rounds)

        def on_result(result: SeatingResult) -> None:
            if len(result.outcomes) == plan.rounds:
                keep(result)
            self._add(result)

        tasks = [partial(play_seating, plan, *each, self.stop, save_in, advance) for each in unplayed]
        self._run(tasks, jobs, on_result)

    def _add(self, done: Trial | SeatingResult) -> None:
        if isinstance(done, Trial):
            self.trials[done.entrant] = done
        else:
            self._results[done.number, done.seating] = done

    def _run(
        self, tasks: Iterable[Callable[[], _Result]], jobs: int, on_result: Callable[[_Result], None]
    ) -> None:
        """Threads will do for the tables, since users' bots think in other processes."""
        with ThreadPoolExecutor(jobs) as pool:
            pending = {pool.submit(task) for task in tasks}
            try:
                while pending:
                    done, pending = wait(pending, _POLL_EVERY, FIRST_COMPLETED)
                    for future in done:
                        with suppress(StoppedError):
                            on_result(future.result())
                    if self.stop.requested:
                        self.stop.close_bots()
            except BaseException:
                self.stop.requested = True
                while wait(pending, _POLL_EVERY).not_done:
                    self.stop.close_bots()
                raise
