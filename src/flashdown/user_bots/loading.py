"""Imports a bot, in a process that holds no other, picks its class, and seeds its luck."""

import inspect
import os
import random
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Final

from flashdown.bots.players import Bot
from flashdown.rules.formats.user_values import unknown
from flashdown.user_bots.faults import BotFault
from flashdown.user_bots.messages import Load

_BOT_FOLDER: Final = f"{__package__}.bot_folder"
_SEEDERS: Final = {"numpy.random": "seed", "torch": "manual_seed"}


def load_bot(load: Load) -> Bot:
    """The first instance. A file runs in its own folder, unless its data is in the command's instead.

    Entrants keep their weights beside their code, while a training script saves them where it was run.
    """
    seed_generators(load.luck)
    started_in = Path.cwd()
    if load.module:
        sys.argv = [load.module]
        sys.path.append(str(started_in))
        return _make(load.module, load.class_name)
    from flashdown.user_bots.bot_folder import BOT_FILE, BOT_MODULE

    sys.argv = [str(BOT_FILE)]
    os.chdir(BOT_FILE.parent)
    try:
        return _make(BOT_MODULE, load.class_name)
    except FileNotFoundError as error:
        if started_in.samefile(BOT_FILE.parent):
            raise
        missing = error
    os.chdir(started_in)
    with suppress(FileNotFoundError):
        return _make(BOT_MODULE, load.class_name)
    raise missing


def _make(module_name: str, class_name: str | None) -> Bot:
    module = import_module(module_name)
    # A model that was pickled while the file ran as a script names its classes as those of `__main__`.
    sys.modules["__main__"].__getattr__ = lambda name: _public(module, name)  # type: ignore[method-assign]
    chosen = _named_class(module, class_name) if class_name else _only_class(module)
    if needed := _needed_arguments(chosen):
        raise BotFault(
            f"{chosen.__name__} cannot be made without arguments. Give a default to {', '.join(needed)}"
        )
    bot: Bot = chosen()
    return bot


def _public(module: ModuleType, name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(module, name)


def _bot_classes(module: ModuleType) -> dict[str, type]:
    return {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and callable(getattr(each, "choose", None)) and each is not Bot
    }


def _named_class(module: ModuleType, name: str) -> type:
    classes = _bot_classes(module)
    if name in classes:
        return classes[name]
    if classes and name not in vars(module):
        raise BotFault(unknown("bot", name, tuple(classes)))
    raise BotFault(f"it has no class {name} with a method choose(self, view)")


def _only_class(module: ModuleType) -> type:
    """Imported, private and base classes give way to others, and so do those that need arguments."""
    found = [
        each
        for each in dict.fromkeys(_bot_classes(module).values())
        if not inspect.isabstract(each) and not _is_ours(each)
    ]
    found = [each for each in found if each.__module__ == module.__name__] or found
    found = [each for each in found if not each.__name__.startswith("_")] or found
    found = [each for each in found if not _needed_arguments(each)] or found
    found = [each for each in found if not any(each in other.__mro__[1:] for other in found)]
    if not found:
        raise BotFault("it has no class with a method choose(self, view)")
    if len(found) > 1:
        names = ", ".join(each.__name__ for each in found)
        advice = f"Start the names of all but one with _, or add :{found[-1].__name__} where you name it"
        raise BotFault(f"it has several bots ({names}). {advice}")
    return found[0]


def _is_ours(bot_class: type) -> bool:
    return bot_class.__module__.startswith("flashdown.") and not bot_class.__module__.startswith(_BOT_FOLDER)


def _needed_arguments(bot_class: type) -> list[str]:
    try:
        parameters = inspect.signature(bot_class).parameters.values()
    except ValueError:  # A class written in C may have no signature.
        return []
    return [
        each.name
        for each in parameters
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def seed_generators(luck: int) -> None:
    """Seeds the global generators that a bot may draw on, without importing any for it."""
    random.seed(luck)
    for name, seeder in _SEEDERS.items():
        if module := sys.modules.get(name):
            getattr(module, seeder)(luck)
    sys.meta_path[:] = [
        _SeedOnImport(luck),
        *(each for each in sys.meta_path if not isinstance(each, _SeedOnImport)),
    ]


class _SeedOnImport:
    """A bot may draw numbers as it loads, or import NumPy only at its first move."""

    def __init__(self, luck: int) -> None:
        self._luck = luck

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name in _SEEDERS else None
        if not (spec and spec.loader):
            return None
        run = spec.loader.exec_module

        def run_and_seed(module: ModuleType) -> None:
            run(module)
            if seed := getattr(module, _SEEDERS[name], None):
                seed(self._luck)

        spec.loader.exec_module = run_and_seed  # type: ignore[method-assign]
        return spec
