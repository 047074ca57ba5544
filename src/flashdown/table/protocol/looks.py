"""A player's picture and colour, by which a child who cannot read finds themselves."""

from collections.abc import Iterable, Sequence
from typing import Final, Literal, TypeVar, get_args

from msgspec import Struct

from flashdown.rules.refusal import IllegalMoveError, Refusal

# These names are stored, so none may be dropped.
Picture = Literal[
    "fox", "cat", "panda", "frog", "owl", "lion", "rabbit", "penguin",
    "dog", "pig", "monkey", "koala", "tiger", "bear", "mouse", "cow",
    "chick", "unicorn", "octopus", "whale", "bee", "dragon", "ghost", "alien",
]  # fmt: skip
Tint = Literal["pink", "aqua", "lilac", "peach", "lime", "sky", "sand", "orchid", "mint", "stone"]
PICTURES: Final[tuple[Picture, ...]] = get_args(Picture)
TINTS: Final[tuple[Tint, ...]] = get_args(Tint)

_T = TypeVar("_T")


class Look(Struct, frozen=True, gc=False):
    picture: Picture | None  # A bot has its own.
    tint: Tint


def distinct_looks(wanted: Sequence[Look | None]) -> list[Look]:
    """For ten at most. Of two who want the same picture or colour, the first keeps it."""
    pictures = _assign_unique([each.picture if each else None for each in wanted], PICTURES)
    return list(map(Look, pictures, _assign_unique([each.tint if each else None for each in wanted], TINTS)))


def _assign_unique(wanted: Sequence[_T | None], choices: Sequence[_T]) -> list[_T]:
    spare = (each for each in choices if each not in wanted)
    return [
        each if each and wanted.index(each) == place else next(spare) for place, each in enumerate(wanted)
    ]


def check_is_free(look: Look, others: Iterable[Look | None]) -> None:
    if any(other and (other.picture == look.picture or other.tint == look.tint) for other in others):
        raise IllegalMoveError(Refusal("look_taken"))
