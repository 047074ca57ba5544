"""Starts bots' processes, and sees that none is left behind."""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from threading import Lock, current_thread, main_thread
from typing import Any, Final
from weakref import WeakMethod

from flashdown.user_bots import process_tree
from flashdown.user_bots.finding import BotSource
from flashdown.user_bots.messages import FILE_VARIABLE, OWN_FOLDER_VARIABLE

if sys.platform == "win32":
    import ctypes
    import msvcrt

# Bots run side by side, so a bot's arithmetic gets one core unless the user says otherwise.
_ONE_THREAD: Final = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PYTHON: Final = (sys.executable, "-P")  # Without the current folder, which may hold a random.py.
_STANDARD_ERROR: Final = 2
_sweeper_lock: Final = Lock()
_to_interrupt: Final[set[WeakMethod[Callable[[], None]]]] = set()


def start_bot(
    source: BotSource, pipes: Sequence[int], prints: bool, keyboard: bool
) -> subprocess.Popen[bytes]:
    """A new Python, which has nothing of the command's memory or arguments. It is handed the pipes."""
    options = _deaf_to_ctrl_c(has_console=prints or keyboard)
    if sys.platform == "win32":
        pipes = [msvcrt.get_osfhandle(pipe) for pipe in pipes]
        for handle in pipes:
            os.set_handle_inheritable(handle, True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": pipes})
    else:
        options["pass_fds"] = pipes
    settings = {
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8:replace",
        FILE_VARIABLE: str(source.file or ""),
        OWN_FOLDER_VARIABLE: "1" if source.has_own_folder else "",
    }
    output = _STANDARD_ERROR if prints else subprocess.DEVNULL
    process = subprocess.Popen(
        [*_PYTHON, "-m", f"{__package__}.child", *map(str, pipes)],
        stdin=None if keyboard else subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        env={**_ONE_THREAD, **os.environ, **settings},
        **options,
    )
    _tell_sweeper(process.pid)
    return process


def forget(process: subprocess.Popen[bytes]) -> None:
    """Once it has ended, since another may get its number."""
    _tell_sweeper(-process.pid)


def pass_on_ctrl_c(interrupt: Callable[[], None]) -> None:
    """On Windows, Ctrl-C does not end the main thread's read of a pipe. This method is called to end it."""
    if sys.platform == "win32" and current_thread() is main_thread():
        _to_interrupt.add(WeakMethod(interrupt, _to_interrupt.discard))
        _console_handler()


@cache  # Which also keeps the handler alive.
def _console_handler() -> object:
    def handle(event: int) -> bool:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            for interrupt in filter(None, [each() for each in _to_interrupt.copy()]):
                interrupt()
        return False  # So Python's own handler runs too.

    handler: object = None
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def _tell_sweeper(number: int) -> None:
    with _sweeper_lock, suppress(OSError, ValueError):
        pipe = _sweeper().stdin
        assert pipe is not None
        pipe.write(b"%+d\n" % number)
        pipe.flush()


@cache
def _sweeper() -> subprocess.Popen[bytes]:
    sweeper = subprocess.Popen(
        [*_PYTHON, process_tree.__file__],  # By its path, so that it need not import the game.
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **_deaf_to_ctrl_c(has_console=False),
    )
    atexit.register(sweeper.communicate)
    return sweeper


def _deaf_to_ctrl_c(has_console: bool) -> dict[str, Any]:
    if sys.platform == "win32":
        window = 0 if has_console else subprocess.CREATE_NO_WINDOW
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | window}
    return {"start_new_session": True}
