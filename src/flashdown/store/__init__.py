"""Keeps each table's record, a numbered list of entries, and apart from that its archive of past matches."""

import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple, Protocol

# All that a store knows of what entries mean: a table with one that starts like this is kept.
# Both databases index those entries, so that listing kept tables reads no others.
KEPT_MARK: Final = b'{"type":"titled"'
LAST_NUMBER: Final = 2**31 - 1

Part = Literal["entries", "archive"]


class StoreError(Exception):
    """The store could not be opened, read or written. An append may or may not have happened."""


class OpeningError(StoreError):
    def __init__(self, cause: str, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy  # What would fix it, other than using another store.


class DamagedError(StoreError):
    """One table's entries cannot be read, and trying again will not help."""


class TakenError(StoreError):
    """Another server has taken the table, or its code is in use, so nothing was added."""


class Row(NamedTuple):
    code: str
    number: int
    written: int  # Unix time
    data: bytes


class Record(NamedTuple):
    code: str
    entries: list[bytes]


class Snapshot(Protocol):
    """A store as it was at one moment, while servers may go on writing. Reading it writes nothing."""

    owner_key: str | None
    """None in layout 1."""

    def rows(self, part: Part) -> AsyncGenerator[Row]:
        """In order of code and number."""

    def kept(self) -> AsyncIterator[Record]:
        """The same as `Store.kept`."""


class Store(Protocol):
    shared: bool
    """Whether other servers may take its tables."""

    async def take(self, code: str) -> int:
        """Raises the table's epoch, and returns it. An append with an earlier epoch then fails."""

    async def epochs(self, codes: Sequence[str]) -> dict[str, int]:
        """The epoch of each of these tables that exists and has been taken."""

    def append(self, code: str, first: int, entries: Sequence[bytes], epoch: int = 0) -> Awaitable[None]:
        """Adds the entries, all or none, numbered from `first`. A number that is in use is an error.

        Epoch 0 is for a table that nobody has taken yet, and makes one if need be.
        """

    async def make(self, code: str, entries: Sequence[bytes], archive: Mapping[int, bytes]) -> None:
        """Adds a whole table in one transaction. Raises TakenError if the code is in use."""

    async def replace(
        self,
        code: str,
        entries: Sequence[bytes],
        epoch: int,
        archive: Mapping[int, bytes] | None = None,
        erase_before: int = 0,
    ) -> None:
        """Puts these in place of all the table's entries. With none, the table and its archive are deleted.

        In the same transaction its archive gains `archive`, and loses all numbered below `erase_before`.
        """

    async def read(self, code: str) -> list[bytes]:
        """The table's entries in order; none if there is no such table. A gap raises DamagedError."""

    async def read_archive(self, code: str, first: int = 0, last: int = LAST_NUMBER) -> dict[int, bytes]:
        """What the table's archive has from `first` to `last`, both included."""

    def kept(self) -> AsyncIterator[Record]:
        """The kept tables in order of code, with whatever entries a damaged one still has."""

    async def owner_key(self) -> str:
        """It is read each time, since another server may have replaced it."""

    async def replace_owner_key(self, old: str, new: str) -> bool:
        """Replaces the key if it is still `old`, and returns whether it did."""

    async def has_reached(self, size: int) -> bool:
        """Whether its tables take this many bytes. Room that deleted ones have left does not count."""

    async def probe(self) -> None:
        """Raises StoreError unless there is room to write."""

    async def pass_time(self, seconds: int) -> None:
        """Ages every table by this much running time. The date plays no part in their age."""

    def unused_for(self, seconds: int) -> AsyncIterator[str]:
        """The codes of the tables that are this old. An age counts from the first call after a use."""

    async def delete(self, code: str, unused_for: int) -> bool:
        """Deletes the table if it is still this old, and returns whether it did."""

    async def close(self) -> None:
        """Raises StoreError if what was stored may not last."""


def new_owner_key() -> str:
    return secrets.token_hex(16)


def in_order(rows: Sequence[Sequence[Any]]) -> list[bytes]:
    """The entries, from rows of a number and an entry."""
    for expected, (number, _) in enumerate(rows):
        if number != expected:
            raise DamagedError(f"entry {expected} is missing")
    return [data for _, data in rows]
