"""What a server's own bots are called, in the lobby and in stored seats."""

import json
import logging
import os
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from flashdown.programs import read_spec

_log: Final = logging.getLogger(__name__)


class _Source(NamedTuple):
    kind: str  # The name of the class.
    parts: tuple[str, ...]  # A module's name, or a file's and those of the folders above it.


class ProgramNames(dict[str, str]):
    """Each bot's spec, by its name today. Indexing also finds it by a name that it had among other bots."""

    def __init__(self, specs: Iterable[str]) -> None:
        self._specs = {_source(spec): spec for spec in specs}
        self._holders = {_name(source, list(self._specs)): source for source in self._specs}
        super().__init__({name: self._specs[source] for name, source in self._holders.items()})

    def __missing__(self, name: str) -> str:
        if (source := self._holders.get(name)) in self._specs:
            return self._specs[source]
        kind, _, hint = name.partition(" (")
        wanted = hint.removesuffix(")").split("/")[::-1] if hint else []
        for source, spec in self._specs.items():
            parts = iter(source.parts)
            if source.kind == kind and all(part in parts for part in wanted):
                return spec
        raise KeyError(name)

    def remember_in(self, file: Path) -> None:
        """A name may come to fit two bots. The file keeps it for the one that had it."""
        try:
            earlier = msgspec.json.decode(file.read_bytes(), type=dict[str, _Source])
        except (OSError, msgspec.DecodeError):
            earlier = {}
        self._holders = earlier | self._holders
        for source in self._specs:
            self._holders[source.kind] = _source(self[source.kind])
        if self._holders != earlier:
            try:
                file.write_text(json.dumps(self._holders), encoding="utf-8")
            except OSError as error:
                _log.warning("The bots' names cannot be kept in %s: %s", file, error.strerror)


def _source(spec: str) -> _Source:
    place, kind = read_spec(spec)
    if isinstance(place, str):
        return _Source(kind, (place,))
    # Links are not followed, since one may lead to each new version in turn.
    return _Source(kind, Path(os.path.abspath(place)).parts[::-1])  # noqa: PTH100


def _name(source: _Source, among: Sequence[_Source]) -> str:
    """Players see it, so it has only those parts of the path that tell it from its namesakes."""
    depths = {
        next(depth for depth, (a, b) in enumerate(zip_longest(source.parts, other.parts)) if a != b)
        for other in among
        if other.kind == source.kind and other != source
    }
    hint = "/".join(part for depth, part in reversed(list(enumerate(source.parts))) if depth in depths)
    return f"{source.kind} ({hint})" if hint else source.kind
