"""The editions. Each is a module here, whose `EDITION` says all that is its own."""

from functools import cache
from importlib import import_module
from typing import Final, Literal, get_args

from flashdown.rules.edition import Edition

EditionName = Literal["flash", "showdown", "classic", "attack"]  # In the order that they are offered.

EDITIONS: Final[tuple[EditionName, ...]] = get_args(EditionName)
DEFAULT_EDITION: Final = EDITIONS[0]
PLAINEST_EDITION: Final[EditionName] = "classic"


@cache
def edition_named(name: EditionName) -> Edition:
    edition: Edition = import_module(f"{__name__}.{name}").EDITION
    return edition
