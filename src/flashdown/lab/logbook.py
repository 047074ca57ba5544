"""What a worker is doing, in memory that it shares. Its parent can read that even if it hangs or dies."""

from ctypes import Structure, c_double, c_int, c_int64
from enum import IntEnum
from time import perf_counter
from typing import Final

LONGEST_ROUND: Final = 10_000  # Moves. Two bots that would rather draw than play never finish.


class Task(IntEnum):
    LOADING = 0
    MAKING = 1
    CHOOSING = 2


class Logbook(Structure):
    _fields_ = (
        ("began", c_double),  # When the bot was called, or 0 while no bot runs.
        ("task", c_int),
        ("player", c_int),
        ("round", c_int64),
        ("manual", c_int),  # A bit for each seat.
        ("moves", c_int),
        ("choices", c_int * LONGEST_ROUND),  # Each move's place among the legal ones.
    )

    def begin(self, task: Task, player: int) -> None:
        self.task, self.player, self.began = task, player, perf_counter()

    def end(self) -> float:
        """Returns the seconds taken, which are never fewer than `waited` has returned."""
        began: float = self.began
        self.began = 0
        return perf_counter() - began

    def waited(self) -> float:
        """How long the bot that is running has been at it."""
        now = perf_counter()
        began: float = self.began
        return max(now - began, 0) if began else 0
