"""The I/O that `web/export/worker.js` does for a table, and the text in which a record comes."""

from typing import Protocol

import msgspec

from flashdown.table.commands import Rewrite


class Browser(Protocol):
    def now(self) -> int: ...

    def store(self, entries: str, rewrite: Rewrite | None) -> None:
        """It answers by calling `stored`, unless the table is erased."""

    def read_archive(self, first: int, last: int) -> None:
        """It answers by calling `archive_read`, in the order in which it was asked."""

    def send(self, connection: int, update: str) -> None: ...

    def close(self, connection: int) -> None:
        """Nothing more is read from it."""

    def wake(self, at: int | None) -> None:
        """Asks for a `tick` then, in place of any that was asked for before."""


def split_entries(record: str) -> list[bytes]:
    return record.encode().split(b"\n")


def decode_archive(archive: str) -> dict[int, bytes]:
    return {key: each.encode() for key, each in msgspec.json.decode(archive, type=dict[int, str]).items()}
