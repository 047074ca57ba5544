"""Runs other programs during set-up. Standard input and output are left alone, since they may be pipes."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn


class SetupError(Exception):
    pass


def note(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path], folder: Path | None = None, silent: bool = False) -> bool:
    out = subprocess.DEVNULL if silent else sys.stderr
    try:
        return subprocess.call(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=out) == 0
    except OSError:
        return False


def become(command: list[str]) -> NoReturn:
    """On Windows `exec` would hand the console back at once, and split arguments at their spaces."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # The program hears Ctrl-C too, and takes its own time.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def run_main(main: Callable[[list[str]], int]) -> NoReturn:
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
