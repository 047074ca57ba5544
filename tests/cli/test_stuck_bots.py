"""`flashdown simulate` as a process of its own, with a bot that never answers."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from flashdown import Match
from tests.user_bots.running import PATIENT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's signals"),
]

BOTS = """
import os, psutil, re

class Loops:
    def choose(self, view):
        # Python misses a signal that comes just before it starts to wait.
        while psutil.Process(os.getppid()).status() != psutil.STATUS_SLEEPING:
            pass
        os.write(2, b"stuck\\n")
        while True:
            pass

class Backtracks:
    def choose(self, view):
        os.write(2, b"stuck\\n")
        re.match("(a+)+b", "a" * 99)

class Asks:
    def choose(self, view):
        raise KeyError(input())
"""
# The command, with time enough on any machine to hear where a bot was. Its workers import this too.
COMMAND = f"""
from flashdown.cli import main
from flashdown.lab import simulator
from flashdown.user_bots import process

simulator._TO_FINISH = process._TO_LOCATE = {PATIENT}
if __name__ == "__main__":
    main()
"""


@contextmanager
def simulating(folder, name, jobs):
    (folder / "command.py").write_text(COMMAND)
    (folder / "mine.py").write_text(BOTS)
    command = [sys.executable, "command.py", "simulate", "--players", f"easy,mine.py:{name}"]
    with subprocess.Popen(
        [*command, "--jobs", jobs, "--seed", "1"],
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": str(folder)},
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_names_the_bot_its_round_and_its_line(tmp_path, jobs):
    with simulating(tmp_path, "Loops", str(jobs)) as process:
        assert [process.stderr.readline() for _ in range(jobs)] == ["stuck\n"] * jobs
        os.killpg(process.pid, signal.SIGINT)
        told = process.stderr.read()
        assert process.wait() == 1
    assert all(words in told for words in ("In round ", "mine.py:Loops was interrupted", ", in choose"))
    assert "batch.py" not in told
    assert Match.load(tmp_path / "flashdown/last-fault.json").legal_moves


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_process_outlives_a_command_that_is_killed(tmp_path, jobs):
    with simulating(tmp_path, "Backtracks", str(jobs)) as process:
        assert [process.stderr.readline() for _ in range(jobs)] == ["stuck\n"] * jobs
        process.kill()
        assert process.stderr.read() == ""  # It ends only when no process has it open.


def test_with_one_job_a_bot_has_the_keyboard_as_a_debugger_needs(tmp_path):
    with simulating(tmp_path, "Asks", "1") as process:
        assert "KeyError: 'typed'" in process.communicate("typed\n")[1]
