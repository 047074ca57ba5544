"""Puts pip in a new environment. Debian's and Ubuntu's Python cannot do that without another package."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.programs import SetupError, note, succeeds


def install_pip(python: Path) -> None:
    if not (_from_ensurepip(python) or _from_system_pip(python) or _from_apt(python)):
        raise SetupError(
            "This Python has neither ensurepip nor pip, and pip could not be fetched. "
            "Install python3-venv or python3-pip with your package manager, and try again."
        )


def _from_ensurepip(python: Path) -> bool:
    return succeeds([python, "-I", "-m", "ensurepip"], silent=True)


def _from_system_pip(python: Path) -> bool:
    system = python.resolve()
    return succeeds([system, "-m", "pip", "--python", python, "install", "pip"], python.parent, silent=True)


def _from_apt(python: Path) -> bool:
    """Unpacks the distribution's own pip in a temporary folder, which needs no root and changes nothing."""
    if not shutil.which("apt-get"):
        return False
    note(f"Python {sys.version.split()[0]} came without pip, so it is being fetched with apt-get download")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lists/partial").mkdir(parents=True)
        download = ["download", "python3-pip-whl"]
        if not succeeds(["apt-get", *download], folder, silent=True):
            # The system's lists of packages are missing or old, and only root may renew those.
            apt = ["apt-get", "-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}"]
            succeeds([*apt, "update"], folder, silent=True)
            succeeds([*apt, *download], folder, silent=True)
        for package in folder.glob("*.deb"):
            succeeds(["dpkg-deb", "--extract", package, folder / "unpacked"])
        return any(
            succeeds([python, "-I", wheel / "pip", "install", "--quiet", "--no-index", "--no-user", wheel])
            for wheel in folder.glob("unpacked/**/pip-*.whl")
        )
