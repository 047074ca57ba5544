"""The licences of all that the site carries."""

import json
import tarfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Final

from flashdown.export.downloads import LICENCE_TEXTS, PYODIDE, WHEELS, fetch
from flashdown.export.stand_ins import IN_STDLIB, IN_WHEELS

# What is compiled into Pyodide, by its licence's name at SPDX.
_IN_PYODIDE: Final = {
    f"Pyodide {PYODIDE.version}, whose source is at https://github.com/pyodide/pyodide": "MPL-2.0",
    "Python, by the Python Software Foundation, trimmed and precompiled": "Python-2.0.1",
    "Emscripten, musl, libffi, Expat and HACL*, by their authors": "MIT",
    "zlib, by Jean-loup Gailly and Mark Adler": "Zlib",
    "bzip2, by Julian Seward": "bzip2-1.0.6",
    "Zstandard, by Meta Platforms": "BSD-3-Clause",
    "mpdecimal, by Stefan Krah": "BSD-2-Clause",
}


def licences(cache: Path) -> str:
    texts = {"Flashdown": distribution("flashdown").read_text("licenses/LICENSE") or "The MIT licence."}
    with tarfile.open(fetch(LICENCE_TEXTS, cache)) as archive:
        texts |= {title: _licence_text(archive, name) for title, name in _IN_PYODIDE.items()}
    texts["The files that are replaced, in full"] = "\n\n".join(
        f"{name}:\n{source.strip()}" for name, source in (IN_STDLIB | IN_WHEELS).items()
    )
    for wheel in WHEELS:
        with zipfile.ZipFile(fetch(wheel, cache)) as opened:
            own = [opened.read(name).decode() for name in opened.namelist() if name.endswith("/LICENSE")]
        texts[f"{wheel.name} {wheel.version}"] = "\n".join(own)
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in texts.items())


def _licence_text(archive: tarfile.TarFile, name: str) -> str:
    file = archive.extractfile(f"package/licenses/{name}.json")
    assert file is not None
    return str(json.load(file)["licenseText"])
