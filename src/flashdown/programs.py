"""Finds the class that `mybot.py:Class` or `module:Class` names, for the simulator and the server."""

import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from multiprocessing import parent_process
from pathlib import Path
from threading import Thread
from types import ModuleType
from zlib import crc32

from flashdown.bots.players import Bot
from flashdown.rules.typed import unknown

_folders: set[Path] = set()  # Those that bots have been loaded from.


class ProgramError(Exception):
    """A bot cannot be loaded."""


@cache
def load_bot_class(spec: str) -> Callable[[], Bot]:
    """It runs the bot's code, with all the rights of this process."""
    source, _, name = (part.strip() for part in spec.rpartition(":"))
    if not source or not name.isidentifier():
        raise ProgramError(f"{spec!r} names no class: write mybot.py:Class or module:Class")
    try:
        module = (
            _from_file(Path(source).expanduser()) if source.lower().endswith(".py") else _imported(source)
        )
    except ProgramError:
        raise
    except (Exception, SystemExit) as error:
        raise ProgramError(f"{source} cannot be loaded:\n{own_traceback(error)}") from None
    classes = {key: each for key, each in vars(module).items() if isinstance(each, type)}
    bots = tuple(
        key for key, each in classes.items() if callable(getattr(each, "choose", None)) and each is not Bot
    )
    if name not in bots:
        lacking = name in classes or not bots
        cause = (
            f"it has no class {name} with a method choose(self, view)"
            if lacking
            else unknown("bot", name, bots)
        )
        raise ProgramError(f"{source}: {cause}")
    return classes[name]


def _from_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise ProgramError(f"there is no file {path}")
    path = path.resolve()
    name = f"flashdown_bot_{crc32(bytes(path))}"  # A file called random.py must not replace that module.
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None
        assert spec.loader is not None
        _offer_modules_in(path.parent)
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _offer_modules_in(folder: Path) -> None:
    """Two versions of a bot are apt to have helpers of the same name, and each must get its own."""
    names = {each.stem for each in folder.iterdir() if each.suffix == ".py" or each.is_dir()}
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], getattr(module, "__file__", None) or ""
        if top in names and any(file.startswith(str(other / top)) for other in _folders if other != folder):
            del sys.modules[name]
    earlier = [place for place, entry in enumerate(sys.path) if Path(entry) in _folders]
    sys.path.insert(min(earlier, default=len(sys.path)), str(folder))
    _folders.add(folder)


def serve_parent() -> None:
    """For a worker process: it leaves Ctrl-C to its parent, and ends when that does, however that is."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _imported(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return import_module(name)


def own_traceback(error: BaseException) -> str:
    """Without the frames that led into the bot's code."""
    frames, ours = (
        error.__traceback__,
        (str(Path(__file__).parent), "<frozen", str(Path(traceback.__file__).parent / "importlib")),
    )
    while frames and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
