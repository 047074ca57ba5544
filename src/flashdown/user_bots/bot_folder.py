"""A package whose modules are the files in the folder of this process's bot.

So a bot called random.py does not replace that module, and `from . import helper` works. The environment
says which folder it is, so a worker that the bot spawns can unpickle the bot's functions by their names.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Final

from flashdown.user_bots.finding import PYTHON_SUFFIX
from flashdown.user_bots.messages import FILE_VARIABLE, OWN_FOLDER_VARIABLE

BOT_FILE: Final = Path(os.environ[FILE_VARIABLE])
_STEM: Final = PYTHON_SUFFIX.sub("", BOT_FILE.name).replace(".", "_") or "bot"
BOT_MODULE: Final = f"{__name__}.{_STEM}"

# A link's helpers may be beside it, or beside the file that it leads to.
__path__ = list(dict.fromkeys(str(file.parent) for file in (BOT_FILE, BOT_FILE.resolve())))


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
    elsewhere = [entry for entry in sys.path if entry not in __path__]
    spec = PathFinder.find_spec(name, elsewhere)
    return name in (*sys.stdlib_module_names, "flashdown", "__main__") or bool(spec and spec.origin)


sys.meta_path.insert(0, _BotFinder())
# A folder of its own comes first, as a script's does. A shared one comes last, since a rival may be called
# numpy.py, and so does that of a bot that would hide a module itself.
if os.environ[OWN_FOLDER_VARIABLE] and not _is_taken(_STEM):
    sys.path[:0] = __path__
else:
    sys.path += __path__
