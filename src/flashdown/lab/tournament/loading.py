"""Makes an entrant's bot, in a process that holds no other."""

import inspect
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Final

from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.lab.tournament.entrants import Entrant
from flashdown.programs import ProgramError

_MODULE: Final = "flashdown_entrant"  # A file called random.py must not replace that module.


def make_entrant(entrant: Entrant, luck: int) -> Bot:
    if entrant.file is None:
        return BOTS[entrant.name](Random(luck))
    bot: Bot = _bot_class(_run(entrant.file, entrant.has_own_folder))()
    return bot


def _run(file: Path, has_own_folder: bool) -> ModuleType:
    folder = str(file.parent)
    os.chdir(folder)  # So that it finds its weights by their name.
    sys.argv = [str(file)]
    # In the shared folder, a rival called numpy.py must not come before the real one.
    sys.path.insert(0 if has_own_folder else len(sys.path), folder)
    loader = SourceFileLoader(_MODULE, str(file))
    # It is a package, so that `from . import helper` works too.
    spec = spec_from_file_location(_MODULE, file, loader=loader, submodule_search_locations=[folder])
    assert spec is not None
    module = sys.modules[_MODULE] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _bot_class(module: ModuleType) -> type:
    """Of the classes with `choose`, those defined in the file come first, and a base gives way."""
    classes = {
        each: None
        for each in vars(module).values()
        if isinstance(each, type)
        and callable(getattr(each, "choose", None))
        and not inspect.isabstract(each)
        and not each.__module__.startswith("flashdown.")
    }
    found = [each for each in classes if each.__module__ == _MODULE] or list(classes)
    found = [each for each in found if not each.__name__.startswith("_")] or found
    found = [each for each in found if not any(each in other.__mro__[1:] for other in found)]
    if not found:
        raise ProgramError(
            "it has no class with a method choose(self, view). If it is no entrant, start its name with _"
        )
    if len(found) > 1:
        names = ", ".join(each.__name__ for each in found)
        raise ProgramError(f"it has several bots ({names}). Start the names of all but one with _")
    return found[0]
