"""A bot's process, with all that it has started.

Run as a program, this is the sweeper, which ends the bots' processes if their command is killed before it
can. It reads a line for each: `+PID` when it starts, and `-PID` when it has been ended.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil


class ProcessTree:
    def __init__(self, pid: int) -> None:
        """Outside Windows, the process must lead a group of its own."""
        self._pid = pid
        # They are remembered, since an orphan cannot be traced to its parent.
        self._members: set[psutil.Process] = set()
        with suppress(psutil.Error):
            self._members = {psutil.Process(pid)}

    def look_for_children(self) -> None:
        living = {member for member in self._members if member.is_running()}
        found: set[psutil.Process] = set()
        for member in sorted(living, key=lambda each: each.pid != self._pid):
            if member not in found:
                with suppress(psutil.Error):
                    found.update(member.children(recursive=True))
        self._members = living | found

    def exceeds(self, limit: int, thorough: bool) -> bool:
        """Whether it has more bytes in memory. Shared pages count once, but finding them is slow.

        So unless it is `thorough`, it looks only at the largest process.
        """
        resident = {}
        for member in self._members:
            with suppress(psutil.Error):
                resident[member] = member.memory_info().rss
        if sum(resident.values()) <= limit:
            return False
        largest = max(resident, key=resident.__getitem__)
        total = resident.pop(largest)
        if thorough:
            total += sum(_unshared_bytes(member, size) for member, size in resident.items())
        return total > limit

    def kill(self) -> None:
        self._signal_group(freeze=True)  # So that none is born between the search and the end.
        self.look_for_children()
        self._signal_group(freeze=False)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()

    def _signal_group(self, freeze: bool) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGSTOP if freeze else signal.SIGKILL)


def _unshared_bytes(process: psutil.Process, resident: int) -> int:
    """Unlike a proportional share, this does not swell while other workers are exiting."""
    try:
        return process.memory_full_info().uss
    except psutil.AccessDenied:  # As on macOS.
        return resident
    except psutil.Error:
        return 0


def _sweep() -> None:
    trees: dict[int, ProcessTree] = {}
    for pid in map(int, sys.stdin):
        if pid > 0:
            trees[pid] = ProcessTree(pid)
        else:
            trees.pop(-pid, None)
    for tree in trees.values():
        tree.kill()


if __name__ == "__main__":
    _sweep()
