"""What the commands that work in several processes have in common."""

import os
import sys
from contextlib import suppress
from multiprocessing import connection, parent_process
from pathlib import Path
from threading import Thread

if sys.platform == "win32":
    Connection = connection.PipeConnection
else:
    Connection = connection.Connection


def end_with_parent() -> None:
    """A worker calls this first, so that it is not left running if its parent is killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def usable_cores(root: Path = Path("/")) -> int:
    """The cores that this process may run on, or fewer if a container's quota allows fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([cores, *_quotas(root)]))


def _quotas(root: Path) -> list[int]:
    """In whole cores, of this process's control groups and of those above them."""
    groups, mount, quotas = [], root / "sys/fs/cgroup", []
    with suppress(OSError):
        groups = [line.split(":", 2) for line in (root / "proc/self/cgroup").read_text().splitlines()]
    for _, controllers, path in groups:
        if controllers and "cpu" not in controllers.split(","):
            continue
        files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)  # Version 1, or 2.
        own = Path(path.lstrip("/"))
        for folder in (mount / controllers / each for each in (own, *own.parents)):
            with suppress(OSError, ValueError):  # No such file, or a quota of "max".
                quota, period = map(int, " ".join((folder / file).read_text() for file in files).split())
                if quota > 0:
                    quotas.append(quota // period)
    return quotas
