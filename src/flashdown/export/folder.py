"""Puts a site in its folder, so that at every moment the folder holds a whole one or none."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from flashdown.export import ExportError

MARK: Final = "flashdown-export.txt"
_MARK_TEXT: Final = b"`flashdown export` made this folder, and may write over its own files in it.\n"
_VERSIONED: Final = re.compile(r"(web|engine|friends)-[0-9a-f]{16}")
_LAST: Final = ("index.html", "service-worker.js")  # They name the rest, which must be there first.


def check_is_ours(folder: Path) -> None:
    if file := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise ExportError(f"{file} is a file. Choose a new folder")
    # A folder with only .git or .DS_Store in it is empty to its owner, and no export has such a name.
    if not (folder / MARK).is_file() and (other := next(folder.glob("[!.]*"), None)):
        raise ExportError(f"{other} is not from an export. Choose a new or empty folder")


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Anything that was added to an earlier export, such as a CNAME or .git, stays."""
    check_is_ours(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".flashdown-", dir=folder if folder.is_dir() else folder.parent) as name:
        draft = Path(name, "site")
        for path, content in {MARK: _MARK_TEXT, **files}.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
        if folder.is_dir():
            _move_in(draft, folder)
        else:
            draft.rename(folder)


def _move_in(draft: Path, folder: Path) -> None:
    names = sorted((each.name for each in draft.iterdir()), key=lambda name: (name != MARK, name in _LAST))
    for name in names:
        if (folder / name).is_dir():  # The same version, which may have been damaged since.
            _repair(draft / name, folder / name)
        else:
            (draft / name).replace(folder / name)
    for each in folder.iterdir():
        if _VERSIONED.fullmatch(each.name) and each.name not in names:
            shutil.rmtree(each)


def _repair(whole: Path, folder: Path) -> None:
    for file in [each for each in whole.rglob("*") if each.is_file()]:
        existing = folder / file.relative_to(whole)
        if not existing.is_file() or existing.read_bytes() != file.read_bytes():
            existing.parent.mkdir(parents=True, exist_ok=True)
            file.replace(existing)
