import logging
import subprocess
import sys

from flashdown.server import logs

CHATTER = """
import logging
from flashdown.server.logs import start_logging
start_logging("info")
for number in range(2000):
    logging.getLogger("flashdown").info("%d %s", number, "." * 1000)
logging.getLogger("asyncio").error("gone", exc_info=ConnectionResetError())
logging.getLogger("asyncio").error("broken", exc_info=KeyError("why"))
print("still playing", flush=True)
"""


def test_a_log_that_nobody_reads_holds_nothing_up_and_is_all_written_in_the_end():
    """A full pipe blocks a write, as a selection in a Windows console does."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CHATTER], text=True, **pipes) as process:
        assert process.stdout.readline() == "still playing\n"
        lines = process.stderr.read().splitlines()
    assert [line.split()[3] for line in lines[:-1]] == [*map(str, range(2000)), "broken"]
    assert lines[-1] == "    KeyError: 'why'"


def test_a_log_that_is_never_read_does_not_keep_the_process_alive():
    impatient = f"from flashdown.server import logs; logs.FLUSH_TIMEOUT = 0{CHATTER}"
    with subprocess.Popen([sys.executable, "-c", impatient], stderr=subprocess.PIPE) as process:
        assert process.wait() == 1


def test_the_backlog_is_bounded_and_says_what_it_dropped(monkeypatch):
    def log(*messages):
        for each in messages:
            backlog.handle(logging.makeLogRecord({"msg": each}))
        return [backlog.queue.get().getMessage() for _ in range(backlog.queue.qsize())]

    monkeypatch.setattr(logs, "MOST_WAITING", 2)
    backlog = logs.Backlog()
    assert log(*"abcde") == ["a", "b"]
    assert log("f") == ["3 entries were dropped, since the log was not being read", "f"]
    assert log("g") == ["g"]
