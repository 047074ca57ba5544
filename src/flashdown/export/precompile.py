"""Runs inside Pyodide. It plays every game, and then writes the bytecode of the modules that were used.

`stdlib` is a zip. `game` is a line of JSON with each file's name and size, and then those files.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pkgutil import walk_packages
from random import Random

SITE = "/build/site"
# What is imported only when something has gone wrong, or for text in another encoding.
LAZY_IMPORTS = (
    "traceback",
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "unicode_escape", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
)


def play_everything() -> None:
    from flashdown.bots.levels import LEVELS
    from flashdown.rules.editions import EDITIONS
    from flashdown.rules.options import Rules
    from flashdown.table.commands import Received
    from flashdown.table.opening import open_table
    from flashdown.table.protocol.messages import WIRE_VERSION, Hello, NewTable
    from flashdown.table.protocol.settings import Settings
    from flashdown.table.simulated import SimulatedTable
    from flashdown.worker import tables

    for edition in EDITIONS:
        request = NewTable(Settings(Rules(edition, target=0, hand_size=3)), bots=LEVELS, start=True)
        table = SimulatedTable(open_table("CDFHJ", request, Random(1), 0)[0], Random(1))
        table.handle(Received(1, Hello(WIRE_VERSION, screen=True)))
        while table.skip_to_wake():
            pass
        tables.create(json.dumps({"settings": {"rules": {"edition": edition}}, "name": "Zo\u00eb"}), 0)


def files_in_use() -> set[str]:
    """Call it before importing this script's own tools, or they would be shipped too."""
    sys.path.append(SITE)
    ours = [each.name for each in walk_packages([f"{SITE}/flashdown"], "flashdown.")]
    for name in (*LAZY_IMPORTS, *ours):
        import_module(name)
    play_everything()
    # A frozen module has a `__file__` too, but is inside the interpreter.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return {spec.origin for spec in specs if spec and spec.origin}


def bytecode(name: str, source: bytes) -> bytes:
    optimize = 0 if name.startswith("_pyodide/") else 2  # It reads its own docstrings as it starts.
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write_stdlib(used: set[str]) -> None:
    from zipfile import ZipFile, ZipInfo

    whole = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(whole) as source, ZipFile("/build/stdlib", "w") as trimmed:
        for name in sorted(source.namelist()):
            if f"{whole}/{name}" in used:
                trimmed.writestr(ZipInfo(f"{name}c"), bytecode(name, source.read(name)))


def write_game(used: set[str]) -> None:
    from pathlib import Path

    files = {}
    for file in sorted(Path(SITE).rglob("*.*")):
        name = file.relative_to(SITE).as_posix()
        if file.suffix == ".py" and str(file) in used:
            files[f"{name}c"] = bytecode(name, file.read_bytes())
        elif file.suffix == ".json":
            # A look-alike's name in Unicode is two thirds of the largest file, and is never read.
            data = json.loads(
                file.read_bytes(),
                object_hook=lambda each: {"c": each["c"]} if each.keys() == {"c", "n"} else each,
            )
            files[name] = json.dumps(data, separators=(",", ":")).encode()
        elif file.suffix == ".so":
            files[name] = file.read_bytes()
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    Path("/build/game").write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))


if __name__ == "__main__":
    in_use = files_in_use()
    write_stdlib(in_use)
    write_game(in_use)
