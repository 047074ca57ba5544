"""What lets the modules that `pyproject.toml` lists behave alike whether or not mypyc has compiled them.

One difference remains: compiled code checks its arguments' types as it runs.
"""

import copyreg
from types import BuiltinMethodType
from typing import TYPE_CHECKING, Any, TypeVar

# A compiled class can be copied, pickled and subclassed only with `allow_interpreted_subclasses`.
# `serializable` would do for the first two, but then an inherited `__init__` is never called.
__all__ = ["mypyc_attr", "reduced", "twin_of"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_):
        return lambda made: made


_T = TypeVar("_T")


def twin_of(original: _T) -> _T:
    """A shallow copy, of a compiled object too, which has no `__dict__` but for a subclass's."""
    twin = type(original).__new__(type(original))
    own = getattr(original, "__dict__", {})
    if hasattr(original, "__setstate__"):
        twin.__setstate__(original.__getstate__())  # type: ignore[attr-defined]
    if own:
        twin.__dict__.update(own)
    return twin


def reduced(original: object) -> tuple[Any, ...]:
    """For `__reduce__`. A compiled object's own state leaves out what a subclass has added."""
    state = original.__getstate__()
    if isinstance(state, dict) and isinstance(original.__getstate__, BuiltinMethodType):
        state = state | getattr(original, "__dict__", {})
    return copyreg.__newobj__, (type(original),), state  # type: ignore[attr-defined]
