"""Keeps what Node builds, so that the next export need not build it again."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

KEPT: Final = 8  # Of each name. Several versions or checkouts of Flashdown may share the cache.


def built_once(
    name: str, inputs: object, build: Callable[[Path], dict[str, bytes]], cache: Path
) -> dict[str, bytes]:
    """
    The files that `build` makes in an empty folder. The `repr` of `inputs` must hold all that they depend on.

    Exports may run at once: an archive is named for its inputs, and appears whole or not at all.
    """
    archive = cache / f"{name}-{sha256(repr(inputs).encode()).hexdigest()[:32]}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(archive) as kept:
        return {path: kept.read(path) for path in kept.namelist()}
    with TemporaryDirectory(dir=cache) as folder:
        files = build(Path(folder))
        with zipfile.ZipFile(draft := Path(folder, archive.name), "w") as new:
            for path, content in files.items():
                new.writestr(path, content)
        # Another export may have just removed one of these, or have it open, which on Windows locks it.
        with suppress(FileNotFoundError, PermissionError):
            draft.replace(archive)
            for old in sorted(cache.glob(f"{name}*.zip"), key=lambda each: each.stat().st_mtime_ns)[:-KEPT]:
                old.unlink()
    return files
