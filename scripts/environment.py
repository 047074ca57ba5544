"""Keeps `.venv` in step with pyproject.toml and constraints.txt."""

import errno
import shutil
import subprocess
import sys
import time
import tomllib
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Final

from scripts.get_pip import install_pip
from scripts.programs import SetupError, note, succeeds

ROOT: Final = Path(__file__).resolve().parent.parent


class Environment:
    def __init__(self, root: Path = ROOT) -> None:
        self.folder = root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._root = root
        self._place = self.folder / "made-for"  # An environment holds its own path, so it cannot be moved.
        self._installed = self.folder / "installed"
        self._unfinished = self.folder / "unfinished"  # Left behind if an install is cut short.

    def prepare(self, with_checks: bool) -> None:
        """Does nothing, and needs no network, if all is as it was last time."""
        with _locked(self._root / "pyproject.toml"):  # Two first runs at once take turns.
            try:
                if not self._is_sound():
                    self._create()
                enough = {self._stamp(with_checks), self._stamp(with_checks=True)}
                if _read(self._installed) not in enough:
                    self._install(with_checks)
            except OSError as error:
                raise SetupError(f"Cannot set up {self.folder}: {error}") from error

    def _is_sound(self) -> bool:
        if self._unfinished.exists() or _read(self._place) not in (None, str(self.folder)):
            return False
        probe = "import sys, pip; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
        return succeeds([self.python, "-I", "-c", probe], silent=True)

    def _create(self) -> None:
        note(f"Making {self.folder} with Python {sys.version.split()[0]}")
        if self.folder.is_dir() and not self.folder.is_symlink():
            shutil.rmtree(self.folder)
        self.folder.unlink(missing_ok=True)
        self.folder.mkdir()
        self._unfinished.touch()
        try:
            venv.create(self.folder, symlinks=sys.platform != "win32")
        except ValueError as error:
            raise SetupError(str(error)) from error
        install_pip(self.python)

    def _install(self, with_checks: bool) -> None:
        note(f"Installing what {'the checks need' if with_checks else 'Flashdown needs'} (only this once)")
        self._place.write_text(str(self.folder), encoding="utf-8")
        self._installed.unlink(missing_ok=True)
        self._unfinished.touch()
        tools = self._project()["dependency-groups"]["dev"] if with_checks else []
        pip = [str(self.python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        extras = ",".join(self._project()["project"].get("optional-dependencies", ())) if with_checks else ""
        project = f".[{extras}]" if extras else "."
        command = [*pip, "--no-input", "--no-user", "-c", "constraints.txt", "-e", project, *tools]
        status = subprocess.call(command, cwd=self._root, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        if status >= 0:  # Not killed, so pip left no package half written.
            self._unfinished.unlink()
        if status:
            raise SetupError("pip failed, as it says above. This step needs the internet: is it connected?")
        self._installed.write_text(self._stamp(with_checks))

    def _stamp(self, with_checks: bool) -> str:
        settings = self._project()
        wanted = [settings[part] for part in ("build-system", "project", "dependency-groups")]
        digest = sha256(repr(wanted).encode() + (self._root / "constraints.txt").read_bytes())
        return f"{'check' if with_checks else 'run'} {digest.hexdigest()}"

    def _project(self) -> dict[str, dict[str, list[str]]]:
        try:
            return tomllib.loads((self._root / "pyproject.toml").read_text(encoding="utf-8"))
        except tomllib.TOMLDecodeError as error:
            raise SetupError(f"pyproject.toml cannot be read: {error}") from error


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    with file.open("rb", buffering=0) as lock:
        if sys.platform == "win32":
            import msvcrt

            lock.seek(2**30)  # Past the end, since Windows lets nobody else read what is locked.
            while True:
                try:
                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                except OSError as error:
                    if error.errno not in (errno.EACCES, 0):  # Wine gives no number for a lock that is held.
                        raise
                time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _read(file: Path) -> str | None:
    return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None
