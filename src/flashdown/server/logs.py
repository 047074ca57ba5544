"""The log, on standard error. Nothing that a caller wrote can fake an entry or control a terminal."""

import atexit
import logging
import os
from logging.handlers import QueueHandler
from queue import SimpleQueue
from threading import Thread
from typing import Final

from aiohttp.http import HttpProcessingError

from flashdown.server.proactor import is_hang_up

MOST_WAITING: Final = 10_000  # Entries. Later ones are dropped, so that a blocked log cannot fill memory.
FLUSH_TIMEOUT: Final = 5  # Seconds for which a server that is stopping waits for its log to be read.


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        """Later lines, as of a traceback, are indented, so only an entry starts with a date."""
        return "\n    ".join(map(_printable, super().format(record).split("\n")))


class Backlog(QueueHandler):
    """Entries wait here for another thread to write them.

    A write blocks while text is selected in a Windows console, or a pipe is full, and no game may wait.
    """

    def __init__(self) -> None:
        self._waiting: SimpleQueue[logging.LogRecord | None] = SimpleQueue()
        self._dropped = 0
        super().__init__(self._waiting)
        self.setFormatter(logging.Formatter())

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= MOST_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            words = f"{self._dropped} entries were dropped, since the log was not being read"
            self._waiting.put(logging.makeLogRecord({"msg": words, "levelname": "WARNING"}))
            self._dropped = 0
        self._waiting.put(record)

    def start_writing(self, output: logging.Handler) -> None:
        def write() -> None:
            while record := self._waiting.get():
                output.handle(record)

        def finish() -> None:
            self._waiting.put(None)
            writer.join(FLUSH_TIMEOUT)
            if writer.is_alive():
                os._exit(1)  # Python's own exit would wait for the stream too.

        writer = Thread(target=write, name="log", daemon=True)
        writer.start()
        atexit.register(finish)


def start_logging(level: str) -> None:
    handler, output = Backlog(), logging.StreamHandler()
    output.setFormatter(PlainFormatter())
    handler.start_writing(output)
    handler.setLevel(level.upper())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])  # Libraries' chatter stays out.
    logging.getLogger("flashdown").setLevel(level.upper())
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("asyncio").addFilter(_is_not_hang_up)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request gets its 400, and must not fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _is_not_hang_up(record: logging.LogRecord) -> bool:
    """Windows' event loop reports with a traceback that a phone has gone."""
    return not (record.exc_info and is_hang_up(record.exc_info[1]))


def _printable(line: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
