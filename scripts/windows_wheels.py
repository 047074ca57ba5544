"""Downloads what Flashdown needs on Windows, so that pip under Wine needs no network. Run it in `.venv`."""

import shutil
import sys
import tomllib
from typing import Final

from packaging.requirements import Requirement

from scripts.environment import ROOT
from scripts.programs import note, run_main, succeeds
from scripts.wine import PYTHON_VERSION, WHEELS

_WINDOWS: Final = {
    "os_name": "nt",
    "platform_machine": "AMD64",
    "platform_system": "Windows",
    "python_full_version": f"{PYTHON_VERSION}.0",
    "python_version": PYTHON_VERSION,
    "sys_platform": "win32",
}
_LINUX: Final = {"os_name": "posix", "platform_system": "Linux", "sys_platform": "linux"}


def main(_: list[str]) -> int:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # run.cmd builds the project in place, for which hatchling asks for `editables`.
    asked = [*settings["project"]["dependencies"], *settings["build-system"]["requires"], "editables"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [pin for pin in map(Requirement, lines) if _holds(pin, _WINDOWS)]
    # pip reads markers as this system's, whatever --platform says. So it is given none, and is told of
    # the packages that only Windows would have asked for.
    needs = [each for each in map(Requirement, asked) if _holds(each, _WINDOWS)]
    needs += [pin for pin in pins if not _holds(pin, _WINDOWS | _LINUX)]
    names = sorted({each.name for each in needs})
    constraints = "".join(f"{pin.name}{pin.specifier}\n" for pin in pins)

    stamp, wanted = WHEELS / "downloaded", f"{PYTHON_VERSION} {names}\n{constraints}"
    if stamp.is_file() and stamp.read_text() == wanted:
        return 0
    note("Downloading what Flashdown needs on Windows (only this once)")
    shutil.rmtree(WHEELS, ignore_errors=True)
    WHEELS.mkdir(parents=True)
    (WHEELS / "constraints.txt").write_text(constraints)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-input"]
    target = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"]
    if not succeeds([*pip, *target, "-c", "constraints.txt", *names], WHEELS):
        return 1
    stamp.write_text(wanted)
    return 0


def _holds(requirement: Requirement, system: dict[str, str]) -> bool:
    return requirement.marker is None or requirement.marker.evaluate(system)


if __name__ == "__main__":
    run_main(main)
