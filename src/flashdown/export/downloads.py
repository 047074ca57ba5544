"""Fetches what a site needs through npm and pip, pinned by version and hash, and caches them."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, Literal, NamedTuple

import platformdirs

from flashdown.export import ExportError

_TIMEOUT: Final = 300  # Seconds.
_FOR_PYODIDE: Final = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--only-binary=:all:",
)


class Package(NamedTuple):
    tool: Literal["npm", "pip"]
    name: str
    version: str
    digest: str  # As its registry gives it: SHA-512 in base64 from npm, and SHA-256 in hex from PyPI.


# With a new Pyodide, check `stubs.py` and `licences.py`, which describe this version's files, and match
# `_FOR_PYODIDE` and the wheels to its Python.
PYODIDE: Final = Package(
    "npm",
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
LICENCE_TEXTS: Final = Package(  # Pyodide's package has none of its own.
    "npm",
    "spdx-license-list",
    "6.12.0",
    "+nUYqm3aZMSHbjsthK+i/HHI2okTElCvqwUd4k8QcSk+FTGgjq+fsdFj2wZOaX6XmR2JdWhf/NeflNnvKOjcnQ==",
)
COMPRESSOR: Final = Package(  # Its gzip is 4% smaller than zlib's, and the same on every machine.
    "npm",
    "libdeflate",
    "0.1.0",
    "HubE+lY04UnnaAjH32SiToef3s/JJ6yApb+QTjY/3BfSlY8AqAjcUga9NTIJZ4NzKU2sKttCefBu3T3toLXCfQ==",
)
BUNDLER: Final = Package(  # As WebAssembly, one package serves every system.
    "npm",
    "esbuild-wasm",
    "0.28.2",
    "GccVwhv3mmOUVQHCQm2Ox/rby8n/EqUwvZxE6Pjfikrq/lWw9g9WX/u9EykWnpot3Ko6j426DgQdea2xWKIAQA==",
)
# `web/export/friends/` works around how this Trystero leaves a page, orders messages and holds on to dead
# connections. With a new one, read the comments there that name it, and run `./check tests/friends`.
LIBRARIES: Final = (
    Package(
        "npm",
        "@trystero-p2p/core",
        "0.26.0",
        "CZpeXPgfbDdFKrGxfD98F9tn/fTjya4mQ2o/Ax6H0qpBaJXCBz5+jyPtjsYEPAAcKRK/btOatCetFiQ5qIMCOA==",
    ),
    Package(
        "npm",
        "@noble/secp256k1",
        "3.2.0",
        "Z3ZAWOTxJ0EuTuZTi7Y69iK7GgrLHh8sgm45lVDhg/b3Nk1TpAiKhick2KkZisHuupeepSkyIydN/J459SdX1w==",
    ),
    Package(
        "npm",
        "uqr",
        "0.1.3",
        "0rjE8iEJe4YmT9TOhwsZtqCMRLc5DXZUI2UEYUUg63ikBkqqE5EYWaI0etFe/5KUcmcYwLih2RND1kq+hrUJXA==",
    ),
)
WHEELS: Final = (  # At the versions in `constraints.txt`.
    Package("pip", "msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Package("pip", "graphemeu", "0.11.0", "fd52b7e88ccc8d7523466be6694486eb14ae91b1cef4bb5aae37339543d09237"),
    Package(
        "pip",
        "confusable-homoglyphs",
        "3.3.1",
        "84c92cb79dc7f55aa290d0762b2349abd8dee4c16fbe6f99eac978d394e2e6a1",
    ),
)


def cache_folder() -> Path:
    folder = platformdirs.user_cache_path("flashdown", appauthor=False) / "export"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def find_program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise ExportError(f"export needs {name}, which is not installed. It comes with Node 18 or later")
    return found


def fetch(package: Package, cache: Path) -> Path:
    """Returns the package's archive. It is downloaded unless the cache has it with the right hash."""
    name = package.name.removeprefix("@").replace("/", "-")
    cached = cache / f"{name}-{package.version}.{'tgz' if package.tool == 'npm' else 'whl'}"
    if cached.is_file() and _digest(package, cached) == package.digest:
        return cached
    with TemporaryDirectory(dir=cache) as folder:
        _download(package, folder)
        (file,) = Path(folder).iterdir()
        if _digest(package, file) != package.digest:
            raise ExportError(f"{package.tool} gave a {package.name} {package.version} with the wrong hash")
        file.replace(cached)
    return cached


def unpack(package: Package, folder: Path, cache: Path) -> None:
    """Unpacks an npm package. Its hash is pinned, so the paths in it can be trusted."""
    with tarfile.open(fetch(package, cache)) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                file = folder / member.name.removeprefix("package/")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())


def _download(package: Package, folder: str) -> None:
    if package.tool == "npm":
        command = [find_program("npm"), "pack", "--fetch-retries=0", f"{package.name}@{package.version}"]
    elif not find_spec("pip"):
        raise ExportError(f"export needs pip, which this Python lacks. Run: {sys.executable} -m ensurepip")
    else:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-input", "--retries=1"]
        command = [*pip, "--disable-pip-version-check", *_FOR_PYODIDE, f"{package.name}=={package.version}"]
    what = f"{package.tool} could not fetch {package.name} {package.version}"
    run(command, Path(folder), f"{what}. This step needs the internet: is it connected?")


def run(command: list[str], folder: Path, failure: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, input="", capture_output=True, errors="replace", timeout=_TIMEOUT
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ExportError(f"{failure}\n{error}") from None
    if done.returncode:
        raise ExportError("\n".join([failure, *(line[:200] for line in done.stderr.splitlines()[-8:])]))


def _digest(package: Package, file: Path) -> str:
    if package.tool == "npm":
        return base64.b64encode(hashlib.sha512(file.read_bytes()).digest()).decode()
    return hashlib.sha256(file.read_bytes()).hexdigest()
