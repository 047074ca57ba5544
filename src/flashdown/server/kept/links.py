"""The owner's link, and the links that derive from its key. Secrets go in a URL's fragment."""

import hmac
from collections.abc import AsyncIterator

from msgspec import Struct

from flashdown.store import Record
from flashdown.table.record.host_link import host_secret
from flashdown.table.record.outline import Outline, outline_of


class KeptTable(Struct, frozen=True):
    code: str
    name: str
    link: str  # A path that seats its host.
    deleted: bool


def owner_fragment(owner_key: str) -> str:
    return f"owner={owner_key}"


def invitation_secret(owner_key: str) -> str:
    """It makes tables under --invite-only. It is never stored, and ends when the key is replaced."""
    return hmac.new(owner_key.encode(), b"invitation", "sha256").hexdigest()[:32]


def invitation_fragment(owner_key: str) -> str:
    return f"invitation={invitation_secret(owner_key)}"


def host_fragment(owner_key: str, code: str, outline: Outline) -> str:
    return f"host={host_secret(owner_key, code, outline.link_seed)}"


async def kept_tables(owner_key: str, records: AsyncIterator[Record]) -> list[KeptTable]:
    """By name, with deleted ones last."""
    tables = []
    async for code, entries in records:
        outline = outline_of(entries)
        if outline.name is not None:
            link = f"/{code}#{host_fragment(owner_key, code, outline)}"
            tables.append(KeptTable(code, outline.name, link, outline.deleted))
    return sorted(tables, key=lambda table: (table.deleted, table.name.casefold()))
