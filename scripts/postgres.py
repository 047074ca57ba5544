"""Finds PostgreSQL, and runs one of its own on loopback for the tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

HOW_TO_GET: Final = (
    "Install PostgreSQL (on Debian: apt install postgresql; on macOS: brew install postgresql)."
)

_OFF_THE_PATH: Final = Path("/usr/lib/postgresql")  # Debian keeps each version's programs there.


def find_postgres() -> Path | None:
    """The folder of its programs."""
    installed = sorted(_OFF_THE_PATH.glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or (installed and installed[-1])
    return Path(found).resolve().parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    def __init__(self, programs: Path, folder: Path, durable: bool) -> None:
        self._programs, self._folder, self._durable = programs, folder, durable
        self._port = free_port()
        self._how: dict[str, Any] = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(folder, "nobody")
            self._how["user"] = "nobody"
        command: list[str | Path] = [
            programs / "initdb",
            "--no-sync",
            "--auth=trust",
            "--username=flashdown",
            "-E",
            "UTF8",
            "data",
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._how)
        self.process: subprocess.Popen[bytes] | None = None

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://flashdown@127.0.0.1:{self._port}/{database}"

    def start(self) -> None:
        """Returns once it takes connections."""
        settings = {"listen_addresses": "127.0.0.1", "port": self._port, "unix_socket_directories": ""}
        settings["fsync"] = "on" if self._durable else "off"
        flags = [f"--{name}={value}" for name, value in settings.items()]
        with (self._folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", *flags], stderr=log, **self._how
            )
        ready: list[str | Path] = [self._programs / "pg_isready", "-q", "-d", self.url()]
        while subprocess.call(ready):
            if self.process.poll() is not None:
                raise RuntimeError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")

    def stop(self) -> None:
        """As in a crash: it cuts off its clients, and recovers from its log at the next start."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()


@contextmanager
def running_postgres(programs: Path, durable: bool = False) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="flashdown-postgres-") as folder:
        postgres = Postgres(programs, Path(folder), durable)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
