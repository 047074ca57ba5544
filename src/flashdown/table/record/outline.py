"""What a server needs to know of a table without opening it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec import Struct

from flashdown.table.record.entries import DECODE_ERRORS, Deleted, Seated, Titled
from flashdown.table.record.host_link import link_seed

_E = TypeVar("_E", Titled, Deleted, Seated)


class Outline(Struct, frozen=True):
    name: str | None  # Of a kept table.
    deleted: bool
    link_seed: str
    own_hashes: tuple[str, ...]  # Of the host's own tokens.
    host_hashes: tuple[str, ...]  # Those, plus the borrowed ones and a deputy's.
    phones: int  # How many seats are played from a page of their own.


def outline_of(stored: Sequence[bytes]) -> Outline:
    """It decodes three entries at most, so it is quick, and damage elsewhere does not hide the answer."""
    title = _last(stored, Titled, if_damaged=Titled("?"))
    deletion = _last(stored, Deleted, if_damaged=Deleted(False))
    seating = _last(stored, Seated) or Seated([], None, False)
    by_id = {each.id: each for each in seating.with_resting}
    host, deputy = (by_id.get(each or 0) for each in (seating.permanent_host, seating.deputy))
    return Outline(
        title.name if title else None,
        deletion.deleted if deletion else False,
        link_seed(host.token_hash if host else None, seating.link_number),
        host.own_hashes if host else (),
        tuple(key for each in (host, deputy) if each for key in (*each.own_hashes, *each.borrowed_hashes)),
        sum(each.token_hash is not None for each in seating.seats),
    )


def _last(stored: Sequence[bytes], kind: type[_E], if_damaged: _E | None = None) -> _E | None:
    start = f'{{"type":"{kind.__name__.lower()}"'.encode()
    for entry in reversed(stored):
        if entry.startswith(start):
            with suppress(*DECODE_ERRORS):
                return msgspec.json.decode(entry, type=kind)
            return if_damaged
    return None
