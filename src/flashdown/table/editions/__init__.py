"""What an edition may add to a table: a `LESSON` in `NAME/lesson.py`, and a `UNIT` in `NAME/unit.py`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from flashdown.rules.editions import EditionName
from flashdown.table.modes.guided import Lesson
from flashdown.table.modes.unit.unit import Unit


def lesson_of(edition: EditionName) -> Lesson | None:
    lesson: Lesson | None = _found(edition, "lesson")
    return lesson


def unit_of(edition: EditionName) -> type[Unit] | None:
    unit: type[Unit] | None = _found(edition, "unit")
    return unit


@cache
def _found(edition: EditionName, part: str) -> Any:
    package = f"{__name__}.{edition}"
    if find_spec(package) and find_spec(f"{package}.{part}"):
        return getattr(import_module(f"{package}.{part}"), part.upper())
    return None
