"""The engine's files: Pyodide, with our code and only as much of the standard library as it uses.

It starts from bytecode, not a memory snapshot. A snapshot would start sooner, but it is several times the
size, rests on a private interface of Pyodide's, and crashes when it is restored if it holds msgspec.
"""

import json
import zipfile
from pathlib import Path
from typing import Final

from flashdown.export.built import built_once
from flashdown.export.downloads import COMPRESSOR, PYODIDE, WHEELS, fetch, find_program, run, unpack
from flashdown.export.stubs import STDLIB_STUBS, WHEEL_STUBS

_PACKAGE: Final = Path(__file__).parents[1]
_SHIPPED: Final = ("__init__.py", "events.py", "rules", "bots", "table", "worker")
COMPILED: Final = ("stdlib.bin", "game.bin")
_TOOLS: Final = ("precompile.mjs", "precompile.py")
_LARGE: Final = {
    "glue": "pyodide/pyodide.asm.mjs",
    "wasm": "pyodide/pyodide.asm.wasm",
    "stdlib": "stdlib",
    "game": "game",
}


def engine_files(cache: Path) -> dict[str, bytes]:
    """The large ones are compressed here, since a host may not do it."""
    sources = _sources()
    inputs = (PYODIDE, COMPRESSOR, WHEELS, STDLIB_STUBS, sources, Path(__file__).read_bytes())
    return built_once("engine", inputs, lambda folder: _build(folder, sources, cache), cache)


def _sources() -> dict[str, bytes]:
    """The files to build from, by their path in the build folder."""
    files = [file for part in _SHIPPED for file in (_PACKAGE / part, *sorted((_PACKAGE / part).rglob("*")))]
    ours = [file for file in files if file.suffix in (".py", ".json")]
    found = {f"site/flashdown/{file.relative_to(_PACKAGE).as_posix()}": file.read_bytes() for file in ours}
    found |= {f"site/{name}": source.encode() for name, source in WHEEL_STUBS.items()}
    return found | {name: (_PACKAGE / "export" / name).read_bytes() for name in _TOOLS}


def _build(folder: Path, sources: dict[str, bytes], cache: Path) -> dict[str, bytes]:
    node = find_program("node")
    for package in (PYODIDE, COMPRESSOR):
        unpack(package, folder / package.name, cache)
    _stub_stdlib(folder / "pyodide/python_stdlib.zip")
    for wheel in WHEELS:
        with zipfile.ZipFile(fetch(wheel, cache)) as opened:
            opened.extractall(folder / "site")
    for name, content in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    run(
        [node, _TOOLS[0], *_LARGE.values()],
        folder,
        "Node could not build the engine. Is it Node 18 or later?",
    )
    lock = json.loads((folder / "pyodide/pyodide-lock.json").read_bytes())
    return {
        "loader.js": (folder / "pyodide/pyodide.mjs").read_bytes(),  # Not every host knows .mjs.
        "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        **{f"{name}.bin": (folder / f"{source}.gz").read_bytes() for name, source in _LARGE.items()},
    }


def _stub_stdlib(stdlib: Path) -> None:
    with zipfile.ZipFile(stdlib) as whole:
        modules = {name: STDLIB_STUBS.get(name) or whole.read(name) for name in whole.namelist()}
    with zipfile.ZipFile(stdlib, "w") as changed:
        for name, source in modules.items():
            changed.writestr(name, source)
