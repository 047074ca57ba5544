"""Starts the contest's processes, and sees that none is left behind."""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Event, Lock
from typing import Final

# Tables run side by side, so a bot's arithmetic gets one core unless the user says otherwise.
_ONE_THREAD: Final = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Launcher:
    def __init__(self) -> None:
        self.stopping = Event()
        self._sweeper, self._telling = _start("sweeper"), Lock()

    def start_bot(self) -> subprocess.Popen[bytes]:
        process = _start("bot_main")
        self._tell_sweeper(process.pid)
        return process

    def forget(self, process: subprocess.Popen[bytes]) -> None:
        self._tell_sweeper(-process.pid)

    def close(self) -> None:
        with self._telling:
            self._sweeper.communicate()

    def _tell_sweeper(self, number: int) -> None:
        assert self._sweeper.stdin is not None
        with self._telling, suppress(OSError, ValueError):
            self._sweeper.stdin.write(b"%+d\n" % number)
            self._sweeper.stdin.flush()


def _start(program: str) -> subprocess.Popen[bytes]:
    """A new Python, which has nothing of the referee's memory or arguments, and does not hear Ctrl-C."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.{program}"],  # -P: the current folder may hold entrants.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**_ONE_THREAD, **os.environ, "PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"},
        start_new_session=True,
        creationflags=flags,
    )
