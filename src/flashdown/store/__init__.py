"""Keeps each table's record: a numbered list of entries that mean nothing here."""

from collections.abc import Sequence
from typing import Protocol


class StoreError(Exception):
    """The store could not be opened, read or written. An append may or may not have happened."""


class Store(Protocol):
    async def append(self, code: str, first: int, entries: Sequence[bytes]) -> None:
        """Adds the entries, all or none, numbered from `first`. A number that is taken is an error."""

    async def read(self, code: str) -> list[bytes]:
        """The table's entries in order; none if there is no such table."""

    async def close(self) -> None: ...
