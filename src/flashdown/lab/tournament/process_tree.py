"""A bot's process, with all that it has started."""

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

    def resident_bytes(self) -> int:
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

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
