"""Finds Wine, Windows' Python and the wheels for it, for `tests/test_windows.py`."""

import platform
import shutil
from pathlib import Path
from typing import Final

from scripts.conda import TOOLS, is_made

HOW_TO_GET: Final = (
    "Install Wine, on x86-64 Linux (on Debian: apt install wine64), and micromamba. "
    "Then ./check --everywhere fetches Windows' Python."
)
PYTHON_VERSION: Final = "3.11"  # The `platform` module of 3.12 crashes Wine 8.
PYTHON_FOLDER: Final = "windows-python"
WHEELS: Final = TOOLS / "windows-wheels"

_OFF_THE_PATH: Final = "/usr/lib/wine"  # Debian's wine64 puts nothing on PATH.


def can_run_here() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "x86_64")


def find_wine() -> str | None:
    return _find("wine64", "wine")


def find_wineserver() -> str | None:
    return _find("wineserver64", "wineserver")


def find_python() -> Path | None:
    return TOOLS / PYTHON_FOLDER / "python.exe" if is_made(PYTHON_FOLDER) else None


def _find(*names: str) -> str | None:
    found = (shutil.which(name, path=path) for path in (_OFF_THE_PATH, None) for name in names)
    return next(filter(None, found), None) if can_run_here() else None
