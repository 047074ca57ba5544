"""Finds the class that `mybot.py:Class` or `module:Class` names, for the simulator and the server."""

import os
import signal
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from multiprocessing import parent_process
from pathlib import Path
from threading import Thread
from types import FrameType, ModuleType
from typing import Final
from zlib import crc32

from flashdown.bot_imports import Imports
from flashdown.bots.players import Bot
from flashdown.rules.formats.user_values import unknown

_OURS: Final = (str(Path(__file__).parent), "<frozen", str(Path(traceback.__file__).parent / "importlib"))


class ProgramError(Exception):
    """A bot cannot be loaded."""


def read_spec(spec: str) -> tuple[Path | str, str]:
    """The bot's file or module, and the name of its class."""
    source, _, name = (part.strip() for part in spec.rpartition(":"))
    if not source or not name.isidentifier():
        raise ProgramError(f"{spec!r} names no class: write mybot.py:Class or module:Class")
    return Path(os.path.expanduser(source)) if source.lower().endswith(".py") else source, name  # noqa: PTH111


def in_full(spec: str) -> str:
    """It still finds the bot once some bot has changed the current folder."""
    source, name = read_spec(spec)
    return f"{source.absolute()}:{name}" if isinstance(source, Path) else spec


def imports_of(spec: str) -> Imports:
    """Where a process has several bots, this is entered before each call to one."""
    source, _ = read_spec(spec)
    return Imports.of(source.resolve().parent if isinstance(source, Path) else Path.cwd())


def load_bot_class(spec: str) -> Callable[[], Bot]:
    """It runs the bot's code, with all the rights of this process, and leaves its imports entered."""
    source, name = read_spec(spec)
    imports_of(spec).enter()
    try:
        module = _from_file(source) if isinstance(source, Path) else import_module(source)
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
    # In a package, a file called random.py does not replace that module, and `from . import` works.
    package = f"flashdown_bot_{crc32(bytes(path.parent))}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(path.parent)]
    name = f"{package}.{path.stem.replace('.', '-')}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def serve_parent() -> None:
    """For a worker process: it leaves Ctrl-C to its parent, and ends when that does, however that is."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def own_traceback(error: BaseException) -> str:
    """Without the frames that led into the bot's code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_OURS):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def own_stack(frame: FrameType) -> str:
    """Where a running bot is, without the frames that led into its code."""
    stack = traceback.extract_stack(frame)
    ours = [each.filename.startswith(_OURS) for each in stack]
    entered = [place for place in range(1, len(stack)) if ours[place - 1] and not ours[place]]
    return "".join(traceback.format_list(stack[entered[0] :])).rstrip() if entered else ""
