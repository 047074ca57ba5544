"""Seeds the global generators that a bot may draw on, without importing any for it."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Final

_SEEDERS: Final = {"numpy.random": "seed", "torch": "manual_seed"}


def seed_generators(luck: int) -> None:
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
