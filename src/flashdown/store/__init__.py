"""Keeps each table's record: a numbered list of entries that mean nothing here."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from typing import Any, NamedTuple, Protocol


class StoreError(Exception):
    """The store could not be opened, read or written. An append may or may not have happened."""


class OpeningError(StoreError):
    def __init__(self, cause: str, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy  # What would mend it, other than using another store.


class DamagedError(StoreError):
    """One table's entries cannot be read, and trying again will not help."""


class TakenError(StoreError):
    """The table has been taken since, so nothing was added."""


class Row(NamedTuple):
    code: str
    number: int
    written: int  # Unix time
    data: bytes


class Store(Protocol):
    shared: bool
    """Whether other servers may take its tables."""

    async def take(self, code: str) -> int:
        """Raises the table's epoch, and returns it. Whoever had it before can add nothing from now on."""

    async def epochs(self, codes: Sequence[str]) -> dict[str, int]:
        """Of those that exist and have been taken."""

    def append(self, code: str, first: int, entries: Sequence[bytes], epoch: int = 0) -> Awaitable[None]:
        """Adds the entries, all or none, numbered from `first`. A number that is in use is an error.

        Epoch 0 is for a table that nobody has taken yet, and makes one if need be.
        """

    async def replace(self, code: str, entries: Sequence[bytes], epoch: int) -> None:
        """Puts these in place of all the table's entries, at one stroke. With none, the table is deleted."""

    async def read(self, code: str) -> list[bytes]:
        """The table's entries in order; none if there is no such table. A gap raises DamagedError."""

    async def probe(self) -> None:
        """Raises StoreError unless there is room to write."""

    async def pass_time(self, seconds: int) -> None:
        """Says that the server has run for this much longer. No other time ages a table."""

    def unused_for(self, seconds: int) -> AsyncIterator[str]:
        """The codes of the tables that are this old. An age counts from the first call after a use."""

    async def delete(self, code: str, unused_for: int) -> bool:
        """Only if it is still this old. Returns whether it was deleted."""

    async def close(self) -> None:
        """Raises StoreError if what was stored may not last."""


def in_order(rows: Sequence[Sequence[Any]]) -> list[bytes]:
    """The entries, from rows of a number and an entry."""
    for expected, (number, _) in enumerate(rows):
        if number != expected:
            raise DamagedError(f"entry {expected} is missing")
    return [data for _, data in rows]
