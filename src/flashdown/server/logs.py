"""The log, on standard error. Nothing that a caller wrote can start a line or steer a terminal."""

import logging

from aiohttp.http import HttpProcessingError


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        """Later lines, as of a traceback, are indented, so only an entry starts with a date."""
        return "\n    ".join(map(_printable, super().format(record).split("\n")))


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter())
    handler.setLevel(level.upper())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])  # Libraries' chatter stays out.
    logging.getLogger("flashdown").setLevel(level.upper())
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request gets its 400, and must not fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _printable(line: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
