"""The licences of all that the site carries."""

import json
import re
import tarfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from typing import Final

from flashdown.export.downloads import LICENCE_TEXTS, PYODIDE, WHEELS, Package, fetch
from flashdown.export.stubs import STDLIB_STUBS, WHEEL_STUBS

# What is compiled into Pyodide or the wheels: its licence's name at SPDX, and whose copyright it is.
_PARTS: Final = {
    f"Pyodide {PYODIDE.version}, whose source is at https://github.com/pyodide/pyodide": ("MPL-2.0", ""),
    "Python, trimmed and precompiled": ("Python-2.0.1", ""),
    "Emscripten": ("MIT", "Emscripten authors"),
    "musl": ("MIT", "Rich Felker, et al."),
    "libffi": ("MIT", "Anthony Green, Red Hat, Inc and others"),
    "Expat": ("MIT", "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers"),
    "HACL*": ("MIT", "INRIA, CMU, Microsoft Corporation and HACL* Contributors"),
    "zlib, by Jean-loup Gailly and Mark Adler": ("Zlib", ""),
    "bzip2": ("bzip2-1.0.6", ""),
    "Zstandard": ("BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    "mpdecimal": ("BSD-2-Clause", "Stefan Krah"),
    "Unicode's data": ("Unicode-3.0", ""),
}
_BLANK_NOTICE: Final = re.compile(r"Copyright \(c\) <year>.*")


def licences(cache: Path, libraries: Iterable[Package]) -> str:
    texts = {"Flashdown": distribution("flashdown").read_text("licenses/LICENSE") or "The MIT licence."}
    with tarfile.open(fetch(LICENCE_TEXTS, cache)) as archive:
        texts |= {title: _licence_text(archive, *licence) for title, licence in _PARTS.items()}
    texts["SQLite and liblzma"] = "They are in the public domain."
    texts["The files that are replaced, in full"] = "\n\n".join(
        f"{name}:\n{source.strip()}" for name, source in (STDLIB_STUBS | WHEEL_STUBS).items()
    )
    for wheel in WHEELS:
        with zipfile.ZipFile(fetch(wheel, cache)) as opened:
            own = [opened.read(name).decode() for name in opened.namelist() if name.endswith("/LICENSE")]
        texts[f"{wheel.name} {wheel.version}"] = "\n".join(own)
    for library in libraries:
        with tarfile.open(fetch(library, cache)) as archive:
            texts[f"{library.name} {library.version}"] = _read(archive, "LICENSE")
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in texts.items())


def _licence_text(archive: tarfile.TarFile, name: str, holder: str) -> str:
    text = json.loads(_read(archive, f"licenses/{name}.json"))["licenseText"]
    return _BLANK_NOTICE.sub(f"Copyright (c) {holder}", text)


def _read(archive: tarfile.TarFile, path: str) -> str:
    file = archive.extractfile(f"package/{path}")
    assert file is not None
    return file.read().decode()
