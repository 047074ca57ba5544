"""Keeps each table's record: a numbered list of entries that mean nothing here."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from typing import Protocol


class StoreError(Exception):
    """The store could not be opened, read or written. An append may or may not have happened."""


class OpeningError(StoreError):
    def __init__(self, cause: str, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy  # What would mend it, other than using another store.


class DamagedError(StoreError):
    """One table's entries cannot be read, and trying again will not help."""


class Store(Protocol):
    def append(self, code: str, first: int, entries: Sequence[bytes]) -> Awaitable[None]:
        """Adds the entries, all or none, numbered from `first`. A number that is taken is an error."""

    async def read(self, code: str) -> list[bytes]:
        """The table's entries in order; none if there is no such table. A gap raises DamagedError."""

    async def probe(self) -> None:
        """Raises StoreError unless there is room to write."""

    def untouched_since(self, time: int) -> AsyncIterator[str]:
        """The codes of the tables whose last entry is from before this Unix time."""

    async def delete(self, code: str) -> None: ...

    async def close(self) -> None: ...
