"""Two versions of a bot are apt to have modules of the same name, and each must get its own.

A folder's modules are in `sys.modules` only while its bot runs. Unlike a hook on `import`, that also
serves `importlib`, `pickle`, and a bot that adds to `sys.path`.
"""

import os
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import ClassVar, Final

_INSTALLED: Final = (sysconfig.get_path("purelib"), sysconfig.get_path("platlib"))


class Imports:
    """What the bots of one folder have imported from it, and where they look."""

    _all: ClassVar[dict[Path, "Imports"]] = {}
    _current: ClassVar["Imports | None"] = None
    _shared: ClassVar[set[str]] = set()  # The names of the modules that are no bot's own.
    _usual_path: ClassVar[list[str]] = []

    def __init__(self, folder: Path) -> None:
        # The folder comes after Python's and the installed modules, but before the current folder.
        here = [entry for entry in sys.path if Path(entry).resolve() == Path.cwd()]
        self._libraries = {entry for entry in sys.path if entry not in here}
        self._path = [*(entry for entry in sys.path if entry not in here), str(folder), *here]
        self._libraries.discard(str(folder))
        self._modules: dict[str, ModuleType] = {}
        self._mark = _mark()
        self._working_folder = Path.cwd()

    @classmethod
    def of(cls, folder: Path) -> "Imports":
        if folder not in cls._all:
            cls.leave()
            cls._all[folder] = cls(folder)
        return cls._all[folder]

    def enter(self) -> None:
        """It holds until another is entered, so it costs nothing while there is only one."""
        if Imports._current is self:
            return
        if Imports._current:
            Imports._current._put_away()
        else:
            Imports._shared, Imports._usual_path = set(sys.modules), sys.path
        sys.modules.update(self._modules)
        with suppress(OSError):  # Another bot may have moved to its own folder.
            os.chdir(self._working_folder)
        Imports._current, sys.path, self._mark = self, self._path, _mark()

    @classmethod
    def leave(cls) -> None:
        if cls._current:
            cls._current._put_away()
            cls._current, sys.path = None, cls._usual_path

    def _put_away(self) -> None:
        self._path = sys.path
        with suppress(OSError):
            self._working_folder = Path.cwd()
        names = self._modules if self._mark == _mark() else self._own_names()
        self._modules = {name: sys.modules.pop(name) for name in names if name in sys.modules}

    def _own_names(self) -> set[str]:
        added = [entry for entry in map(str, self._path) if entry not in self._libraries]
        for entry in added:
            if entry.startswith(_INSTALLED):  # A library added it, and will not do so again for the next bot.
                for each in self._all.values():
                    each._libraries.add(entry)
                    each._path += [] if entry in each._path else [entry]
        folders = {Path(entry).resolve() for entry in added if entry not in self._libraries}
        new = sys.modules.keys() - self._shared
        tops = {name for name in new if name in self._modules or ("." not in name and _is_in(name, folders))}
        own = {name for name in new if name.partition(".")[0] in tops}
        self._shared.update(new - own)
        return own


def _mark() -> tuple[int, str]:
    """It changes with any import."""
    return len(sys.modules), next(reversed(sys.modules))


def _is_in(name: str, folders: set[Path]) -> bool:
    about = getattr(sys.modules[name], "__dict__", {})  # A lazy module would take `getattr` for a use.
    places = about.get("__path__") or [about.get("__file__")]
    return any(isinstance(place, str) and Path(place).parent.resolve() in folders for place in places)
