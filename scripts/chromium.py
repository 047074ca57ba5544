"""Finds the browser for the browser tests."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from scripts.programs import succeeds

SETTING: Final = "FLASHDOWN_CHROMIUM"
HOW_TO_GET: Final = (
    "Install Chrome or Chromium (on Debian: apt install chromium-headless-shell; on macOS: "
    f"brew install --cask google-chrome), or set {SETTING} to its path."
)

HEADLESS: Final = "chromium-headless-shell"  # With no windows to set up, it runs the tests in half the time.
_NAMES: Final = (HEADLESS, "chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
_ON_LINUX: Final = ("/opt/google/chrome/chrome", "/usr/lib/chromium/chromium", "/snap/bin/chromium")


class BadSettingError(Exception):
    pass


def find_chromium() -> str | None:
    """Raises BadSettingError if the setting names no program: another browser would be a surprise."""
    if named := os.environ.get(SETTING, "").strip().strip("\"'"):
        path = Path(named).expanduser()
        if found := shutil.which(_inside_bundle(path) if path.suffix == ".app" else path):
            return str(Path(found).absolute())
        raise BadSettingError(f"{SETTING} is {named!r}, which is not a program. Correct it or unset it.")
    found_anywhere = filter(None, map(shutil.which, [*_NAMES, *_usual_places()]))
    return next(filter(_starts, found_anywhere), None)


def _starts(program: str) -> bool:
    """Ubuntu has a `chromium-browser` that only says to install a snap. On Windows, asking opens a window."""
    return os.name == "nt" or succeeds([program, "--version"], silent=True)


def _usual_places() -> Iterator[str]:
    yield from _ON_LINUX
    for folder in (Path("/Applications"), Path("~/Applications").expanduser()):
        for name in ("Google Chrome", "Chromium"):
            yield str(_inside_bundle(folder / f"{name}.app"))
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if base := os.environ.get(variable):
            for maker in ("Google/Chrome", "Chromium"):
                yield str(Path(base, maker, "Application/chrome.exe"))


def _inside_bundle(bundle: Path) -> Path:
    return bundle / "Contents/MacOS" / bundle.stem
