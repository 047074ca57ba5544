"""A connection is sent the room once, and from then on only the parts of it that have changed."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET
from msgspec.structs import fields, replace

from flashdown.table.protocol.updates import Patch, Room, SeasonInfo, State

# These are compared field by field, and their lists item by item. Anything else is replaced whole.
_FIELDS = {kind: {each.encode_name: each for each in fields(kind)} for kind in (Room, SeasonInfo)}


def patches_between(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Patch]:
    if old == new:
        return
    if type(old) is type(new) and type(new) in _FIELDS:
        for key, field in _FIELDS[type(new)].items():
            before, value = getattr(old, field.name), getattr(new, field.name)
            if value is field.default and value is not before:
                yield Patch((*path, key))
            elif value is not before:
                yield from patches_between(before, value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, (before, value) in enumerate(zip(old, new, strict=True)):
            yield from patches_between(before, value, (*path, place))
    else:
        yield Patch(path, new)


def room_after(room: Room | None, state: State) -> Room:
    """`room` is the one that the connection had before."""
    room = state.room or room
    assert room is not None
    for patch in state.patches:
        room = _patched(room, patch.path, patch.value)
    return room


def _patched(whole: Any, path: tuple[Any, ...], value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(whole, list):
        return [*whole[:step], _patched(whole[step], rest, value), *whole[step + 1 :]]
    field = _FIELDS[type(whole)][step]
    part = _patched(getattr(whole, field.name), rest, value)
    return replace(whole, **{field.name: field.default if part is UNSET else part})
