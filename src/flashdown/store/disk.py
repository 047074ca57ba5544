"""Puts what was written on the disk itself, where a power cut cannot take it."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def flush(descriptor: int) -> None:
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Some file systems have no full flush.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def atomic_write(file: Path) -> Iterator[Path]:
    """Yields a private temporary file, which is flushed and renamed to `file` if the block succeeds."""
    descriptor, name = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as written:
            flush(written.fileno())
        draft.replace(file)
        flush_folder(file.parent)
    finally:
        draft.unlink(missing_ok=True)
