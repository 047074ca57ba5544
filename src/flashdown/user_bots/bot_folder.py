"""A package whose modules are the files in the folder of this process's bot.

So a bot called random.py does not replace that module, and `from . import helper` works. The environment
says which folder it is, so a worker that the bot spawns can unpickle the bot's functions by their names.
"""

import builtins
import os
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from flashdown.user_bots.messages import FILE_VARIABLE, OWN_FOLDER_VARIABLE

BOT_FILE: Final = Path(os.environ[FILE_VARIABLE])
_FOLDER: Final = str(BOT_FILE.parent)
_STEM: Final = re.sub(r"(?i)(\.py)+(\.txt)?\Z", "", BOT_FILE.name).replace(".", "_") or "bot"
BOT_MODULE: Final = f"{__name__}.{_STEM}"
_import: Final = builtins.__import__

__path__ = [_FOLDER]


class _BotFinder:
    """Finds the bot's file whatever it is called."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != BOT_MODULE:
            return None
        loader = _BotLoader(name, str(BOT_FILE))
        return spec_from_file_location(name, BOT_FILE, loader=loader, submodule_search_locations=None)


class _BotLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if not _is_taken(_STEM):  # A helper that imports the bot's file must not run it a second time.
            sys.modules[_STEM] = module
        super().exec_module(module)


def _is_taken(name: str) -> bool:
    """Whether Python, or something installed, has a module of that name."""
    elsewhere = [entry for entry in sys.path if entry != _FOLDER]
    spec = PathFinder.find_spec(name, elsewhere)
    return name in (*sys.stdlib_module_names, "flashdown", "__main__") or bool(spec and spec.origin)


def _import_own_first(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    """The bot's code gets its helper called queue.py, while libraries still get the real one."""
    if not level and (top := name.partition(".")[0]) in _NAMESAKES and globals:
        importer = Path(globals.get("__file__") or "")
        if (
            importer.is_relative_to(_FOLDER)
            and importer.stem != top
            and "site-packages" not in importer.parts
        ):
            return _import(name, {"__package__": __name__}, None, fromlist, 1)
    return _import(name, globals, locals, fromlist, level)


def _namesakes() -> set[str]:
    """The bot's own modules that are named like another. In a shared folder they would be its rivals."""
    if not os.environ.get(OWN_FOLDER_VARIABLE):
        return set()
    folder = BOT_FILE.parent
    names = {file.stem for file in folder.glob("*.py")} | {
        file.parent.name for file in folder.glob("*/__init__.py")
    }
    return set(filter(_is_taken, names - {_STEM, "flashdown"}))


sys.meta_path.insert(0, _BotFinder())
if _FOLDER not in sys.path:
    sys.path.append(_FOLDER)  # Last, so that a rival called numpy.py does not come before the real one.
_NAMESAKES: Final = _namesakes()
if _NAMESAKES:
    builtins.__import__ = _import_own_first
